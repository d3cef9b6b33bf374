import { resolve as absolute } from "node:path";
import { describeFaults, InputError } from "@tiltyard/engine";
import type { GivenGame } from "@tiltyard/host";
import {
  type Agent,
  agentReader,
  type Config,
  checkPrices,
  configuredAgent,
  type GameEntry,
  type GivenAgent,
  isUnmetered,
  parseAgent,
} from "@tiltyard/host";
import { type Plan, sameAgent } from "@tiltyard/store";
import { z } from "zod";
import { readRun } from "../results/reading.ts";
import { onceUnmetered } from "../results/unmetered.ts";
import {
  entryOf,
  type ResumeRunOptions,
  type RunConditions,
  type RunContents,
  type RunHooks,
  type RunRequest,
  runRequest,
  storedContents,
  storedGames,
} from "../runs/request.ts";
import { agentAt } from "./baseline-ref.ts";
import { baselineIn, botsMet } from "./baseline-run.ts";
import { EXPECTATIONS, type Expectation } from "./verdict.ts";

const DEFAULT_MOST_ROUNDS = 500;

const limit = z.number().min(0).optional();

/** What a gate keeps in its run's plan. */
const settingsSchema = z.object({
  candidate: z.string(),
  baseline: z.string(),
  opponents: z.array(z.string()),
  baseline_run: z.string().optional(),
  /** The baseline is known only from the stored run. */
  recorded: z.boolean(),
  expect: z.enum(EXPECTATIONS).optional(),
  margin: z.number().positive().optional(),
  cap: z.number().positive().optional(),
  max_rounds: z.int().min(1),
  inconclusive: z.enum(["pass", "fail"]).optional(),
  max_illegal: limit,
  max_cost: limit,
  max_seconds: limit,
});

type GateSettings = z.infer<typeof settingsSchema>;

export type GateRequest = RunRequest<GateSettings>;

export interface GateConditions extends RunConditions {
  /** Builds the command that shows one of the worst matches. Without it, reports give `RUN/ID`. */
  replayCommand?(log: string): string;
}

export interface GateOptions extends GateConditions {
  /** With a baseline run, by default its games. */
  games?: readonly (GivenGame | GameEntry)[];
  /** Each agent is a spec, `NAME=SPEC`, a name in `config`, a function, or what `defineAgent` returns. */
  candidate: GivenAgent;
  /** It may also be a name in the baseline run. With `baselineRef`, by default the candidate. */
  baseline?: GivenAgent;
  /** A git commit, branch or tag. The baseline is the agent as it is there, run among its files. */
  baselineRef?: string;
  /** Both play these, instead of each other. */
  opponents?: readonly GivenAgent[];
  config?: Config;
  /** A stored run, whose seeds and baseline matches are reused. */
  baselineRun?: string;
  /** What a pass must show. By default `not-worse`. */
  expect?: Expectation;
  /** The drop in mean score that counts as worse, or with `better`, the gain to look for. */
  margin?: number;
  /** In a game of chips or points, the farthest from zero that a round's difference counts. */
  cap?: number;
  /** For each game. By default 500. */
  maxRounds?: number;
  /** What no verdict should count as. It is kept with the run. */
  inconclusive?: "pass" | "fail";
  /** The most refused attempts, dollars and seconds for each of the candidate's moves. */
  maxIllegal?: number;
  maxCost?: number;
  maxSeconds?: number;
  seed?: string;
  /** The run's folder. By default a new one under ./tiltyard-runs. */
  out?: string;
}

function settingsOf({ settings }: Pick<Plan, "settings">): GateSettings {
  const parsed = settingsSchema.safeParse(settings);
  if (parsed.success) return parsed.data;
  throw new InputError(`Bad settings for a gate. ${describeFaults(parsed.error)}`);
}

/** One agent may have two roles, but its results in each must be kept apart. */
function withDistinctName(agent: Agent, role: string, others: readonly Agent[]): Agent {
  const taken = others.some(({ name }) => name === agent.name);
  return taken ? { ...agent, name: `${agent.name} (${role})` } : agent;
}

async function baselineOf(options: GateOptions & RunHooks): Promise<GivenAgent> {
  const { baselineRef, baseline, candidate, config } = options;
  if (baselineRef === undefined) {
    if (baseline !== undefined) return baseline;
    throw new InputError(
      'Name the baseline with --baseline or --baseline-ref, or under "gate" in the config.',
    );
  }
  const text = baseline ?? candidate;
  if (typeof text !== "string") {
    throw new InputError("With baselineRef, give the baseline as a spec or a name in the config.");
  }
  if (options.workers) {
    throw new InputError("A queue's workers have no checkout, so --baseline-ref cannot use them.");
  }
  return agentAt(baselineRef, text, config);
}

export async function gateRequest(options: GateOptions & RunHooks): Promise<GateRequest> {
  const { config, baselineRun } = options;
  if (options.expect === "better" && options.inconclusive === "pass") {
    throw new InputError(
      "With --expect better only a proven gain passes, so inconclusive cannot be pass. Give --inconclusive fail, or leave it out.",
    );
  }
  const resolve = agentReader((text) =>
    config ? configuredAgent(text, config) : parseAgent(text),
  );
  const asked = await Promise.all((options.games ?? []).map(entryOf));
  const loaded = asked.map(({ game }) => game);
  const stored = baselineRun === undefined ? undefined : readRun(baselineRun, loaded);
  const games = asked.length === 0 && stored ? storedGames(stored.games) : asked;
  if (games.length === 0) throw new InputError("A gate needs a game. Name one with --game.");

  // First, since functions of one name are numbered in the order in which they are read.
  const tested = resolve(options.candidate);
  const given = await baselineOf(options);
  const { agent, recorded } = stored
    ? baselineIn(stored, given, () => resolve(given))
    : { agent: resolve(given), recorded: false };
  const named = (options.opponents ?? []).map(resolve);
  const neutral = games.some(({ game }) => game.copiesCollide) ? [resolve("bot:search")] : [];
  const opponents = named.length > 0 ? named : stored ? botsMet(stored, agent) : neutral;
  // An opponent that is the baseline itself stays one agent, so that their matches are played once.
  const unlike = opponents.filter((other) => recorded || !sameAgent(other, agent));
  const baseline = withDistinctName(agent, "baseline", unlike);
  const candidate = withDistinctName(tested, "candidate", [agent, baseline, ...opponents]);
  if (config) checkPrices([candidate, baseline, ...opponents], config);
  const unseen = isUnmetered(candidate) || onceUnmetered(options.out).includes(candidate.name);
  if (options.maxCost !== undefined && unseen) {
    throw new InputError(`What ${candidate.name} spends cannot be seen, so it cannot be limited.`);
  }
  const settings = {
    candidate: candidate.name,
    baseline: baseline.name,
    opponents: opponents.map(({ name }) => name),
    // The gate may be resumed from another folder.
    baseline_run: baselineRun && absolute(baselineRun),
    recorded,
    expect: options.expect,
    margin: options.margin,
    cap: options.cap,
    max_rounds: options.maxRounds ?? DEFAULT_MOST_ROUNDS,
    inconclusive: options.inconclusive,
    max_illegal: options.maxIllegal,
    max_cost: options.maxCost,
    max_seconds: options.maxSeconds,
  };
  const others = opponents.filter(({ name }) => name !== baseline.name);
  const agents = [candidate, baseline, ...others];
  return runRequest(
    withReuse({ kind: "gate", games, agents, settings: settingsOf({ settings }) }),
    options,
  );
}

export function storedGateRequest(out: string, options: ResumeRunOptions & RunHooks): GateRequest {
  return runRequest(withReuse(storedContents(out, options, settingsOf)), { ...options, out });
}

function withReuse(contents: RunContents<GateSettings>): RunContents<GateSettings> {
  const { baseline, opponents, baseline_run: path, recorded } = contents.settings;
  if (path === undefined) return contents;
  const reuse = { path, agents: [baseline, ...opponents], recorded: recorded ? [baseline] : [] };
  return { ...contents, reuse };
}

import { existsSync, statSync } from "node:fs";
import { type AnyGameDefinition, InputError, storedOptions } from "@tiltyard/engine";
import {
  type Agent,
  type Budget,
  checkConditions,
  checkSuited,
  chooserOf,
  DEFAULT_BUDGET,
  DEFAULT_CLOCK,
  type GameEntry,
  type GivenAgent,
  type GivenGame,
  gameEntry,
  gameOf,
  gameOfLog,
  type HostingOptions,
  isGuest,
  type Prices,
  requireTrust,
  storedAgents,
  storedBudget,
  withPrice,
} from "@tiltyard/host";
import {
  checkContinues,
  lastPlan,
  type Plan,
  type PlannedGame,
  RUN_FORMAT,
  type Run,
  randomSecret,
  readPlans,
} from "@tiltyard/store";
import type { Workers } from "../executors/executor.ts";
import type { LocalHooks, LocalOptions } from "../executors/local-executor.ts";
import type { Scoreboard } from "./scoreboard.ts";

/** A run in play. All of it stays current, but `run.matches` only with `keepMatches`. */
export interface RunState {
  run: Run;
  budget: Budget;
  scoreboard: Scoreboard;
}

/** How a run is played. None of it bears on what its matches mean, so each command may differ. */
export interface RunConditions extends Omit<HostingOptions, "budget" | "threads">, LocalOptions {
  /** The spending cap in dollars, over the whole life of the run. */
  budget?: number;
  /** Seconds for each turn. */
  clock?: number;
}

/** How a command plugs into a run. None of it is in the public library's types. */
export interface RunHooks<State = RunState> extends LocalHooks {
  /** They play the matches, instead of this machine. */
  workers?: Workers;
  /** Adds each match to `run.matches` as it ends, at a cost in memory that grows with the run. */
  keepMatches?: boolean;
  /** Called once the run's folder is open, before any match. */
  onStart?(state: State): void | Promise<void>;
}

export interface RunRequest extends RunConditions, RunHooks {
  kind: Plan["kind"];
  games: readonly GameEntry[];
  agents: readonly Agent[];
  /** What the kind of run needs to make its schedule again. Plain JSON. */
  settings: Record<string, unknown>;
  seed?: string;
  /** The run's folder. By default a new one under ./tiltyard-runs. */
  out?: string;
  /**
   * A stored run that lends its seed, and its matches among these agents. The `recorded` ones are
   * known only from that run, and are never seated.
   */
  reuse?: { path: string; agents: readonly string[]; recorded?: readonly string[] };
  /** The request is the run's own, so even agents that may have changed unseen go on. */
  resuming?: boolean;
}

export interface ResumeRunOptions extends RunConditions {
  /** Games that are not built in. */
  games?: readonly AnyGameDefinition[];
  /** The run's function agents again, since its plan holds only their names. */
  agents?: readonly GivenAgent[];
  /** Seat the run's agents even if they run commands or send keys that were not set up here. */
  trust?: boolean;
  /** A config's prices, for the models that the run holds none for. */
  prices?: Prices;
}

/** Leaves out the agents that are known only from a stored run. */
function playing({ agents, reuse }: RunRequest): Agent[] {
  return agents.filter(({ name }) => !reuse?.recorded?.includes(name));
}

/** The agents that this machine seats. A queue's workers seat them from their own configs. */
export function seatedHere(request: RunRequest): Agent[] {
  return request.workers ? [] : playing(request);
}

/** Refuses what no worker could play, whatever its config. */
export async function checkFitForQueue(request: RunRequest): Promise<void> {
  const agents = playing(request);
  const guest = agents.find((agent) => isGuest(agent) || chooserOf(agent));
  if (guest) throw new InputError(`${guest.name} cannot play on a queue's workers.`);
  for (const { game } of request.games) await checkSuited(game, agents);
}

function refuseRepeats(names: readonly string[], complaint: (name: string) => string): void {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new InputError(complaint(repeated));
}

/** The plan that a request comes to. It throws if the run in `out` cannot go on under it. */
export function planOf(request: RunRequest): Plan {
  checkConditions(request);
  const { kind, out, settings, reuse } = request;
  if (out !== undefined && existsSync(out) && !statSync(out).isDirectory()) {
    throw new InputError(`${out} is a file, and a run needs a folder.`);
  }
  const games = request.games.map(({ game, options, talk, seats }) => {
    const { name, version, formerOptions: former } = game;
    return { game: name, version, options, ...(former && { former }), talk, seats };
  });
  refuseRepeats(
    games.map(({ game }) => game),
    (name) => `A run holds each game once, and ${name} is given twice.`,
  );
  refuseRepeats(
    request.agents.map(({ name }) => name),
    (name) => `Two agents are named "${name}". Give one another name, as in NAME=SPEC.`,
  );
  const lent = reuse && lastPlan(reuse.path).seed;
  if (reuse && (request.seed ?? lent) !== lent) {
    throw new InputError(`The matches of ${reuse.path} can be reused only with its own seed.`);
  }
  const earlier = out === undefined ? [] : readPlans(out);
  const last = earlier.at(-1);
  const plan: Plan = {
    type: "plan",
    format: RUN_FORMAT,
    kind,
    id: last?.id ?? randomSecret(),
    seed: request.seed ?? lent ?? last?.seed ?? randomSecret(),
    games,
    agents: [...request.agents],
    budget: request.budget ?? (last ? storedBudget(last.id, last.budget) : DEFAULT_BUDGET),
    clock: request.clock ?? last?.clock ?? DEFAULT_CLOCK,
    settings,
  };
  if (out !== undefined) checkContinues(out, earlier, plan);
  return plan;
}

export async function entryOf(given: GivenGame | GameEntry): Promise<GameEntry> {
  if (typeof given === "string" || !("game" in Object(given))) {
    return gameEntry(await gameOf(given as GivenGame));
  }
  const { game, options, talk, seats } = given as GameEntry;
  return gameEntry(await gameOf(game), { talk, ...options }, seats);
}

/** The games of a stored run, with the options that it gave them. */
export function storedGames(
  planned: readonly PlannedGame[],
  loaded?: readonly AnyGameDefinition[],
): GameEntry[] {
  return planned.map((one) => {
    const game = gameOfLog(one, loaded);
    return gameEntry(game, { ...storedOptions(game, one.options), talk: one.talk }, one.seats);
  });
}

/** The request that continues a run as it was last asked for. */
export function storedRequest(path: string, options: ResumeRunOptions & RunHooks = {}): RunRequest {
  const { games: loaded, agents: again, trust, prices, ...conditions } = options;
  const plan = lastPlan(path);
  const games = storedGames(plan.games, loaded);
  const stored = storedAgents(plan.agents, again);
  // On a queue it is the workers that seat agents, each from its own config.
  if (!trust && !options.workers) requireTrust(stored);
  const agents = stored.map((agent) => withPrice(agent, prices));
  const { kind, settings } = plan;
  return { ...conditions, kind, games, agents, settings, out: path, resuming: true };
}

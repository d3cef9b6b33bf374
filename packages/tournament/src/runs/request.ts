import { existsSync, statSync } from "node:fs";
import { type AnyGameDefinition, InputError, storedOptions } from "@tiltyard/engine";
import {
  type Agent,
  type Budget,
  checkConditions,
  checkSupported,
  chooserOf,
  DEFAULT_BUDGET,
  DEFAULT_CLOCK,
  type GameEntry,
  type GivenAgent,
  type GivenGame,
  gameEntry,
  gameOf,
  gameOfLog,
  type HostOptions,
  isGuest,
  type Prices,
  requireTrust,
  storedAgents,
  storedBudget,
  withPrice,
} from "@tiltyard/host";
import {
  checkContinues,
  labelOf,
  lastPlan,
  type Plan,
  type PlannedGame,
  RUN_FORMAT,
  type Run,
  randomSecret,
  readPlans,
} from "@tiltyard/store";
import type { Workers } from "../executors/executor.ts";
import { Lineup } from "../executors/lineup.ts";
import type { LocalHooks, LocalOptions } from "../executors/local-executor.ts";
import type { Scoreboard } from "../results/scoreboard.ts";

/** A run in play. All of it stays current, but `run.matches` only with `keepMatches`. */
export interface RunState {
  run: Run;
  budget: Budget;
  scoreboard: Scoreboard;
}

/** How a run is played. None of it affects what its matches mean, so each command may differ. */
export interface RunConditions extends Omit<HostOptions, "threads">, LocalOptions {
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

/** What a kind of run makes of its options. */
export interface RunContents<Settings> {
  kind: Plan["kind"];
  games: readonly GameEntry[];
  agents: readonly Agent[];
  /** What it needs to make its schedule again. Plain JSON. */
  settings: Settings;
  /**
   * A stored run whose seed, and whose matches among these agents, are reused. The `recorded` ones
   * are known only from that run, and are never seated.
   */
  reuse?: { path: string; agents: readonly string[]; recorded?: readonly string[] };
  /** The contents are the run's own, so even agents that may have changed unseen are accepted. */
  resuming?: boolean;
}

/** What to play, checked. It is made once, and a dry run, a schedule and an executor all read it. */
export interface RunRequest<Settings = Plan["settings"]>
  extends Pick<RunContents<Settings>, "reuse" | "resuming"> {
  /** As it will be stored. */
  plan: Omit<Plan, "settings"> & { settings: Settings };
  /** The plan's games and agents, loaded. */
  lineup: Lineup;
  /** The run's folder. By default a new one under ./tiltyard-runs. */
  out?: string;
  /** The plan that `out` last held, from which this one took its defaults. */
  previous?: Plan;
  /** False for an agent that is seated only in other games. By default all play all. */
  plays?(agent: string, game: string): boolean;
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

/** Leaves out the agents that are known only from a stored run, or that do not play `game`. */
export function playingAgents({ lineup, reuse, plays }: RunRequest, game?: string): Agent[] {
  const seated = (name: string) => game === undefined || (plays?.(name, game) ?? true);
  return lineup.agents.filter(({ name }) => !reuse?.recorded?.includes(name) && seated(name));
}

/** Refuses what no worker could play, whatever its config. */
export async function checkFitForWorkers(request: RunRequest): Promise<void> {
  const agents = playingAgents(request);
  const guest = agents.find((agent) => isGuest(agent) || chooserOf(agent));
  if (guest) throw new InputError(`${guest.name} cannot play on a queue's workers.`);
  for (const entry of request.lineup.games) {
    await checkSupported(entry.game, playingAgents(request, labelOf(entry)));
  }
}

function refuseRepeats(names: readonly string[], complaint: (name: string) => string): void {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new InputError(complaint(repeated));
}

/** Throws if the run in `out` cannot be resumed with these contents. */
export function runRequest<Settings extends Plan["settings"]>(
  contents: RunContents<Settings>,
  options: RunConditions & { seed?: string; out?: string },
): RunRequest<Settings> {
  checkConditions(options);
  const { kind, agents, settings, reuse, resuming } = contents;
  const { out } = options;
  if (out !== undefined && existsSync(out) && !statSync(out).isDirectory()) {
    throw new InputError(`${out} is a file, and a run needs a folder.`);
  }
  const games = contents.games.map(({ game, options, talk, seats, label }) => {
    const { name, version, formerOptions: former } = game;
    return {
      game: name,
      version,
      options,
      ...(former && { former }),
      talk,
      seats,
      ...(label && { label }),
    };
  });
  refuseRepeats(
    games.map(labelOf),
    (name) =>
      `${name} is given twice. To play a game under two sets of options, give each its own "label".`,
  );
  refuseRepeats(
    agents.map(({ name }) => name),
    (name) => `Two agents are named "${name}". Give one another name, as in NAME=SPEC.`,
  );
  const reusedSeed = reuse && lastPlan(reuse.path).seed;
  if (reuse && (options.seed ?? reusedSeed) !== reusedSeed) {
    throw new InputError(`The matches of ${reuse.path} can be reused only with its own seed.`);
  }
  const earlier = out === undefined ? [] : readPlans(out);
  const last = earlier.at(-1);
  const plan: RunRequest<Settings>["plan"] = {
    type: "plan",
    format: RUN_FORMAT,
    kind,
    id: last?.id ?? randomSecret(),
    seed: options.seed ?? reusedSeed ?? last?.seed ?? randomSecret(),
    games,
    agents: [...agents],
    budget: options.budget ?? (last ? storedBudget(last.id, last.budget) : DEFAULT_BUDGET),
    clock: options.clock ?? last?.clock ?? DEFAULT_CLOCK,
    settings,
  };
  if (out !== undefined) checkContinues(out, earlier, plan);
  const lineup = new Lineup(contents.games, agents, plan.clock);
  return { plan, lineup, out, previous: last, reuse, resuming };
}

export async function entryOf(given: GivenGame | GameEntry): Promise<GameEntry> {
  if (typeof given === "string" || !("game" in Object(given))) {
    return gameEntry(await gameOf(given as GivenGame));
  }
  const { game, options, talk, seats, label } = given as GameEntry;
  return gameEntry(await gameOf(game), { talk, ...options }, seats, label);
}

/** The games of a stored run, with the options that it gave them. */
export function storedGames(
  planned: readonly PlannedGame[],
  loaded?: readonly AnyGameDefinition[],
): GameEntry[] {
  return planned.map((one) => {
    const game = gameOfLog(one, loaded);
    const options = { ...storedOptions(game, one.options), talk: one.talk };
    return gameEntry(game, options, one.seats, one.label);
  });
}

/** The contents of a stored run, to resume it with. `settingsOf` checks that it is of the right kind. */
export function storedContents<Settings>(
  path: string,
  options: ResumeRunOptions & Pick<RunHooks, "workers">,
  settingsOf: (plan: Plan) => Settings,
): RunContents<Settings> {
  const { games: loaded, agents: again, trust, prices } = options;
  const plan = lastPlan(path);
  const games = storedGames(plan.games, loaded);
  const stored = storedAgents(plan.agents, again);
  // On a queue it is the workers that seat agents, each from its own config.
  if (!trust && !options.workers) requireTrust(stored);
  const agents = stored.map((agent) => withPrice(agent, prices));
  return { kind: plan.kind, games, agents, settings: settingsOf(plan), resuming: true };
}

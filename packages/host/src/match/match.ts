import { existsSync } from "node:fs";
import type { LiveMatch } from "@tiltyard/arena";
import {
  type AnyGameDefinition,
  type GameOptions,
  InputError,
  type Line,
  type OpeningMove,
  playedUnmetered,
  type Result,
  type SeatMove,
  type StoppedLine,
  spending,
  storedOptions,
  tryGame,
} from "@tiltyard/engine";
import { freshName, readLog, takeLock } from "@tiltyard/store";
import { type Prices, withPrice } from "../config/prices.ts";
import { Budget, DEFAULT_BUDGET } from "../money/budget.ts";
import { type HostOptions, openResources, type Resources } from "../seats/resources.ts";
import { type Agent, isPaired } from "../specs/agent.ts";
import { checkConditions } from "../specs/conditions.ts";
import { type GivenGame, gameOf, gameOfLog } from "../specs/games.ts";
import { agentReader, type GivenAgent, storedAgents } from "../specs/given-agent.ts";
import { lastSetting, openMatch } from "./open.ts";
import { checkAgents, playLive, probeAgents } from "./seating.ts";
import { newTerms } from "./terms.ts";
import { requireTrust, storedBudget, trustAgents, trustBudget } from "./trust.ts";

/** Dollars, kept up to date while the match is played. */
interface Spending {
  readonly spent: number;
  readonly reserved: number;
}

interface Conditions extends HostOptions {
  /** The spending cap in dollars, over the whole life of the log. */
  budget?: number;
  /** Seconds for each turn. */
  clock?: number;
  /** @internal Called once the match is set up, before any agent moves. */
  onStart?(match: LiveMatch, budget: Spending): void | Promise<void>;
}

export interface MatchOptions extends Conditions {
  /** A built-in game's name, the path of a game's module, or a game. */
  game: GivenGame;
  /** One for each seat. */
  agents: readonly GivenAgent[];
  seed?: string;
  /** The game's options, and `talk`. */
  options?: GameOptions;
  opening?: readonly OpeningMove[];
  /** The log's file. By default a new one under ./tiltyard-runs; null keeps none. */
  out?: string | null;
}

export interface ResumeOptions extends Conditions {
  /** Games that are not built in. */
  games?: readonly AnyGameDefinition[];
  /** The match's function agents again, since a log holds only their names. */
  agents?: readonly GivenAgent[];
  /** Seat the log's agents even if they run commands or send keys that were not set up here. */
  trust?: boolean;
  /** A config's prices, for the models that the log holds none for. */
  prices?: Prices;
}

export interface MatchReport {
  game: string;
  seed: string;
  log: string | null;
  agents: string[];
  moves: SeatMove[];
  /** Null when the match was left unfinished; `stopped` then says why. */
  result: Result | null;
  stopped?: Omit<StoppedLine, "type">;
  /** Null when some call had no known price. */
  cost_usd: number | null;
  /** Set if an outside agent played whose own spending is not in `cost_usd`. */
  unmetered?: true;
}

function movesOf(lines: readonly Line[]): SeatMove[] {
  return lines.flatMap((line) =>
    line.type === "move" ? [{ seat: line.seat, move: line.move }] : [],
  );
}

function reportOf({ referee, lines, sink, stopped }: LiveMatch): MatchReport {
  const { usd, unknownPrice } = spending(lines);
  const unmetered = referee.header.agents.some((agent, seat) =>
    playedUnmetered(agent, lines, seat),
  );
  return {
    game: referee.game.name,
    seed: referee.header.seed,
    log: sink.path ?? null,
    agents: referee.header.agents.map(({ name }) => name),
    moves: movesOf(lines),
    result: referee.result,
    ...(stopped && { stopped: { cause: stopped.cause, message: stopped.message } }),
    cost_usd: unknownPrice ? null : usd,
    ...(unmetered && { unmetered }),
  };
}

async function playToEnd(
  match: LiveMatch,
  agents: Agent[],
  resources: Resources,
  onStart: () => unknown,
): Promise<MatchReport> {
  try {
    await onStart();
    await probeAgents(match.over ? [] : agents, resources).catch((error) =>
      match.stop("provider", error.message),
    );
    await playLive(match, agents, resources);
    return reportOf(match);
  } finally {
    match.sink.close();
    await resources.close();
  }
}

/** Plays one match through MCP and records it. Bad input throws before anything is spent. */
export async function playMatch(request: MatchOptions): Promise<MatchReport> {
  checkConditions(request);
  const game = await gameOf(request.game);
  const agents = request.agents.map(agentReader());
  const budget = request.budget ?? DEFAULT_BUDGET;
  const terms = { ...newTerms(game, agents, request), budget };
  tryGame(game, terms.options, agents.length);
  if (request.seed !== undefined && !agents.every(isPaired)) terms.practice = true;
  const money = new Budget(budget, 0, request.notify);
  const resources = openResources(request, money);
  await checkAgents(game, agents, resources);
  trustAgents(agents);
  trustBudget(terms.id, budget);
  const path = request.out === undefined ? `${freshName(game.name)}.jsonl` : request.out;
  const match = openMatch(game, { terms }, path);
  const unlock = path === null ? undefined : takeLock(`${path}.lock`, path);
  return playToEnd(match, agents, resources, () => request.onStart?.(match, money)).finally(unlock);
}

/** Resumes an unfinished log, without repeating a model call that it holds. */
export async function resumeMatch(path: string, request: ResumeOptions = {}): Promise<MatchReport> {
  checkConditions(request);
  // A missing file is left to readLog, which says so without making a folder for the lock.
  const unlock = existsSync(path) ? takeLock(`${path}.lock`, path) : undefined;
  try {
    const log = readLog(path);
    const game = gameOfLog(log.header, request.games);
    const stored = storedAgents(log.header.agents, request.agents);
    const agents = stored.map((agent) => withPrice(agent, request.prices));
    const logged = lastSetting(log, "budget") ?? DEFAULT_BUDGET;
    const budget = request.budget ?? storedBudget(log.header.id, logged);
    trustBudget(log.header.id, budget);
    const money = new Budget(budget, spending(log.lines).usd, request.notify);
    const resources = openResources(request, money);
    if (!log.lines.some((line) => line.type === "result")) {
      if (log.header.round)
        throw new InputError(`${path} belongs to a run. Resume the run's folder instead.`);
      tryGame(game, storedOptions(game, log.header.options), agents.length);
      if (request.trust) trustAgents(stored);
      else requireTrust(stored);
      await checkAgents(game, agents, resources);
    }
    const match = openMatch(game, { log, clock: request.clock, budget }, path);
    return await playToEnd(match, agents, resources, () => request.onStart?.(match, money));
  } finally {
    unlock?.();
  }
}

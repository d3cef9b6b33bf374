import {
  type AnyGame,
  at,
  cached,
  type Habit,
  messageOf,
  oneLine,
  parseLog,
  replayLog,
} from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import { type Count, compareRates, estimateRate } from "@tiltyard/stats";
import { logText } from "@tiltyard/store";
import { roundedEstimate } from "../rounding.ts";
import { addCount, countHabits, rangeOf } from "./count.ts";
import { type Chosen, type FoundMatch, sampleMatches, withoutRepeats } from "./sample.ts";
import type { AgentHabits, HabitSummary } from "./summary.ts";

/** Up to this many moves in a report, every match is counted. */
const COUNTED_WHOLE = 100_000;

/** Past that, the moves to replay for all bots together, and in each game for any other agent. */
const ALLOWANCE = { bots: 100_000, other: 50_000 };

/** The most probability that a report names any difference that is only chance. */
const FALSE_ALARMS = 0.05;

export interface GameHabits {
  /** A habit for which an agent had no occasion is left out. */
  agents: Map<string, AgentHabits>;
  summary: HabitSummary;
}

export interface HabitOptions {
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** The name of the rules that a game of the report is played by. */
  rulesOf(game: string): string;
  /** The row that a seat counts for, if any. */
  rowOf(agent: string, found: FoundMatch): string | undefined;
  isBot(row: string): boolean;
}

interface GameCounts {
  habits: [string, Habit<unknown>][];
  /** By habit, agent and seed. */
  counts: Map<string, Map<string, Map<string, Count>>>;
  summary: HabitSummary;
}

function noCounts(habits: GameCounts["habits"]): GameCounts {
  const counted = habits.map(([name, { meaning, range }]) => [name, { meaning, share: !range }]);
  return {
    habits,
    counts: new Map(habits.map(([name]) => [name, new Map()])),
    summary: { counted: Object.fromEntries(counted), matches: 0, differences: [] },
  };
}

/** A fault costs a report only these habits, and never its standings or a gate's verdict. */
function skip(summary: HabitSummary, matches: number, error: unknown): void {
  summary.skipped ??= { matches: 0, reason: oneLine(messageOf(error), 200) };
  summary.skipped.matches += matches;
}

function countMatch(game: AnyGame, { path, match, agents }: Chosen, into: GameCounts): void {
  if (match.bytes === 0) throw new Error("its log was deleted");
  const { referee, lines } = replayLog(game, parseLog(logText(path, match)));
  if (!referee.result) throw new Error("its log has no result");
  for (const [seat, habits] of countHabits(referee, lines).entries()) {
    const agent = agents[seat];
    if (agent === undefined) continue;
    for (const [name, count] of habits) {
      const byAgent = cached(into.counts, name, () => new Map());
      const bySeed = cached(byAgent, agent, () => new Map());
      addCount(bySeed, match.seed, count);
    }
  }
  into.summary.matches++;
}

function seatsIn(matches: readonly Chosen[]): number {
  return matches.reduce((sum, { agents }) => sum + agents.filter(Boolean).length, 0);
}

function countGame(
  name: string,
  all: readonly Chosen[],
  options: HabitOptions,
  allowance: typeof ALLOWANCE,
): GameCounts {
  let game: AnyGame;
  try {
    game = gameOfLog({ game: options.rulesOf(name) }, options.games);
  } catch (error) {
    const none = noCounts([]);
    skip(none.summary, all.length, error);
    return none;
  }
  const counts = noCounts(Object.entries(game.judge?.habits ?? {}));
  if (counts.habits.length === 0) return counts;
  const bots = new Set<string>();
  for (const { agents } of all) {
    for (const agent of agents) if (agent !== undefined && options.isBot(agent)) bots.add(agent);
  }
  const distinct = withoutRepeats(all);
  const chosen = sampleMatches(distinct, (agent) =>
    bots.has(agent) ? allowance.bots / bots.size : allowance.other,
  );
  if (seatsIn(chosen) < seatsIn(distinct)) counts.summary.sampled_from = distinct.length;
  for (const one of chosen) {
    try {
      countMatch(game, one, counts);
    } catch (error) {
      skip(counts.summary, 1, `${one.match.id}: ${messageOf(error)}`);
    }
  }
  return counts;
}

function summarize({ habits, counts, summary }: GameCounts, level: number): GameHabits {
  const agents = new Map<string, AgentHabits>();
  for (const [name, habit] of habits) {
    const rows = [...(counts.get(name) ?? [])]
      .map(([agent, seeds]) => ({
        agent,
        seeds,
        ...estimateRate([...seeds.values()], rangeOf(habit)),
      }))
      .sort((one, other) => other.mean - one.mean || (one.agent < other.agent ? -1 : 1));
    for (const [place, row] of rows.entries()) {
      cached(agents, row.agent, (): AgentHabits => ({}))[name] = roundedEstimate(row);
      for (const lower of rows.slice(place + 1)) {
        if (compareRates(row.seeds, lower.seeds) >= level) continue;
        summary.differences.push({ habit: name, higher: row.agent, lower: lower.agent });
      }
    }
  }
  return { agents, summary };
}

/** Replays matches, or a sample of many, and gives each game's habits. */
export function habitsIn(
  found: readonly FoundMatch[],
  options: HabitOptions,
): Map<string, GameHabits> {
  const byGame = new Map<string, Chosen[]>();
  for (const one of found) {
    const agents = one.match.seats.map(({ agent }) => options.rowOf(agent, one));
    cached(byGame, one.match.game, () => []).push({ path: one.path, match: one.match, agents });
  }
  const names = [...byGame.keys()];
  const whole = found.reduce((sum, { match }) => sum + match.moves, 0) <= COUNTED_WHOLE;
  const allowance = whole
    ? { bots: Infinity, other: Infinity }
    : { ...ALLOWANCE, bots: ALLOWANCE.bots / byGame.size };
  const games = [...byGame].map(([name, all]) => countGame(name, all, options, allowance));
  // Bonferroni's correction, over every pair of agents in every habit of every game.
  const comparisons = games
    .flatMap(({ counts }) => [...counts.values()])
    .reduce((sum, { size }) => sum + (size * (size - 1)) / 2, 0);
  return new Map(
    games.map((game, index) => [at(names, index), summarize(game, FALSE_ALARMS / comparisons)]),
  );
}

import { at, cached, type Scoring } from "@tiltyard/engine";
import { estimateRate } from "@tiltyard/stats";
import type { MatchGrades } from "@tiltyard/store";
import { LOSS_UNITS } from "./loss.ts";

/** With fewer, the rounds seen say too little about how large a loss can be. */
const MIN_ROUNDS = 5;

/** 95%, or null with too few rounds. */
export type Interval = { low: number; high: number } | null;

/** One agent's record in one game. The rates are over graded moves, and null without any. */
export interface AgentGrades {
  agent: string;
  moves: number;
  graded: number;
  /** The graded moves whose grade is an estimate. */
  estimated: number;
  blunders: number;
  blunder_rate: number | null;
  blunder_rate_interval: Interval;
  mean_loss: number | null;
  mean_loss_interval: Interval;
}

export interface GameGrades {
  game: string;
  basis: string;
  /** What a loss is counted in: wins, chips or points. */
  unit: string;
  matches: number;
  /** Lowest mean loss first. */
  agents: AgentGrades[];
}

interface Match {
  /** The agent in each seat. */
  names: readonly string[];
  /** Matches on one seed are one sample. */
  seed: string;
  scoring: Scoring;
}

type Sums = Pick<AgentGrades, "moves" | "graded" | "estimated" | "blunders"> & { loss: number };

/** By agent, and then by seed. */
type Table = Omit<GameGrades, "agents"> & { agents: Map<string, Map<string, Sums>> };

/** In order of key, so that no figure depends on which thread finished first. */
function sorted<Value>(map: ReadonlyMap<string, Value>): Value[] {
  return [...map].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, value]) => value);
}

function rowOf(agent: string, rounds: readonly Sums[], largestLoss: number): AgentGrades {
  const total = (key: keyof Sums) => rounds.reduce((sum, round) => sum + round[key], 0);
  const graded = total("graded");
  const rate = (key: keyof Sums) => (graded > 0 ? total(key) / graded : null);
  const samples = rounds.filter((round) => round.graded > 0);
  function interval(key: keyof Sums, highest: number): Interval {
    if (samples.length < MIN_ROUNDS || highest === 0) return null;
    const counts = samples.map((round) => ({ sum: round[key], occasions: round.graded }));
    const { low, high } = estimateRate(counts, [0, highest]);
    return { low, high };
  }
  return {
    agent,
    moves: total("moves"),
    graded,
    estimated: total("estimated"),
    blunders: total("blunders"),
    blunder_rate: rate("blunders"),
    blunder_rate_interval: interval("blunders", 1),
    mean_loss: rate("loss"),
    mean_loss_interval: interval("loss", largestLoss),
  };
}

/** Adds up grades for each game and basis, since each measures loss in its own way. */
export class GradeTally {
  private readonly tables = new Map<string, Table>();

  add({ game, basis, moves }: MatchGrades, { names, seed, scoring }: Match): void {
    const table = cached(this.tables, `${game} ${basis}`, () => {
      const unit = LOSS_UNITS[scoring];
      return { game, basis, unit, matches: 0, agents: new Map() };
    });
    table.matches++;
    // Grades of 0.1.0 are not marked one by one.
    const allEstimated = basis.startsWith("an estimate");
    for (const { seat, grade } of moves) {
      const rounds = cached(table.agents, at(names, seat), () => new Map<string, Sums>());
      const sums = cached(rounds, seed, () => ({
        moves: 0,
        graded: 0,
        estimated: 0,
        blunders: 0,
        loss: 0,
      }));
      sums.moves++;
      if (!grade) continue;
      sums.graded++;
      sums.estimated += Number(grade.estimate ?? allEstimated);
      sums.blunders += Number(grade.blunder);
      sums.loss += grade.loss;
    }
  }

  report(): GameGrades[] {
    return sorted(this.tables).map(({ agents, ...table }) => {
      // A loss has no known bound, so the worst round of any agent, doubled, stands in for one.
      const rounds = [...agents.values()].flatMap((bySeed) => [...bySeed.values()]);
      const worst = rounds.reduce(
        (most, { loss, graded }) => Math.max(most, loss / graded || 0),
        0,
      );
      const rows = [...agents].map(([agent, bySeed]) => rowOf(agent, sorted(bySeed), 2 * worst));
      const loss = ({ mean_loss }: AgentGrades) => mean_loss ?? Number.MAX_VALUE;
      rows.sort((one, other) => loss(one) - loss(other) || (one.agent < other.agent ? -1 : 1));
      return { ...table, agents: rows };
    });
  }
}

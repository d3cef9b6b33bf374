import type { ForfeitReason, StoppedLine } from "@tiltyard/engine";
import type { Estimate } from "@tiltyard/stats";
import type { AgentHabits, HabitSummary } from "../habits/summary.ts";
import type { WorstMove } from "../results/worst-moves.ts";
import type { Usage } from "../standings/standings.ts";

export const GATE_FORMAT = 1;

export const SIDES = ["candidate", "baseline"] as const;

/** What a pass must show. */
export const EXPECTATIONS = ["not-worse", "better"] as const;
export type Expectation = (typeof EXPECTATIONS)[number];

/** Only a gate that expects better gives `not_better`. */
export type Verdict = "pass" | "regression" | "not_better" | "inconclusive" | "error";

/** A match that the candidate did badly in. */
export interface WorstMatch {
  /** What `tiltyard replay` takes. */
  log: string;
  /** The whole command, where the gate was told how to build one. */
  command?: string;
  round: number;
  seat: number;
  score: number;
  /** With luck taken out, which is what the matches are ranked by. */
  corrected: number;
  forfeit?: ForfeitReason;
}

/** About what a verdict would still take. */
export interface Remainder {
  rounds: number;
  matches: number;
  cost_usd: number;
}

export interface GameVerdict {
  game: string;
  verdict: Verdict;
  reason: string;
  margin: number;
  /** The farthest from zero that a round's difference counts. Null for wins and losses. */
  cap: number | null;
  rounds: number;
  /** Of `rounds`, those that only repeated earlier matches, and so were no new evidence. */
  repeats: number;
  matches: number;
  /**
   * The candidate's mean score minus what the baseline would score instead, with a 90% interval that
   * allows for the stopping. Null before the first round.
   */
  difference: Estimate | null;
  /** The same with luck left in, and no cap. Null where none was taken out. */
  raw_difference: number | null;
  candidate: Usage & { habits?: AgentHabits };
  baseline: Usage & { habits?: AgentHabits };
  habit_summary?: HabitSummary;
  /** Null unless rounds or money ran out. */
  more: Remainder | null;
  worst: WorstMatch[];
  /** From the grades of `worst`, with the unit of a loss. No verdict rests on them. */
  worst_moves?: { unit: string; moves: WorstMove[] };
  /** Why there are none, if grading failed. */
  not_graded?: string;
}

export type Decision = Pick<GameVerdict, "verdict" | "reason">;

export interface GateReport {
  format: typeof GATE_FORMAT;
  verdict: Verdict;
  reason: string;
  expect: Expectation;
  /** What `inconclusive` was asked to count as. */
  inconclusive: "pass" | "fail" | null;
  candidate: string;
  baseline: string;
  opponents: string[];
  /** Those that entered the tests, and how many of them came from a stored run. */
  matches: number;
  reused: number;
  /** The run's other matches, finished or not. The tests stop at the first incomplete round. */
  left_out: number;
  /** All that this run has spent. With `unknown_price` it is an upper bound. */
  cost_usd: number;
  /** The part of `cost_usd` that was reserved for abandoned calls, if any. */
  abandoned_usd?: number;
  unknown_price: boolean;
  /** Some agent's own spending cannot be seen, and is not in `cost_usd`. */
  unmetered: boolean;
  /** The run's folder. Null if the gate could not start. */
  run: string | null;
  stopped?: Omit<StoppedLine, "type">;
  games: GameVerdict[];
}

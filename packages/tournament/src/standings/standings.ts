import type { Scoring } from "@tiltyard/engine";
import type { Estimate } from "@tiltyard/stats";
import type { AgentHabits, HabitSummary } from "../habits/summary.ts";
import type { Missing } from "./missing.ts";

export const STANDINGS_FORMAT = 1;

/** What makes several agents one row of the standings. */
export type Pooling = "model" | "strategy";

/** What an agent used and did wrong, in every finished match, rated or not. */
export interface Usage {
  moves: number;
  /** Refused attempts. */
  illegal: number;
  forfeits: number;
  calls: number;
  input_tokens: number;
  output_tokens: number;
  cost_usd: number;
  /** The part of `cost_usd` that was reserved for abandoned calls, if any. */
  abandoned_usd?: number;
  /** `cost_usd` is only an upper bound. */
  unknown_price: boolean;
  /** An outside agent, whose own spending is not seen. */
  unmetered: boolean;
  seconds_per_move: number | null;
  /** Only where one agent was served by several models: their names. */
  served_by?: string[];
}

export interface WinDrawLoss {
  wins: number;
  draws: number;
  losses: number;
}

/** The share of the points taken from an opponent, beside the share that the ratings give. */
export interface OpponentResult {
  opponent: string;
  score: number;
  expected: number;
}

/** The levels of one game's scale, by agent name. */
export interface FixedScale {
  version: string;
  levels: Record<string, { rating: number; error: number }>;
  /** Where each seat earns for itself, the agents that all are seated with. */
  partners?: string[];
}

/** One row. A win is a sole first place, and a draw a shared one. A `value` game has neither. */
export interface Standing extends WinDrawLoss, Usage {
  agent: string;
  /** From 1. Null with no rated match, no comparable mean, or missing matches that could change it. */
  rank: number | null;
  /** Those that count towards the rating. */
  matches: number;
  /** Its matches that were left unfinished, or that it did not come to. */
  missing: number;
  /** On the Elo scale, with its 95% interval. */
  rating: number;
  low: number;
  high: number;
  /** In an adaptive run, the part of the half-width that more matches do not narrow. */
  floor?: number;
  /** A level, whose rating is that of the game's scale. */
  fixed?: true;
  /** Its results fit no one rating, and its interval is wider for it. */
  misfit?: { above: OpponentResult; below: OpponentResult };
  seeds: number;
  /** From 1. Agents in different groups never met, even through others. */
  group: number;
  /**
   * The probability of being better than the next agent of the same group. On a fixed scale it rests
   * on their matches with each other alone, and is null if there were none.
   */
  better_than_next: number | null;
  /** The same by mean pay-off with luck taken out, in the table of a game of chips. */
  earns_more_than_next?: number;
  /** In a game's table, the plain mean of all its finished matches, as the CSV has them. */
  score?: Estimate;
  /** The mean score with luck taken out, where the game's judge measures luck. */
  corrected?: Estimate;
  /** The mean without luck, had it met every agent equally often. It is the one to compare. */
  adjusted?: Estimate;
  rating_without_forfeits: number | null;
  /** In a game's table of a report that counted them. */
  habits?: AgentHabits;
}

/** How often `agent` finished ahead of, level with and behind `opponent`. */
interface HeadToHead extends WinDrawLoss {
  agent: string;
  opponent: string;
}

export interface Table {
  /** Best first. */
  standings: Standing[];
  /** Both ways round, for the pairs that met. */
  head_to_head: HeadToHead[];
  /** What the figures do not show, in sentences. */
  notes: string[];
}

export interface GameTable extends Table {
  game: string;
  scoring: Scoring;
  matches: number;
  /** The version of the game's fixed scale, if the ratings are on it. */
  scale?: string;
  /** The means of the judge's figures. */
  figures: Record<string, number>;
  habit_summary?: HabitSummary;
  /** In a game of teams or roles, each agent's mean score in each role that it held. */
  roles?: { agent: string; role: string; seats: number; score: Estimate }[];
  /** The mean score of each team. */
  sides?: { team: string; matches: number; score: Estimate }[];
}

/** An agent's result in each game that rates it. A game that ranks by mean gives `adjusted`. */
export interface AcrossGames {
  agent: string;
  games: Record<string, Pick<Standing, "rank" | "rating" | "low" | "high" | "adjusted">>;
}

/** The overall table, which with one game is that game's, and a table for each game. */
export interface Standings extends Table {
  format: typeof STANDINGS_FORMAT;
  /** All that are finished. */
  matches: number;
  /** Finished matches whose round is not complete. */
  unrated: number;
  /** Finished matches that are not rated because they repeat another, move for move. */
  repeated: number;
  /** The matches that have no result, by cause. */
  missing: Missing[];
  /** Matches of the plan that have no log because the run stopped. A bot match that it cut off is one. */
  not_begun: number;
  moves: number;
  cost_usd: number;
  abandoned_usd?: number;
  unknown_price: boolean;
  /** Some agent's own spending is not seen, and so is not in `cost_usd`. */
  unmetered: boolean;
  anchor: string | null;
  by: Pooling | null;
  games: GameTable[];
  /** In the overall order. Empty unless there are several games. */
  by_game: AcrossGames[];
}

/** The figure that a table is ranked by, with its interval. */
export interface Merit {
  value: number;
  low: number;
  high: number;
}

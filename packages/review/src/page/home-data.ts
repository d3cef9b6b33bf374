// What the host tells the front page. Every figure is worded by the host, as it is for the terminal.
import type { Column, Section } from "@tiltyard/tournament/sections";
import type { Merit, Table } from "@tiltyard/tournament/standings";

export type { Column, Merit, Section };

/** A match in a list. Games and agents are indexes into the list's own, which keeps it small. */
export type MatchRow = [
  id: string,
  game: number,
  moves: number,
  agents: number[],
  scores: number[],
  forfeitedSeats?: number[],
];

export interface MatchList {
  games: string[];
  /** The indexes of the games in which each seat earns for itself. */
  winnerless?: number[];
  agents: string[];
  /** The scores are empty while a match has no result. */
  rows: MatchRow[];
}

/** An agent on a leaderboard. */
export interface Entrant {
  agent: string;
  /** Its short name. */
  label: string;
  /** Such as `3`, or `=1` for a shared place. */
  place: string;
  /** Absent if it is not rated. */
  merit?: Merit;
  /** Whether it has a rank, and can be compared with the first agent. */
  comparable: boolean;
  /** Dollars for a move. Absent where that is not seen or not known. */
  cost?: number;
}

/** One game's leaderboard or, with no game, that of all games together. */
export interface Leaderboard extends Pick<Table, "head_to_head" | "notes"> {
  game?: string;
  headline: string;
  /** What `merit` is. */
  measure: "Rating" | "Adjusted mean";
  entrants: Entrant[];
  /** The entrants' figures. */
  columns: Column[];
  /** Roles, agent by game and habits. */
  details: Section[];
  /** Faults, costs and grades. */
  appendix: Section[];
}

/** What a gate or a knockout decided. */
export interface Outcome {
  headline: string;
  tone?: "good" | "bad" | "warn";
  /** A gate's differences, each with the one that it is tested against. */
  differences?: (Merit & { game: string; bound: number })[];
  notes?: string[];
  sections: Section[];
}

/** The front page. A live update holds only the parts that have changed. */
export interface Home {
  title: string;
  /** What the page holds and leaves out. */
  note?: string;
  live?: MatchList;
  finished?: MatchList;
  tables?: Leaderboard[];
  outcome?: Outcome;
  /** Says what the run lacks. It is empty if the run is complete. */
  shortfall?: string;
  /** The run's totals, in sentences. */
  totals?: string[];
  /** Each agent's name, and its short one. */
  names?: [string, string][];
  /** The ids of the matches that notes mention. */
  cited?: string[];
}

import { labelOf, type Plan, type PlannedGame } from "@tiltyard/store";
import type { RoundSource } from "../round.ts";
import type { Table } from "./tables.ts";

export const FORMATS = ["round-robin", "gauntlet", "swiss", "knockout", "adaptive"] as const;
export type Format = (typeof FORMATS)[number];

/** The formats whose number of rounds is known before play. */
export type FixedFormat = Exclude<Format, "adaptive">;

/** A plan's games, each under the name that its rounds carry. */
export function scheduledGames({ games }: Pick<Plan, "games">): Entries["games"] {
  return games.map((one) => ({ game: labelOf(one), seats: one.seats }));
}

export interface Entries {
  games: readonly Pick<PlannedGame, "game" | "seats">[];
  /** In the order given, which is the seeding. The first runs a gauntlet. */
  agents: readonly string[];
  /** For each pairing. */
  rounds: number;
  /** Tables that play on past `rounds`, for as long as the run lasts. */
  endless?(table: Table): boolean;
  /** Where a game of three or more seats would have more tables than this, they are sampled. */
  maxTables?: number;
  /** Of a Swiss tournament. */
  stages?: number;
  /** How many of a stage's rounds decide it. Rounds that are added later change no pairing. */
  deciding?: number;
  /**
   * The games in which each earns for itself. Two agents alone could only be compared by who took
   * more from the other, so a stage's tables then hold more agents than a match does.
   */
  byScore?: readonly string[];
}

/** One step of a Swiss or knockout tournament. */
export interface Stage {
  /** The agents of each table, best first. An agent alone had a bye. In a `value` game, points are its mean score. */
  tables: { agent: string; points: number }[][];
}

export interface Schedule extends RoundSource {
  /** The stages that have been decided. */
  readonly stages: readonly Stage[];
}

import type { Attempt, Line, Result } from "@tiltyard/engine";

/** All that a seat is told when it looks. The field names are those of the MCP tools. */
export interface Observation {
  match: string;
  game: string;
  /** Null for a spectator, and for a caller whose scheduled match has not come yet. */
  seat: number | null;
  status: "your_turn" | "waiting" | "finished";
  turn: number;
  board: string;
  legal_moves: readonly string[];
  /** In a game with its own rules of talk: how long `say` may be, and whether it takes `to`. */
  talk?: { limit: number; whispers: boolean };
  result?: Result;
}

/** Something that a caller asked for and may not have. The message is meant for the caller. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** A caller's hold on one match. Its methods throw a Refusal for what may not be done. */
export interface Seat {
  readonly match: string;
  readonly game: string;
  /** A salted hash of the seed, once the match has started. */
  readonly commitment: string | undefined;
  /** Whether the match has ended or was stopped. */
  readonly over: boolean;
  /** Whether a caller who gives this id means this seat. */
  answersTo(match: string): boolean;
  observe(): Observation;
  /** One of its observations in words: the board, with the legal moves or the result. */
  describe(observation: Observation): string;
  /** The view as data. */
  view(): unknown;
  /** The rules, built from this match's options. */
  rules(): string;
  /** The finished log, without what agents keep private. */
  replay(): Line[];
  /** True as soon as the seat is to act or the match is over; false on time-out or abort. */
  wait(milliseconds: number, signal?: AbortSignal): Promise<boolean>;
  /** Calls back when what this seat can see has changed, and at no other time. */
  watch(changed: () => void): () => void;
  /** Sending a past turn's own move again is harmless. */
  move(turn: number, attempt: Attempt): Promise<void>;
  resign(): Promise<void>;
}

import type { AnyGame, Parsed } from "./game.ts";

export const MOVE_LIMIT = 200;

/** What a seat has to choose a move from. */
export interface SeatView {
  view: unknown;
  /** Empty unless the seat is to move. */
  legal: readonly string[];
}

/** Accepts a listed move verbatim, and leaves any other spelling to the game's parser. */
export function readMove(game: AnyGame, { view, legal }: SeatView, text: string): Parsed {
  if (legal.includes(text)) return { move: text };
  if (text.length > MOVE_LIMIT) return { refusal: `A move has at most ${MOVE_LIMIT} characters.` };
  const tidy = text.trim().replace(/\s+/g, " ");
  if (tidy === "") return { refusal: "No move was given." };
  return legal.includes(tidy) ? { move: tidy } : game.parse(view, tidy);
}

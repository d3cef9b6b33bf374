import type { Habits } from "@tiltyard/engine";
import { Board, type Move, uci } from "./board.ts";
import { listing } from "./listing.ts";
import type { State } from "./rules.ts";

/** In pawns. A king is never taken. */
const WORTH = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

/** The least gain that counts as winning a piece: a rook for a knight, or a knight for a pawn. */
const PIECE_GAIN = 2;

function canTakeOn(board: Board, square: number): boolean {
  const found = board.candidateMoves().some((move) => move.to === square && board.play(move));
  if (found) board.takeBack();
  return found;
}

/** The legal captures of a piece that gain at least `least` pawns, after one recapture if any. */
function winningCaptures(fen: string, least: number): Move[] {
  const board = new Board(fen);
  return board.candidateMoves().filter((move) => {
    const taken = move.captured ? WORTH[move.captured] : 0;
    if (taken < least || !board.play(move)) return false;
    const lost = canTakeOn(board, move.to) ? WORTH[move.piece] : 0;
    board.takeBack();
    return taken - lost >= least;
  });
}

function worthTaken({ fen }: State, name: string): number {
  const { moves, names } = listing(fen);
  const captured = moves[names.indexOf(name)]?.captured;
  return captured ? WORTH[captured] : 0;
}

export const habits: Habits<State> = {
  pieces_left_hanging: {
    meaning:
      "of its moves, those that let a piece be taken for a net loss of 2 pawns or more, counting what the move took and one recapture",
    count: ({ before, after, move }) =>
      !after.scores && winningCaptures(after.fen, PIECE_GAIN + worthTaken(before, move)).length > 0,
  },
  free_pieces_missed: {
    meaning:
      "of the turns with such a piece to take, those in which it neither took one nor gave mate",
    count({ before, after, move }) {
      const captures = winningCaptures(before.fen, PIECE_GAIN);
      if (captures.length === 0) return undefined;
      return !move.endsWith("#") && !captures.some((capture) => uci(capture) === after.last);
    },
  },
  mates_missed: {
    meaning: "of the turns with a mate in one, those in which it played something else",
    count({ before, move }) {
      const mates = listing(before.fen).names.filter((name) => name.endsWith("#"));
      return mates.length > 0 ? !mates.includes(move) : undefined;
    },
  },
  checks: {
    meaning: "of its moves, those that gave check",
    count: ({ after }) => after.check,
  },
};

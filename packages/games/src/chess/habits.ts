import { cached, type Habits } from "@tiltyard/engine";
import { Board, type Move, uci } from "./board.ts";
import type { State } from "./rules.ts";

/** In pawns. A king is never taken. */
const WORTH = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

/** The least gain that counts as winning a piece: a rook for a knight, or a knight for a pawn. */
const PIECE_GAIN = 2;

function canTakeOn(board: Board, square: number): boolean {
  if (!board.position.attacks(board.position.side, square)) return false;
  const found = board.candidateMoves(false).some((move) => move.to === square && board.play(move));
  if (found) board.takeBack();
  return found;
}

/** What the side to move can do at once. */
interface Tactics {
  /** Its legal captures, with the pawns that each takes and those it gains after one recapture. */
  captures: { move: Move; taken: number; gain: number }[];
  canMate: boolean;
}

function findTactics(fen: string): Tactics {
  const board = new Board(fen);
  const tactics: Tactics = { captures: [], canMate: false };
  for (const move of board.candidateMoves()) {
    if (!move.captured && !board.position.mayAffectKings(move.code)) continue;
    if (!board.play(move)) continue;
    tactics.canMate ||= board.isCheck() && !board.hasMove();
    if (move.captured) {
      const taken = WORTH[move.captured];
      const lost = canTakeOn(board, move.to) ? WORTH[move.piece] : 0;
      tactics.captures.push({ move, taken, gain: taken - lost });
    }
    board.takeBack();
  }
  return tactics;
}

/** Several habits ask about each state, as the one after a move and the one before the next. */
const known = new WeakMap<State, Tactics>();

function tacticsIn(state: State): Tactics {
  return cached(known, state, () => findTactics(state.fen));
}

export const habits: Habits<State> = {
  pieces_left_hanging: {
    meaning:
      "of its moves, those that let a piece be taken for a net loss of 2 pawns or more, counting what the move took and one recapture",
    count({ before, after }) {
      if (after.scores) return false;
      const played = tacticsIn(before).captures.find(({ move }) => uci(move) === after.last);
      return tacticsIn(after).captures.some(
        ({ gain }) => gain >= PIECE_GAIN + (played?.taken ?? 0),
      );
    },
  },
  free_pieces_missed: {
    meaning:
      "of the turns with such a piece to take, those in which it neither took one nor gave mate",
    count({ before, after, move }) {
      const captures = tacticsIn(before).captures.filter(({ gain }) => gain >= PIECE_GAIN);
      if (captures.length === 0) return undefined;
      return !move.endsWith("#") && !captures.some((capture) => uci(capture.move) === after.last);
    },
  },
  mates_missed: {
    meaning: "of the turns with a mate in one, those in which it played something else",
    count: ({ before, move }) => (tacticsIn(before).canMate ? !move.endsWith("#") : undefined),
  },
  checks: {
    meaning: "of its moves, those that gave check",
    count: ({ after }) => after.check,
  },
};

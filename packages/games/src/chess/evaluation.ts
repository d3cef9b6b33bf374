import { at } from "@tiltyard/engine";
import type { Color, PieceSymbol } from "chess.js";
import { sum } from "../common/numbers.ts";
import { type Board, SQUARES } from "./board.ts";

export const WORTH: Record<PieceSymbol, number> = { p: 100, n: 310, b: 325, r: 500, q: 920, k: 0 };
export const MATE = 100_000;
const PAWN_FILES = [0, 0, 6, 12, 12, -4, 0, 0];
const KING_FILES = [15, 30, 20, -10, 0, -10, 35, 15];

/** 0 in a corner, 6 in the centre. */
function centrality(square: number): number {
  return 7 - Math.abs((square & 7) - 3.5) - Math.abs((square >> 4) - 3.5);
}

/** What a piece on a square is worth to its side, in centipawns. */
export function worth(piece: PieceSymbol, color: Color, square: number, late: boolean): number {
  const rank = color === "w" ? 7 - (square >> 4) : square >> 4;
  const file = square & 7;
  switch (piece) {
    case "p":
      return WORTH.p + (late ? 3 * rank * rank : Math.min(rank - 1, 2) * at(PAWN_FILES, file));
    case "k":
      return late ? 8 * centrality(square) : at(KING_FILES, file) - 30 * rank;
    case "r":
      return WORTH.r + (rank === 6 ? 15 : 0) + (file === 3 || file === 4 ? 5 : 0);
    case "q":
      return WORTH.q + centrality(square);
    default:
      return WORTH[piece] + 6 * Math.min(centrality(square), 4) - (rank === 0 ? 8 : 0);
  }
}

export interface Evaluation {
  /** Whether a side has so few pieces left that kings and pawns should walk. */
  late: boolean;
  /** The worth of the mover's pieces, less that of the other side's. */
  balance: number;
}

export function evaluate(board: Board): Evaluation {
  const pieces = SQUARES.map((square) => ({ piece: board.pieceAt(square), square }));
  const force = (side: Color) =>
    sum(pieces, ({ piece }) =>
      piece?.color === side && piece.type !== "p" ? WORTH[piece.type] : 0,
    );
  const late = Math.min(force("w"), force("b")) <= 1300;
  const balance = sum(pieces, ({ piece, square }) => {
    if (!piece) return 0;
    return (piece.color === board.turn() ? 1 : -1) * worth(piece.type, piece.color, square, late);
  });
  return { late, balance };
}

/** The side that is well ahead in an ending brings its king up, as every simple mate needs. */
export function withKingsNear(balance: number, one: number, other: number): number {
  if (Math.abs(balance) < 400) return balance;
  const apart = Math.abs((one & 7) - (other & 7)) + Math.abs((one >> 4) - (other >> 4));
  return balance + Math.sign(balance) * 12 * (14 - apart);
}

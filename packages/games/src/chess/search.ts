import { at } from "@tiltyard/engine";
import type { Color, PieceSymbol } from "chess.js";
import { sum } from "../common/numbers.ts";
import { Board, type Move } from "./board.ts";
import { listing } from "./listing.ts";
import { repeatingMoves, type State } from "./rules.ts";

const WORTH: Record<PieceSymbol, number> = { p: 100, n: 310, b: 325, r: 500, q: 920, k: 0 };
const MATE = 100_000;
const PAWN_FILES = [0, 0, 6, 12, 12, -4, 0, 0];
const KING_FILES = [15, 30, 20, -10, 0, -10, 35, 15];

/** 0 in a corner, 6 in the centre. */
function centrality(square: number): number {
  return 7 - Math.abs((square & 7) - 3.5) - Math.abs((square >> 4) - 3.5);
}

/** What a piece on a square is worth to its side, in centipawns. */
function worth(piece: PieceSymbol, color: Color, square: number, late: boolean): number {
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

/** Big captures by small pieces come first. */
function urgency({ piece, captured, promotion }: Move): number {
  return (captured ? 10 * WORTH[captured] - WORTH[piece] : 0) + (promotion ? WORTH[promotion] : 0);
}

/** Alpha-beta over material and squares. Each score is for the side to move, in centipawns. */
class Search {
  readonly board: Board;
  /** Positions visited. */
  work = 0;
  readonly balance: number;
  /** Whether a side has so few pieces left that kings and pawns should walk. */
  private readonly late: boolean;

  constructor(
    fen: string,
    private readonly followCaptures: boolean,
  ) {
    this.board = new Board(fen);
    const pieces = Array.from({ length: 120 }, (_, square) => square).flatMap((square) => {
      const piece = this.board.pieceAt(square);
      return piece ? [{ ...piece, square }] : [];
    });
    const force = (side: Color) =>
      sum(pieces, ({ type, color }) => (color === side && type !== "p" ? WORTH[type] : 0));
    this.late = Math.min(force("w"), force("b")) <= 1300;
    this.balance = sum(pieces, ({ type, color, square }) => {
      return (color === this.board.turn() ? 1 : -1) * worth(type, color, square, this.late);
    });
  }

  gain({ piece, color, from, to, captured, promotion }: Move): number {
    const taken = captured ? worth(captured, color === "w" ? "b" : "w", to, this.late) : 0;
    const moved =
      worth(promotion ?? piece, color, to, this.late) - worth(piece, color, from, this.late);
    return taken + moved;
  }

  /** The side that is well ahead in an ending brings its king up, as every simple mate needs. */
  private standing(balance: number): number {
    if (!this.late || Math.abs(balance) < 400) return balance;
    const [white, black] = [this.board.king("w"), this.board.king("b")];
    const apart = Math.abs((white & 7) - (black & 7)) + Math.abs((white >> 4) - (black >> 4));
    return balance + Math.sign(balance) * 12 * (14 - apart);
  }

  /** Past `depth` 0 only captures and promotions are tried, unless the king is in check. */
  score(balance: number, depth: number, alpha: number, beta: number, limit: number): number {
    const { board } = this;
    if (++this.work > limit) return this.standing(balance);
    const check = depth > -2 && board.isCheck();
    const quiet = depth <= 0 && !check;
    let best = quiet ? this.standing(balance) : -Infinity;
    if (quiet && (best >= beta || !this.followCaptures)) return best;
    const moves = quiet
      ? board.candidateMoves().filter((move) => urgency(move) > 0)
      : board.candidateMoves();
    for (const move of moves.sort((one, other) => urgency(other) - urgency(one))) {
      const after = balance + this.gain(move);
      const floor = Math.max(alpha, best);
      if ((quiet && this.standing(after) <= floor) || !board.play(move)) continue;
      best = Math.max(best, -this.score(-after, depth - 1, -beta, -floor, limit));
      board.takeBack();
      if (best >= beta) break;
    }
    if (best > -Infinity) return best;
    return check ? -MATE - depth : 0;
  }
}

export interface Effort {
  /** Plies, the mover's own included. */
  depth: number;
  /** Positions to visit. A depth that is cut short by this counts only as far as it got. */
  work: number;
  followCaptures: boolean;
  /** Moves this close to the best, in centipawns, count as good. */
  slack: number;
}

/** The moves that look best, and the best one's score for the mover. */
export function goodMoves(state: State, effort: Effort): { names: string[]; score: number } {
  const { moves, names } = listing(state.fen);
  const search = new Search(state.fen, effort.followCaptures);
  const { board } = search;
  const repeating = repeatingMoves(state);
  let ranked = moves.map((move, index) => ({
    move,
    name: at(names, index),
    score: search.gain(move),
  }));
  for (let depth = 1; depth <= effort.depth && search.work <= effort.work; depth++) {
    const scored: typeof ranked = [];
    let best = -Infinity;
    for (const { move, name } of ranked.toSorted((one, other) => other.score - one.score)) {
      board.play(move);
      const stalemate = !board.isCheck() && !board.hasMove();
      const drawn = stalemate || repeating.includes(name) || board.isInsufficientMaterial();
      const after = search.balance + search.gain(move);
      const ceiling = effort.slack + 1 - best;
      const score = drawn ? 0 : -search.score(-after, depth - 1, -Infinity, ceiling, effort.work);
      board.takeBack();
      if (search.work > effort.work && depth > 1) break;
      scored.push({ move, name, score: name.endsWith("#") ? 2 * MATE : score });
      best = Math.max(best, score);
    }
    if (scored.length > 0) ranked = scored;
  }
  const score = Math.max(...ranked.map((entry) => entry.score));
  const good = ranked.filter((entry) => entry.score >= score - effort.slack);
  return { names: good.map(({ name }) => name), score };
}

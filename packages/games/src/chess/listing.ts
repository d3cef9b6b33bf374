import { at } from "@tiltyard/engine";
import { Board, type Move, squareName } from "./board.ts";

/** The legal moves of a position, and their names in SAN in the same order. */
interface Listing {
  moves: readonly Move[];
  names: readonly string[];
}

const CAPITALS = { n: "N", b: "B", r: "R", q: "Q", k: "K" };

/** As much of a piece's square as tells it from others of its kind that can make the same move. */
function origin({ piece, from, to }: Move, legal: readonly Move[]): string {
  const isRival = (move: Move) => move.to === to && move.piece === piece && move.from !== from;
  if (piece === "k" || !legal.some(isRival)) return "";
  const rivals = legal.filter(isRival);
  const square = squareName(from);
  if (rivals.every((rival) => (rival.from & 7) !== (from & 7))) return square.charAt(0);
  return rivals.every((rival) => rival.from >> 4 !== from >> 4) ? square.charAt(1) : square;
}

/** A move in SAN, without its mark for a check. */
function nameOf(move: Move, legal: readonly Move[]): string {
  const { piece, from, to, captured, promotion } = move;
  if (piece === "k" && Math.abs(to - from) === 2) return to > from ? "O-O" : "O-O-O";
  const target = (captured ? "x" : "") + squareName(to);
  if (piece !== "p") return CAPITALS[piece] + origin(move, legal) + target;
  const file = captured ? squareName(from).charAt(0) : "";
  return file + target + (promotion ? `=${promotion.toUpperCase()}` : "");
}

/** Plays each move once, to see both whether it is legal and whether it checks. */
function list(board: Board): Listing {
  const moves: Move[] = [];
  const marks: string[] = [];
  for (const move of board.candidateMoves()) {
    if (!board.play(move)) continue;
    moves.push(move);
    marks.push(!board.isCheck() ? "" : board.hasMove() ? "+" : "#");
    board.takeBack();
  }
  return { moves, names: moves.map((move, index) => nameOf(move, moves) + at(marks, index)) };
}

let latest: (Listing & { fen: string }) | undefined;

/** The latest listing is kept, since each turn asks three times: for the end, the list and the move. */
export function listing(fen: string, known?: Board): Listing {
  if (latest?.fen !== fen) latest = { fen, ...list(known ?? new Board(fen)) };
  return latest;
}

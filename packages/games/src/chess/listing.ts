import { Board, type Move, squareName } from "./board.ts";

/** The legal moves of a position, and their names in SAN in the same order. */
interface Listing {
  moves: readonly Move[];
  names: readonly string[];
}

const CAPITALS = { n: "N", b: "B", r: "R", q: "Q", k: "K" };

/** As much of a piece's square as tells it from others of its kind that can make the same move. */
function origin({ piece, from, to }: Move, legal: readonly Move[]): string {
  const rivals = legal.filter(
    (move) => move.to === to && move.piece === piece && move.from !== from,
  );
  if (rivals.length === 0) return "";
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

/** For each square, a bit for each kind of piece that can move there, and one if two of a kind can. */
const arrivals = new Uint8Array(128);
const SHARED = 1;

/** A move that no other piece of its kind can make has one name in every position. */
const plainNames = new Array<string | undefined>(1 << 16);

/** A square's number from 0 to 63. */
const ordinal = (square: number) => (square + (square & 7)) >> 1;

function namesOf(moves: readonly Move[], { position }: Board): string[] {
  const kindOf = ({ from }: Move) => position.on(from) & 7;
  arrivals.fill(0);
  for (const move of moves) {
    const earlier = arrivals[move.to] ?? 0;
    const bit = 1 << kindOf(move);
    arrivals[move.to] = earlier | (earlier & bit ? SHARED : bit);
  }
  return moves.map((move) => {
    if (move.promotion || (arrivals[move.to] ?? 0) & SHARED) return nameOf(move, moves);
    const squares = (ordinal(move.from) << 6) | ordinal(move.to);
    const key = (squares << 4) | (kindOf(move) << 1) | (move.captured ? 1 : 0);
    plainNames[key] ??= nameOf(move, []);
    return plainNames[key];
  });
}

/** Plays a move only if need be, to see both whether it is legal and whether it checks. */
function list(board: Board): Listing {
  const moves: Move[] = [];
  const marks: [index: number, mark: string][] = [];
  const inCheck = board.isCheck();
  for (const move of board.candidateMoves()) {
    if (inCheck || board.position.mayAffectKings(move.code)) {
      if (!board.play(move)) continue;
      if (board.isCheck()) marks.push([moves.length, board.hasMove() ? "+" : "#"]);
      board.takeBack();
    }
    moves.push(move);
  }
  const names = namesOf(moves, board);
  for (const [index, mark] of marks) names[index] += mark;
  return { moves, names };
}

let latest: (Listing & { fen: string; board?: Board }) | undefined;

/**
 * The latest listing is kept, since each turn asks three times: for the end, the list and the move.
 * So is a `known` board of the position, which the caller must not change afterwards.
 */
export function listing(fen: string, known?: Board): Listing {
  if (latest?.fen !== fen) {
    const board = known ?? new Board(fen);
    const { moves, names } = list(board);
    latest = { fen, board, moves, names };
  }
  return latest;
}

/** A board to change. That of the latest listing saves reading the FEN, and is given out once. */
export function takeBoard(fen: string): Board {
  if (latest?.fen !== fen || !latest.board) return new Board(fen);
  const { board } = latest;
  latest.board = undefined;
  return board;
}

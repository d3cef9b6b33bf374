// As much of chess as it takes to turn two clicks into one of the legal moves that the host lists.
import { range } from "../../lists.ts";

/** From a8 to h1, as FEN lists them. */
export const SQUARES = range(64).map((index) => `${"abcdefgh"[index % 8]}${8 - (index >> 3)}`);

/** Each square's letter as in FEN, or an empty string. */
type Pieces = ReadonlyMap<string, string>;

export function isWhite(letter: string): boolean {
  return letter === letter.toUpperCase();
}

export function piecesOf(fen: string): Pieces {
  const [rows = ""] = fen.split(" ");
  const letters = rows.replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(Number(gap)));
  return new Map(SQUARES.map((square, index) => [square, letters.charAt(index).trim()]));
}

/** Whether the piece on `from` has a free way to `to`. A pawn's is the way ahead of it. */
function sees(from: string, to: string, pieces: Pieces): boolean {
  const letter = pieces.get(from) ?? "";
  const [start, end] = [SQUARES.indexOf(from), SQUARES.indexOf(to)];
  const across = Math.abs((end % 8) - (start % 8));
  const down = Math.abs((end >> 3) - (start >> 3));
  const steps = Math.max(across, down);
  const free = range(steps - 1).every(
    (step) => !pieces.get(SQUARES[start + ((end - start) / steps) * (step + 1)] ?? ""),
  );
  const straight = across * down === 0 && free;
  const diagonal = across === down && free;
  const ways: Record<string, boolean> = {
    P: straight && across === 0 && (isWhite(letter) ? end < start : end > start),
    N: across * down === 2,
    B: diagonal,
    R: straight,
    Q: straight || diagonal,
    K: steps === 1,
  };
  return ways[letter.toUpperCase()] ?? false;
}

/** Whether moving a piece would open a line to its own king. */
function isPinned(from: string, to: string, pieces: Pieces): boolean {
  const letter = pieces.get(from) ?? "";
  const after = new Map(pieces).set(from, "").set(to, letter);
  const [king, sliders] = isWhite(letter) ? ["K", /[brq]/] : ["k", /[BRQ]/];
  const home = SQUARES.find((square) => after.get(square) === king) ?? "";
  return SQUARES.some(
    (square) => sliders.test(after.get(square) ?? "") && sees(square, home, after),
  );
}

/** The squares that a legal move starts and ends on. */
export function squaresOf(move: string, fen: string): [from: string, to: string] | undefined {
  const pieces = piecesOf(fen);
  const legal = [move.replace(/=./, "=Q")];
  for (const [from, letter] of pieces) {
    if (!letter || isWhite(letter) !== fen.includes(" w ")) continue;
    const [to] = movesFrom(from, pieces, legal).keys();
    if (to) return [from, to];
  }
}

/**
 * The legal moves of the piece on a square, by where they end. A move says where it starts only if
 * two pieces could legally make it, so the board must tell the rest. A pawn becomes a queen.
 */
export function movesFrom(from: string, pieces: Pieces, legal: readonly string[]) {
  const letter = pieces.get(from) ?? "";
  const moves = new Map<string, string>();
  for (const move of legal) {
    if (move.startsWith("O-O")) {
      if (/k/i.test(letter)) moves.set(`${move.startsWith("O-O-O") ? "c" : "g"}${from[1]}`, move);
      continue;
    }
    const [, piece = "P", start = "", to = "", promotion = "Q"] =
      /^([NBRQK])?([a-h]?[1-8]?)x?([a-h][1-8])(?:=(.))?/.exec(move) ?? [];
    if (piece !== letter.toUpperCase() || promotion !== "Q" || !from.includes(start)) continue;
    const pawnTakes = piece === "P" && start !== "";
    const reaches = pawnTakes
      ? Number(to[1]) - Number(from[1]) === (isWhite(letter) ? 1 : -1)
      : sees(from, to, pieces) && !isPinned(from, to, pieces);
    if (reaches) moves.set(to, move);
  }
  return moves;
}

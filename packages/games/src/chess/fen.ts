import { validateFen } from "chess.js";
import { Board } from "./board.ts";
import { squareNumber } from "./position.ts";

const CASTLING = { K: "e1 h1", Q: "e1 a1", k: "e8 h8", q: "e8 a8" };

/** Adds the move counters, which EPD and many diagrams leave out. */
export function wholeFen(text: string): string {
  const fields = text.trim().split(/\s+/);
  return (fields.length === 4 ? [...fields, "0", "1"] : fields).join(" ");
}

/** The ranks of a FEN from the eighth down, with a dot for each empty square. */
export function ranksOf(fen: string): string[] {
  const ranks: string[] = [];
  let rank = "";
  for (const sign of fen.slice(0, fen.indexOf(" "))) {
    if (sign === "/") {
      ranks.push(rank);
      rank = "";
    } else rank += sign >= "0" && sign <= "9" ? ".".repeat(Number(sign)) : sign;
  }
  return [...ranks, rank];
}

/**
 * Why a FEN cannot be played from, if it cannot. chess.js checks only its form, and would go on to
 * castle with a rook that is not there, or to take a king.
 */
export function fenFault(fen: string): string | undefined {
  const { error } = validateFen(fen);
  if (error) return error.replace("Invalid FEN: ", "");
  const [placement = "", turn, castling = "", passed = "-", ...counters] = fen.split(" ");
  if (!counters.every((counter) => /^\d{1,4}$/.test(counter))) {
    return "the move counters must be whole numbers under 10000";
  }
  if ([/[A-Z]/g, /[a-z]/g].some((side) => (placement.match(side)?.length ?? 0) > 16)) {
    return "a side has more than 16 pieces";
  }
  const ranks = ranksOf(fen);
  const on = (square: number) => ranks[square >> 4]?.[square & 7];
  for (const [right, squares] of Object.entries(CASTLING)) {
    const found = squares.split(" ").map((name) => on(squareNumber(name)));
    if (castling.includes(right) && found.join("") !== (right < "a" ? "KR" : "kr")) {
      return `the castling right ${right} needs a king and a rook on ${squares.replace(" ", " and ")}`;
    }
  }
  if (passed !== "-") {
    const ahead = turn === "w" ? 16 : -16;
    const found = [-ahead, 0, ahead].map((step) => on(squareNumber(passed) + step));
    if (found.join("") !== (turn === "w" ? "..p" : "..P")) return `no pawn just passed ${passed}`;
  }
  if (new Board(fen).inCheck(turn === "w" ? "b" : "w")) {
    return "the side that is not to move is in check";
  }
}

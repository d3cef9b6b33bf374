import { at, type Parsed } from "@tiltyard/engine";
import { type Move, squareName } from "./board.ts";
import { listing } from "./listing.ts";
import type { View } from "./rules.ts";

const MOVE_NUMBER = /^\d+ ?\.(?:\.\.)? ?/;
const ANNOTATION = /(?: ?e\.p\.)?[+#]*[!?]*(?: e\.p\.)?$/i;
const CASTLING = /^[o0]-?[o0](-?[o0])?$/i;
const PATH = "(?<file>[a-h])?(?<rank>[1-8])?(?<link>[-x ])?(?<to>[a-h][1-8])";
const PROMOTION = "(?:[=/]?(?<promotion>[qrbn]))?";
const WITH_PIECE = new RegExp(`^(?<piece>[kqrbnp])${PATH}${PROMOTION}$`);
const WITHOUT_PIECE = new RegExp(`^${PATH}${PROMOTION}$`);

/** All that a text says of its move. */
interface Reading {
  piece?: string;
  file?: string;
  rank?: string;
  link?: string;
  to?: string;
  promotion?: string;
  quiet?: boolean;
}

/**
 * Letter case is forgiven except where it carries meaning: `bxc3` is a pawn's move and `Bxc3` a
 * bishop's. Only a text that is all capitals can be either.
 */
function readingsOf(text: string): Reading[] {
  const withPiece = WITH_PIECE.exec(text.toLowerCase())?.groups;
  const without = WITHOUT_PIECE.exec(text.toLowerCase())?.groups;
  if (!withPiece || !without || text === text.toUpperCase()) {
    return [withPiece, without].filter((reading) => reading !== undefined);
  }
  if (without.rank && text.startsWith("b")) return [without];
  if (text.startsWith("B") || !/^[ac]/.test(without.to ?? "")) return [withPiece];
  // A pawn changes file only by capture, so `bc4` onto an empty square is the bishop's.
  return without.link === "x" ? [without] : [without, { ...withPiece, quiet: true }];
}

function fits(reading: Reading, move: Move, name: string): boolean {
  const { piece, file, rank, link, to, promotion, quiet } = reading;
  const from = squareName(move.from);
  if (to !== squareName(move.to) || (move.captured ? quiet : link === "x")) return false;
  if ((file && file !== from[0]) || (rank && rank !== from[1])) return false;
  if (promotion && promotion !== move.promotion) return false;
  if (file && rank) return (piece ?? move.piece) === move.piece;
  if ((piece ?? "p") !== move.piece || name.startsWith("O")) return false;
  // A bare square is a pawn's push, and never a capture onto that square.
  return move.piece !== "p" || !move.captured || file !== undefined || link === "x";
}

function candidates({ state }: View, text: string): string[] | undefined {
  const { moves, names } = listing(state.fen);
  const castling = CASTLING.exec(text);
  if (castling) {
    return names.filter((name) => name.replace(/[+#]/, "") === (castling[1] ? "O-O-O" : "O-O"));
  }
  const readings = readingsOf(text);
  if (readings.length === 0) return;
  return names.filter((name, index) =>
    readings.some((reading) => fits(reading, at(moves, index), name)),
  );
}

/** Reads SAN, long algebraic or UCI, and answers in SAN. */
export function parse(view: View, text: string): Parsed {
  const found = candidates(view, text.replace(MOVE_NUMBER, "").replace(ANNOTATION, ""));
  if (!found) return { refusal: "Give one move, in SAN (Nf3, exd5, O-O, e8=Q) or UCI (g1f3)." };
  if (found.length === 1) return { move: at(found, 0) };
  if (found.length > 1) return { refusal: `${text} is ambiguous: ${found.join(" or ")}?` };
  return { refusal: `${text} is not legal here${view.state.check ? ": you are in check" : ""}.` };
}

import { at, type Parsed } from "@tiltyard/engine";
import { plain } from "../common/spelling.ts";
import { type Move, squareName } from "./board.ts";
import { listing } from "./listing.ts";
import type { View } from "./rules.ts";

const MOVE_NUMBER = /^(?:[1-9]\d*(?: ?[.…]| (?=\D)))? ?(?:\.\.+|…)? ?/;
const ANNOTATION = /(?: ?\(?(?:e\.? ?p\.?|en passant)\)?|[ +#!?]|,? (?:check|(?:check ?)?mate))$/i;
const CASTLING = /^[o0](?: ?-? ?[o0])( ?-? ?[o0])?$/i;
const WING = "(king|queen)(?:'s)?[ -]?side|(short|long)";
const CASTLES = new RegExp(`^(?:(?:${WING}) )?castl(?:es?|ing)(?:[ _-](?:${WING}))?$`);
/** Engines that know Chess960 write castling as the king's move onto its own rook. */
const ONTO_ROOK = /^k?e([18])[-x ]?([ah])\1$/i;
const PIECES = { king: "K", queen: "Q", rook: "R", bishop: "B", knight: "N", pawn: "P" };
const PIECE_NAME = new RegExp(`(?<![a-z])(${Object.keys(PIECES).join("|")})\\b`, "g");
const PATH = "(?<file>[a-h])?(?<rank>[1-8])?(?<link>[-x])?(?<to>[a-h][1-8])";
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

/** The castlings that a text may mean, if it names one. */
function castlingsIn(text: string): string[] | undefined {
  const signs = CASTLING.exec(text);
  if (signs) return [signs[1] ? "O-O-O" : "O-O"];
  const wings = CASTLES.exec(text.toLowerCase())?.slice(1).filter(Boolean);
  if (!wings || wings.length > 1) return;
  if (wings.length === 0) return ["O-O", "O-O-O"];
  return [wings[0] === "king" || wings[0] === "short" ? "O-O" : "O-O-O"];
}

/** Turns figurines, words and rarer signs into letters: `knight takes f3` and `♘:f3` are `Nxf3`. */
function inLetters(text: string): string {
  const lower = text.toLowerCase();
  const spelled = lower.replace(PIECE_NAME, (name) => PIECES[name as keyof typeof PIECES]);
  return (spelled === lower ? text : spelled)
    .replace(/[♔-♟]\p{Variation_Selector}?/gu, (piece) =>
      "KQRBNP".charAt((piece.charCodeAt(0) - 0x2654) % 6),
    )
    .replace(/,? promot(?:es?|ing|ion)(?: to)? /i, "=")
    .replace(/ (?:takes|captures)(?: on)? |:/i, "x")
    .replace(/ to |->|→/i, "-")
    .replace(/(?<=^\w) (?:from|on) /i, "")
    .replace(/\((\w)\)$/, "=$1")
    .replaceAll(" ", "");
}

/** The move alone, without its number or what is said of it. */
function bare(text: string): string {
  let move = plain(text)
    .replace(/^bestmove /, "")
    .replace(MOVE_NUMBER, "");
  while (ANNOTATION.test(move)) move = move.replace(ANNOTATION, "");
  return move;
}

function candidates({ state }: View, text: string): string[] | undefined {
  const { moves, names } = listing(state.fen);
  const castling = (wanted: readonly string[], rank?: string) =>
    names.filter(
      (name, index) =>
        wanted.includes(name.replace(/[+#]/, "")) &&
        squareName(at(moves, index).from).endsWith(rank ?? ""),
    );
  const named = castlingsIn(text);
  if (named) return castling(named);
  const [, rank, rook] = ONTO_ROOK.exec(text) ?? [];
  const ontoRook = rook ? castling([rook.toLowerCase() === "h" ? "O-O" : "O-O-O"], rank) : [];
  if (ontoRook.length > 0) return ontoRook;
  const readings = readingsOf(inLetters(text));
  if (readings.length === 0) return;
  return names.filter((name, index) =>
    readings.some((reading) => fits(reading, at(moves, index), name)),
  );
}

/** Reads SAN, long algebraic or UCI, and answers in SAN. */
export function parse(view: View, text: string): Parsed {
  const found = candidates(view, bare(text));
  if (!found) return { refusal: "Give one move, in SAN (Nf3, exd5, O-O, e8=Q) or UCI (g1f3)." };
  if (found.length === 1) return { move: at(found, 0) };
  if (found.length > 1) return { refusal: `${text} is ambiguous: ${found.join(" or ")}?` };
  // `Kg1` may come from a player that has lost track of its king, so it is not read as castling.
  const [, square] = /^K([cg][18])$/.exec(bare(text)) ?? [];
  const [castling] = (square && candidates(view, `Ke${square[1]}${square}`)) || [];
  const advice = castling ? ` To castle, write ${castling}.` : "";
  return {
    refusal: `${text} is not legal here${view.state.check ? ": you are in check" : ""}.${advice}`,
  };
}

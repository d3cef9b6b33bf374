import { at } from "@tiltyard/engine";
import type { Color, Piece, PieceSymbol } from "chess.js";
import {
  BISHOP,
  BLACK,
  capturedOf,
  fromOf,
  KING,
  KNIGHT,
  NO_SQUARE,
  PAWN,
  PIECE_LETTERS,
  Position,
  promotionOf,
  RIGHTS,
  symbolOf,
  toOf,
} from "./position.ts";

/** A move, taken apart. A square is 16 * row + file, with a8 as 0. */
export interface Move {
  color: Color;
  from: number;
  to: number;
  piece: PieceSymbol;
  captured?: PieceSymbol;
  promotion?: PieceSymbol;
  /** The move as a `Position` takes it. */
  code: number;
}

export const SQUARES = Array.from({ length: 64 }, (_, index) => 16 * (index >> 3) + (index & 7));

/** The field of FEN for each set of castling rights. */
const CASTLINGS = Array.from(
  { length: 16 },
  (_, rights) => [...RIGHTS].filter((_, bit) => rights & (1 << bit)).join("") || "-",
);

const colorOf = (piece: number): Color => (piece & BLACK ? "b" : "w");
const sideOf = (color: Color) => (color === "b" ? BLACK : 0);

/**
 * A position in the terms of the rules, which is changed in place. The public moves of chess.js
 * each cost two FENs and a SAN, which is too slow to search with, so it serves as the tests' peer.
 */
export class Board {
  readonly position: Position;
  /** The half-move clock at the start and after each move since. */
  private readonly clocks: number[];
  private readonly firstPly: number;

  constructor(fen: string) {
    const [, turn, , , clock, number] = fen.split(" ");
    this.position = new Position(fen);
    this.clocks = [Number(clock)];
    this.firstPly = 2 * Number(number) + (turn === "w" ? 0 : 1);
  }

  turn(): Color {
    return colorOf(this.position.side);
  }

  /** As `Position.moves`. */
  candidateMoves(quiet = true): Move[] {
    const color = this.turn();
    return this.position.moves(quiet).map((code) => ({
      color,
      from: fromOf(code),
      to: toOf(code),
      piece: symbolOf(this.position.on(fromOf(code))),
      captured: capturedOf(code) ? symbolOf(capturedOf(code)) : undefined,
      promotion: promotionOf(code) ? symbolOf(promotionOf(code)) : undefined,
      code,
    }));
  }

  /** Plays a move, unless it leaves the mover's king in check. */
  play({ code, piece, captured }: Move): boolean {
    if (!this.position.play(code)) return false;
    this.clocks.push(piece === "p" || captured ? 0 : this.clock() + 1);
    return true;
  }

  takeBack(): void {
    this.position.takeBack();
    this.clocks.pop();
  }

  hasMove(): boolean {
    return this.canPlay(this.position.moves());
  }

  isCheck(): boolean {
    return this.position.inCheck();
  }

  inCheck(color: Color): boolean {
    return this.position.inCheck(sideOf(color));
  }

  king(color: Color): number {
    return this.position.king(sideOf(color));
  }

  pieceAt(square: number): Piece | undefined {
    const piece = this.position.on(square);
    return piece ? { type: symbolOf(piece), color: colorOf(piece) } : undefined;
  }

  /** Whether the position is a draw whatever came before it. */
  isDrawn(): boolean {
    return (!this.isCheck() && !this.hasMove()) || this.isInsufficientMaterial();
  }

  /** Beside the kings there is one knight, or only bishops that all stand on one colour. */
  isInsufficientMaterial(): boolean {
    let others = 0;
    let knights = 0;
    let colours = 0;
    for (const square of SQUARES) {
      const kind = this.position.on(square) & 7;
      if (kind === 0 || kind === KING) continue;
      if (kind === KNIGHT) knights++;
      else if (kind === BISHOP) colours |= 1 << ((square + (square >> 4)) & 1);
      else return false;
      others++;
    }
    return knights > 0 ? others === 1 : colours !== 3;
  }

  /** It names a square that a pawn has passed only if the pawn can be taken there. */
  fen(): string {
    const { position } = this;
    let placement = "";
    let empty = 0;
    for (const square of SQUARES) {
      const piece = position.on(square);
      const endsRank = (square & 7) === 7;
      if (!piece) empty++;
      if (empty > 0 && (piece || endsRank)) {
        placement += empty;
        empty = 0;
      }
      if (piece) placement += PIECE_LETTERS.charAt(piece);
      if (endsRank && square < 112) placement += "/";
    }
    const castling = at(CASTLINGS, position.castling);
    const { passed } = position;
    const takes = (move: number) =>
      toOf(move) === passed && (position.on(fromOf(move)) & 7) === PAWN;
    const open = passed !== NO_SQUARE && this.canPlay(position.moves(false).filter(takes));
    const number = (this.firstPly + this.clocks.length - 1) >> 1;
    const target = open ? squareName(passed) : "-";
    return [placement, this.turn(), castling, target, this.clock(), number].join(" ");
  }

  /** The plies since a capture or a move of a pawn. */
  clock(): number {
    return this.clocks[this.clocks.length - 1] ?? 0;
  }

  private canPlay(moves: readonly number[]): boolean {
    const found = moves.some((move) => this.position.play(move));
    if (found) this.position.takeBack();
    return found;
  }
}

const SQUARE_NAMES = Array.from(
  { length: 128 },
  (_, square) => `${"abcdefgh"[square & 7]}${8 - (square >> 4)}`,
);

export function squareName(square: number): string {
  return at(SQUARE_NAMES, square);
}

export function uci({ from, to, promotion }: Move): string {
  return squareName(from) + squareName(to) + (promotion ?? "");
}

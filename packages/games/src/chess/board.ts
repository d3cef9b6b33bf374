import { at } from "@tiltyard/engine";
import { Chess, type Color, type Piece, type PieceSymbol } from "chess.js";

/** A move as chess.js keeps it. A square is 16 * row + file, with a8 as 0. */
export interface Move {
  color: Color;
  from: number;
  to: number;
  piece: PieceSymbol;
  captured?: PieceSymbol;
  promotion?: PieceSymbol;
}

/**
 * The public `move` and `moves({ verbose })` of chess.js build two FENs and a SAN for every move,
 * which is too slow to search with. This file alone reaches under them, to the generator itself.
 * That is why the version of chess.js is pinned, and why a test holds the two ways equal.
 */
interface Internals extends Pick<Chess, "fen" | "turn" | "isCheck" | "isInsufficientMaterial"> {
  _board: (Piece | undefined)[];
  _kings: Record<Color, number>;
  _moves(options: { legal: false }): Move[];
  _makeMove(move: Move): void;
  _undoMove(): void;
  _isKingAttacked(color: Color): boolean;
}

const Base = Chess as unknown as new (fen: string, how: { skipValidation: true }) => Internals;

/** A position that is changed in place. */
export class Board extends Base {
  constructor(fen: string) {
    super(fen, { skipValidation: true });
  }

  /** Includes moves that leave the king in check, which `play` turns down. */
  candidateMoves(): Move[] {
    return this._moves({ legal: false });
  }

  /** Plays a move, unless it leaves the mover's king in check. */
  play(move: Move): boolean {
    this._makeMove(move);
    if (!this.inCheck(move.color)) return true;
    this.takeBack();
    return false;
  }

  hasMove(): boolean {
    const found = this.candidateMoves().some((move) => this.play(move));
    if (found) this.takeBack();
    return found;
  }

  takeBack(): void {
    this._undoMove();
  }

  inCheck(color: Color): boolean {
    return this._isKingAttacked(color);
  }

  king(color: Color): number {
    return this._kings[color];
  }

  pieceAt(square: number): Piece | undefined {
    return this._board[square];
  }

  // These replace the steps that keep up a BigInt hash, which is most of a move's cost and which
  // nothing here reads.
  _computeHash(): bigint {
    return 0n;
  }

  _epKey(): bigint {
    return 0n;
  }

  _castlingKey(): bigint {
    return 0n;
  }

  _pieceKey(): bigint {
    return 0n;
  }

  _set(square: number, piece: Piece): void {
    this._board[square] = piece;
  }

  _clear(square: number): void {
    this._board[square] = undefined;
  }

  _movePiece(from: number, to: number): void {
    this._board[to] = this._board[from];
    this._board[from] = undefined;
  }
}

const SQUARE_NAMES = Array.from(
  { length: 128 },
  (_, square) => `${"abcdefgh"[square & 7]}${8 - (square >> 4)}`,
);

export function squareName(square: number): string {
  return at(SQUARE_NAMES, square);
}

export function squareNumber(name: string): number {
  return 16 * (8 - Number(name[1])) + name.charCodeAt(0) - 97;
}

export function uci({ from, to, promotion }: Move): string {
  return squareName(from) + squareName(to) + (promotion ?? "");
}

// A square is 16 * row + file, with a8 as 0, so a step off the board sets a bit of 0x88. A piece is
// its kind, plus BLACK for that side. Moves are generated in the order of chess.js, which the tests
// compare them with, and on which the order of a view's legal moves rests.

import type { PieceSymbol } from "chess.js";

export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;
export const BLACK = 8;
export const NO_SQUARE = -1;

/** Each kind's letter, at its number. */
const LETTERS = " pnbrqk";

/** Each piece's letter in FEN, at its number. */
export const PIECE_LETTERS = `${LETTERS.toUpperCase()} ${LETTERS}`;

export function symbolOf(piece: number): PieceSymbol {
  return LETTERS.charAt(piece & 7) as PieceSymbol;
}

/** Each castling right's letter, at the number of its bit. */
export const RIGHTS = "KQkq";

const JUMPS = [-18, -33, -31, -14, 18, 33, 31, 14];
const DIAGONALS = [-17, -15, 17, 15];
const STRAIGHTS = [-16, 1, 16, -1];
const AROUND = [-17, -16, -15, 1, 17, 16, 15, -1];
const STEPS = [[], [], JUMPS, DIAGONALS, STRAIGHTS, AROUND, AROUND];

/** The step that leads from one square to another in its line, or 0, at 119 plus their difference. */
const DIRECTIONS = new Int8Array(239);
for (const step of AROUND) {
  for (let distance = 1; distance < 8; distance++) DIRECTIONS[119 + step * distance] = step;
}

/** The castling rights that lapse with a move from or to each square. */
const RIGHTS_LOST = Object.assign(new Int8Array(128), {
  119: 1,
  112: 2,
  116: 3,
  7: 4,
  0: 8,
  4: 12,
});

/** A move is one number: its squares, the kind that it takes, and the kind that it promotes to. */
function encode(from: number, to: number, captured: number, promotion = 0): number {
  return from | (to << 7) | (captured << 14) | (promotion << 17);
}

export const fromOf = (move: number) => move & 127;
export const toOf = (move: number) => (move >> 7) & 127;
export const capturedOf = (move: number) => (move >> 14) & 7;
export const promotionOf = (move: number) => (move >> 17) & 7;

export function squareNumber(name: string): number {
  return 16 * (8 - Number(name[1])) + name.charCodeAt(0) - 97;
}

/** The moves of chess on a board of numbers that is changed in place, fast enough to search with. */
export class Position {
  readonly cells = new Int8Array(128);
  /** 0 or BLACK. */
  side: number;
  castling = 0;
  /** The square that a pawn has just passed over. */
  passed: number;
  private whiteKing = 0;
  private blackKing = 0;
  /** Three numbers for each move played: the move, and `castling` and `passed` before it. */
  private readonly history: number[] = [];

  /** The FEN is trusted. */
  constructor(fen: string) {
    const [placement = "", turn, castling = "", passed = "-"] = fen.split(" ");
    let square = 0;
    for (const letter of placement) {
      const piece = PIECE_LETTERS.indexOf(letter);
      if (piece > 0) this.put(square++, piece);
      else square += letter === "/" ? 8 : Number(letter);
    }
    this.side = turn === "w" ? 0 : BLACK;
    for (let bit = 0; bit < 4; bit++) {
      if (castling.includes(RIGHTS.charAt(bit))) this.castling |= 1 << bit;
    }
    this.passed = passed === "-" ? NO_SQUARE : squareNumber(passed);
  }

  on(square: number): number {
    return this.cells[square] ?? 0;
  }

  king(side: number): number {
    return side === BLACK ? this.blackKing : this.whiteKing;
  }

  inCheck(side = this.side): boolean {
    return this.attacks(side ^ BLACK, this.king(side));
  }

  attacks(side: number, square: number): boolean {
    for (let way = 0; way < 8; way++) {
      const jump = square + (JUMPS[way] ?? 0);
      if (!(jump & 0x88) && this.on(jump) === (KNIGHT | side)) return true;
      const step = AROUND[way] ?? 0;
      let from = square + step;
      while (!(from & 0x88) && this.on(from) === 0) from += step;
      if (from & 0x88 || (this.on(from) & BLACK) !== side) continue;
      const kind = this.on(from) & 7;
      const diagonal = way % 2 === 0;
      if (kind === QUEEN || kind === (diagonal ? BISHOP : ROOK)) return true;
      if (from !== square + step) continue;
      if (kind === KING || (kind === PAWN && diagonal && step < 0 === (side === BLACK)))
        return true;
    }
    return false;
  }

  /**
   * Includes moves that leave the king in check, which `play` rejects. Without `quiet`, only
   * captures and promotions.
   */
  moves(quiet = true): number[] {
    const { side } = this;
    const moves: number[] = [];
    for (let from = 0; from < 120; from += (from & 7) === 7 ? 9 : 1) {
      const piece = this.on(from);
      if (piece === 0 || (piece & BLACK) !== side) continue;
      const kind = piece & 7;
      if (kind === PAWN) this.addPawnMoves(moves, from, quiet);
      else this.addPieceMoves(moves, from, kind, quiet);
    }
    if (quiet && this.castling) this.addCastling(moves);
    return moves;
  }

  /**
   * False only if a move can neither expose the mover's king nor give check. That is most moves,
   * and takes less to see than playing them.
   */
  mayAffectKings(move: number): boolean {
    const from = fromOf(move);
    const to = toOf(move);
    const kind = this.on(from) & 7;
    if (kind === KING || promotionOf(move) || to === this.passed) return true;
    if (this.sees(from, this.whiteKing) || this.sees(from, this.blackKing)) return true;
    const target = this.king(this.side ^ BLACK);
    return kind === KNIGHT ? JUMPS.includes(target - to) : this.sees(to, target);
  }

  /** Plays a move, unless it leaves the mover's king in check. */
  play(move: number): boolean {
    const { side, passed } = this;
    const from = fromOf(move);
    const to = toOf(move);
    const kind = this.on(from) & 7;
    this.begin(move);
    this.put(to, (promotionOf(move) || kind) | side);
    this.cells[from] = 0;
    this.castling &= ~((RIGHTS_LOST[from] ?? 0) | (RIGHTS_LOST[to] ?? 0));
    if (kind === PAWN && to === passed) this.cells[(from & 0x70) | (to & 7)] = 0;
    if (kind === PAWN && Math.abs(to - from) === 32) this.passed = (from + to) >> 1;
    if (kind === KING && Math.abs(to - from) === 2) this.swapRook(from, to);
    if (!this.inCheck(side)) return true;
    this.takeBack();
    return false;
  }

  /** Gives the turn away, which a search does to see whether a position needs a move at all. */
  pass(): void {
    this.begin(0);
  }

  /** Undoes the latest `play` or `pass`. */
  takeBack(): void {
    this.passed = this.history.pop() ?? NO_SQUARE;
    this.castling = this.history.pop() ?? 0;
    const move = this.history.pop() ?? 0;
    const other = this.side;
    this.side ^= BLACK;
    if (move === 0) return;
    const from = fromOf(move);
    const to = toOf(move);
    const kind = promotionOf(move) ? PAWN : this.on(to) & 7;
    this.put(from, kind | this.side);
    this.cells[to] = 0;
    const taken = kind === PAWN && to === this.passed ? (from & 0x70) | (to & 7) : to;
    if (capturedOf(move)) this.cells[taken] = capturedOf(move) | other;
    if (kind === KING && Math.abs(to - from) === 2) this.swapRook(from, to);
  }

  /** A hash of the moves played so far. */
  path(): number {
    let hash = 0;
    for (let index = 0; index < this.history.length; index += 3) {
      hash = Math.imul(hash ^ (this.history[index] ?? 0), 0x2c1b3c6d) >>> 7;
    }
    return hash;
  }

  /** Whether two squares are on one rank, file or diagonal, with nothing between them. */
  private sees(from: number, to: number): boolean {
    const step = DIRECTIONS[119 + to - from] ?? 0;
    if (step === 0) return false;
    let square = from + step;
    while (square !== to && this.on(square) === 0) square += step;
    return square === to;
  }

  private begin(move: number): void {
    this.history.push(move, this.castling, this.passed);
    this.passed = NO_SQUARE;
    this.side ^= BLACK;
  }

  private put(square: number, piece: number): void {
    this.cells[square] = piece;
    if (piece === KING) this.whiteKing = square;
    if (piece === (KING | BLACK)) this.blackKing = square;
  }

  /** Moves the rook of a king that castles, or moves it back. */
  private swapRook(from: number, to: number): void {
    const corner = to > from ? from + 3 : from - 4;
    const beside = (from + to) >> 1;
    const moved = this.on(corner);
    this.cells[corner] = this.on(beside);
    this.cells[beside] = moved;
  }

  private addPieceMoves(moves: number[], from: number, kind: number, quiet: boolean): void {
    const { cells, side } = this;
    const steps = STEPS[kind] ?? AROUND;
    const slides = kind !== KNIGHT && kind !== KING;
    for (let way = 0; way < steps.length; way++) {
      const step = steps[way] ?? 0;
      for (let to = from + step; !(to & 0x88); to += step) {
        const target = cells[to] ?? 0;
        if (target ? (target & BLACK) !== side : quiet) moves.push(encode(from, to, target & 7));
        if (target || !slides) break;
      }
    }
  }

  private addPawnMoves(moves: number[], from: number, quiet: boolean): void {
    const way = this.side === BLACK ? 1 : -1;
    const ahead = from + 16 * way;
    const promotes = ahead < 8 || ahead >= 112;
    if (this.on(ahead) === 0 && (quiet || promotes)) {
      addPawnMove(moves, from, ahead, 0, promotes);
      const far = ahead + 16 * way;
      if (from >> 4 === (way > 0 ? 1 : 6) && this.on(far) === 0) moves.push(encode(from, far, 0));
    }
    for (let turn = way; turn !== -3 * way; turn -= 2 * way) {
      const to = ahead + turn;
      if (to & 0x88) continue;
      const target = to === this.passed ? PAWN | (this.side ^ BLACK) : this.on(to);
      if (target && (target & BLACK) !== this.side) {
        addPawnMove(moves, from, to, target & 7, promotes);
      }
    }
  }

  private addCastling(moves: number[]): void {
    const rights = this.side === BLACK ? this.castling >> 2 : this.castling;
    const from = this.king(this.side);
    const other = this.side ^ BLACK;
    for (let way = 1; way >= -1; way -= 2) {
      if (!(rights & (way > 0 ? 1 : 2))) continue;
      if (this.on(from + way) || this.on(from + 2 * way) || (way < 0 && this.on(from - 3)))
        continue;
      if (this.attacks(other, from) || this.attacks(other, from + way)) continue;
      if (!this.attacks(other, from + 2 * way)) moves.push(encode(from, from + 2 * way, 0));
    }
  }
}

function addPawnMove(moves: number[], from: number, to: number, taken: number, promotes: boolean) {
  if (!promotes) moves.push(encode(from, to, taken));
  else for (let kind = KNIGHT; kind <= QUEEN; kind++) moves.push(encode(from, to, taken, kind));
}

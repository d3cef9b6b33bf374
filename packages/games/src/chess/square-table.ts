import { cached } from "@tiltyard/engine";
import { SQUARES } from "./board.ts";
import { worth } from "./evaluation.ts";
import {
  BISHOP,
  BLACK,
  KING,
  KNIGHT,
  PAWN,
  type Position,
  QUEEN,
  ROOK,
  symbolOf,
} from "./position.ts";

/** What a pawn that no other can stop adds in an ending, by its rank. Before then it adds half. */
const PASSED = [0, 5, 10, 25, 45, 75, 110, 0];

/** What each step nearer to the other king adds, by the kind of piece. */
const TROPISM = [0, 0, 3, 1, 2, 4, 0];

const plainTables = new Map<boolean, Int16Array>();

function plainTable(late: boolean): Int16Array {
  return Int16Array.from({ length: 16 * 128 }, (_, index) => {
    const piece = index >> 7;
    if (index & 8 || (piece & 7) === 0 || (piece & 7) > KING) return 0;
    return worth(symbolOf(piece), piece & BLACK ? "b" : "w", index & 127, late);
  });
}

/** Counted from the side's own first rank, which is 0. */
function rankOf(square: number, side: number): number {
  return side === BLACK ? square >> 4 : 7 - (square >> 4);
}

/** For each file, from the one left of the board: the ranks of a side's pawns for `reader`, as bits. */
function pawnFiles(position: Position, side: number, reader: number): Int32Array {
  const files = new Int32Array(10);
  for (const square of SQUARES) {
    if (position.on(square) !== (PAWN | side)) continue;
    const file = (square & 7) + 1;
    files[file] = (files[file] ?? 0) | (1 << rankOf(square, reader));
  }
  return files;
}

function addPlans(table: Int16Array, position: Position, side: number, late: boolean): void {
  const own = pawnFiles(position, side, side);
  const other = pawnFiles(position, side ^ BLACK, side);
  const home = position.king(side);
  const target = position.king(side ^ BLACK);
  const bishops = SQUARES.filter((square) => position.on(square) === (BISHOP | side)).length;
  const add = (kind: number, square: number, amount: number) => {
    const cell = 128 * (kind | side) + square;
    table[cell] = (table[cell] ?? 0) + amount;
  };
  for (const square of SQUARES) {
    const file = (square & 7) + 1;
    const rank = rankOf(square, side);
    const ownHere = own[file] ?? 0;
    const ownBeside = (own[file - 1] ?? 0) | (own[file + 1] ?? 0);
    const otherHere = other[file] ?? 0;
    const otherBeside = (other[file - 1] ?? 0) | (other[file + 1] ?? 0);

    if ((otherHere | otherBeside) >> (rank + 1) === 0) {
      add(PAWN, square, (PASSED[rank] ?? 0) >> (late ? 0 : 1));
    }
    if (ownBeside === 0) add(PAWN, square, -12);
    if (ownHere & (ownHere - 1)) add(PAWN, square, -8);
    if (ownHere === 0) add(ROOK, square, otherHere === 0 ? 25 : 12);
    if (bishops > 1) add(BISHOP, square, 20);
    const isOutpost = rank >= 3 && otherBeside >> (rank + 1) === 0 && ownBeside & (1 << (rank - 1));
    if (isOutpost) add(KNIGHT, square, 20);
    if (late) continue;

    const shelters = Math.abs((square & 7) - (home & 7)) <= 1 && Math.abs((home & 7) - 3.5) > 1;
    if (shelters && rank <= 2) add(PAWN, square, rank === 1 ? 20 : 12);
    if (ownHere === 0) add(KING, square, -20);
    const apart = Math.abs((square & 7) - (target & 7)) + Math.abs((square >> 4) - (target >> 4));
    for (let kind = KNIGHT; kind <= QUEEN; kind++) {
      add(kind, square, (TROPISM[kind] ?? 0) * (8 - apart));
    }
  }
}

/**
 * What each piece is worth on each square, at `128 * piece + square`, given where the pawns and the
 * kings stand now. It is made once for a search, so that its knowledge costs nothing at each node.
 */
export function squareTable(position: Position, late: boolean): Int16Array {
  const table = new Int16Array(cached(plainTables, late, () => plainTable(late)));
  addPlans(table, position, 0, late);
  addPlans(table, position, BLACK, late);
  return table;
}

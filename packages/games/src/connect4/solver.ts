import { DISCS, mover, type State } from "./rules.ts";

// A board is a set of bits, seven to a column from the bottom up, the seventh always empty.
// JavaScript has fast bit operations on 32 bits only, so each set is in two halves: `left` holds
// columns 1 to 4 and `right` columns 5 to 7.
const HALF = 28;
const BOTTOM = 0b1_0000001_0000001_0000001;
const COLUMN = 0b111111;
const CENTRE_FIRST = [3, 2, 4, 1, 5, 0, 6];
const LARGEST_TABLE = 20;

/** Added to a score to store it as a positive number, in the bits above the right half's key. */
const OFFSET = 32;
const KEY_BITS = 21;
const IS_LOWER = 1 << 30;

let memory: Int32Array | undefined;

/** The cells of one half that complete a line with step `step`. Its neighbours shift in. */
function completing(half: number, below: number, above: number, step: number): number {
  const up = (half << step) | (below >>> (HALF - step));
  const upTwo = (half << (2 * step)) | (below >>> (HALF - 2 * step));
  const upThree = (half << (3 * step)) | (below >>> (HALF - 3 * step));
  const down = (half >>> step) | (above << (HALF - step));
  const downTwo = (half >>> (2 * step)) | (above << (HALF - 2 * step));
  const downThree = (half >>> (3 * step)) | (above << (HALF - 3 * step));
  return (up & upTwo & (upThree | down)) | (down & downTwo & (downThree | up));
}

/** The cells of one half, empty or not, that would make four. */
function threats(half: number, below: number, above: number): number {
  return (
    ((half << 1) & (half << 2) & (half << 3)) |
    completing(half, below, above, 6) |
    completing(half, below, above, 7) |
    completing(half, below, above, 8)
  );
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

class OutOfWork extends Error {}

/** Searches with a window of one point, which answers only "is the score above this?". */
class Solver {
  /** The root's move in the latest search that answered yes, as a column from 0. */
  best = 0;
  readonly boardLeft: number;
  readonly boardRight: number;
  private readonly table: Int32Array;
  private readonly tableBits: number;
  /** For each depth, its moves as `8 * priority + column`, in falling order. */
  private readonly queue = new Int32Array(7 * 43);

  constructor(
    { columns, rows }: State,
    private readonly rootEmpty: number,
    private work: number,
  ) {
    const filled = BOTTOM * (2 ** rows - 1);
    this.boardLeft = filled;
    this.boardRight = filled & (2 ** (7 * (columns - 4)) - 1);
    // Each search starts from a clean table, so whether it finishes never depends on earlier ones.
    this.tableBits = Math.min(LARGEST_TABLE, rootEmpty, Math.ceil(Math.log2(work + 1)));
    memory ??= new Int32Array(2 << LARGEST_TABLE);
    this.table = memory.fill(0, 0, 2 << this.tableBits);
  }

  /**
   * A lower bound on the score if that is above `bar`, or else an upper bound. The side to move has
   * the discs `own` among `all`, and cannot win at once.
   */
  bound(
    ownLeft: number,
    ownRight: number,
    allLeft: number,
    allRight: number,
    empty: number,
    bar: number,
  ): number {
    if (--this.work < 0) throw new OutOfWork();
    const freeLeft = this.boardLeft ^ allLeft;
    const freeRight = this.boardRight ^ allRight;
    const otherLeft = ownLeft ^ allLeft;
    const otherRight = ownRight ^ allRight;
    const dangerLeft = threats(otherLeft, 0, otherRight) & freeLeft;
    const dangerRight = threats(otherRight, otherLeft, 0) & freeRight;
    let movesLeft = (allLeft + BOTTOM) & freeLeft;
    let movesRight = (allRight + BOTTOM) & freeRight;
    const forced = countBits(movesLeft & dangerLeft) + countBits(movesRight & dangerRight);
    if (forced > 0) {
      movesLeft &= dangerLeft;
      movesRight &= dangerRight;
    }
    movesLeft &= ~(dangerLeft >>> 1);
    movesRight &= ~(dangerRight >>> 1);
    if (forced > 1 || (movesLeft | movesRight) === 0) return -(empty >> 1);

    const isRoot = empty === this.rootEmpty;
    const least = -(Math.max(0, empty - 2) >> 1);
    const most = (empty - 1) >> 1;
    if (most <= bar) return most;
    if (least > bar && !isRoot) return least;

    const keyLeft = ownLeft + allLeft + BOTTOM;
    const keyRight = ownRight + allRight;
    const mixed = Math.imul(keyLeft ^ Math.imul(keyRight, 0x2c1b3c6d), 0x297a2d39);
    const slot = (mixed >>> (32 - this.tableBits)) << 1;
    const entry = this.table[slot + 1] ?? 0;
    if (this.table[slot] === keyLeft && (entry & ((1 << KEY_BITS) - 1)) === keyRight) {
      const known = ((entry & ~IS_LOWER) >>> KEY_BITS) - OFFSET;
      if (entry & IS_LOWER ? known > bar : known <= bar) return known;
    }

    // The moves that make the most threats are tried first.
    const { queue } = this;
    const first = 7 * empty;
    let end = first;
    for (const column of CENTRE_FIRST) {
      const discLeft = column < 4 ? movesLeft & (COLUMN << (7 * column)) : 0;
      const discRight = column < 4 ? 0 : movesRight & (COLUMN << (7 * column - HALF));
      if ((discLeft | discRight) === 0) continue;
      const left = ownLeft | discLeft;
      const right = ownRight | discRight;
      const priority =
        countBits(threats(left, 0, right) & freeLeft) +
        countBits(threats(right, left, 0) & freeRight);
      let place = end++;
      for (; place > first && (queue[place - 1] ?? 0) >> 3 < priority; place--) {
        queue[place] = queue[place - 1] ?? 0;
      }
      queue[place] = 8 * priority + column;
    }

    let score = least;
    for (let place = first; place < end; place++) {
      const column = (queue[place] ?? 0) & 7;
      const left = allLeft | (column < 4 ? movesLeft & (COLUMN << (7 * column)) : 0);
      const right = allRight | (column < 4 ? 0 : movesRight & (COLUMN << (7 * column - HALF)));
      score = Math.max(score, -this.bound(otherLeft, otherRight, left, right, empty - 1, -bar - 1));
      if (score <= bar) continue;
      if (isRoot) this.best = column;
      break;
    }
    this.table[slot] = keyLeft;
    this.table[slot + 1] = keyRight | ((score + OFFSET) << KEY_BITS) | (score > bar ? IS_LOWER : 0);
    return score;
  }
}

function bitsOf({ cells, columns }: State, discs: string): [left: number, right: number] {
  const halves: [number, number] = [0, 0];
  for (const [cell, disc] of [...cells].entries()) {
    const bit = 7 * (cell % columns) + Math.floor(cell / columns);
    if (discs.includes(disc)) halves[bit < HALF ? 0 : 1] |= 1 << (bit % HALF);
  }
  return halves;
}

export interface Solution {
  /** For the side to move: 0 for a draw, or how many discs the winner has left, counting its last. */
  score: number;
  /** A move that achieves the score, unless that is a loss. */
  best: string;
}

/**
 * Solves an unfinished match, or gives null past `work` positions or on a board over 7 by 6. At the
 * precision `sign` it stops once it knows who wins, and the winner may have more discs left.
 */
export function solve(state: State, work: number, precision: "sign" | "exact"): Solution | null {
  if (state.columns > 7 || state.rows > 6) return null;
  const empty = state.cells.length - state.moves.length;
  const [ownLeft, ownRight] = bitsOf(state, DISCS.charAt(mover(state)));
  const [allLeft, allRight] = bitsOf(state, DISCS);
  const solver = new Solver(state, empty, work);

  const winsLeft = threats(ownLeft, 0, ownRight) & (allLeft + BOTTOM) & solver.boardLeft;
  const winsRight = threats(ownRight, ownLeft, 0) & (allRight + BOTTOM) & solver.boardRight;
  if (winsLeft | winsRight) {
    const bit = winsLeft ? 31 - Math.clz32(winsLeft) : HALF + 31 - Math.clz32(winsRight);
    return { score: (empty + 1) >> 1, best: String(Math.floor(bit / 7) + 1) };
  }

  let [low, high] = [-(empty >> 1) - 1, (empty - 1) >> 1];
  try {
    while (low < high && (precision === "exact" || (low <= 0 && high >= 0))) {
      // A bar far from zero asks about a quick win, which is cheap to settle, so those come first.
      const middle = (low + high) >> 1;
      const bar = middle <= 0 ? Math.min(middle, Math.trunc(low / 2)) : Math.max(middle, high >> 1);
      const bound = solver.bound(ownLeft, ownRight, allLeft, allRight, empty, bar);
      if (bound > bar) low = bound;
      else high = bound;
    }
  } catch (error) {
    if (error instanceof OutOfWork) return null;
    throw error;
  }
  return { score: (high < 0 ? high : low) + 0, best: String(solver.best + 1) };
}

import { at, cached } from "@tiltyard/engine";
import { DIRECTIONS, DISCS, type State } from "./rules.ts";

/**
 * What a line of four is worth to the only seat in it, by how many of its discs it holds and then by
 * how many of its empty cells are in rows that favour that seat.
 */
export type Worths = readonly (readonly number[])[];

const PLAIN: Worths = [[0], [1, 1, 1, 1], [5, 5, 5], [25, 25], [0]];

/** As the board fills, odd rows fall to seat 0 and even rows to seat 1, and so do threats in them. */
export const BY_PARITY: Worths = [[0], [1, 1, 1, 2], [3, 5, 11], [14, 50], [0]];

const windowsBySize = new Map<string, number[][]>();

/** For each cell, the numbers of the lines of four that pass through it. */
function windowsThrough(columns: number, rows: number): number[][] {
  const through = Array.from({ length: columns * rows }, (): number[] => []);
  let window = 0;
  for (let cell = 0; cell < through.length; cell++) {
    for (const { across, up } of DIRECTIONS) {
      const lastColumn = (cell % columns) + 3 * across;
      const lastRow = Math.floor(cell / columns) + 3 * up;
      if (lastColumn >= columns || lastRow < 0 || lastRow >= rows) continue;
      for (let step = 0; step < 4; step++)
        at(through, cell + step * (up * columns + across)).push(window);
      window++;
    }
  }
  return through;
}

/** A board that is changed in place and keeps its own evaluation, for search. */
export class Grid {
  /** Seat 0's advantage in open lines. */
  balance = 0;
  /** The columns from the centre outwards. */
  readonly order: number[];
  private readonly heights: number[];
  private readonly through: number[][];
  private readonly counts: [Uint8Array, Uint8Array];
  /** For each line, how many of its empty cells are in odd rows, counted from 1. */
  private readonly oddGaps: Int8Array;

  constructor(
    private readonly state: State,
    private readonly worths = PLAIN,
  ) {
    const { columns, rows, cells } = state;
    const offCentre = (column: number) => Math.abs(2 * column + 1 - columns);
    this.order = Array.from({ length: columns }, (_, column) => column).sort(
      (a, b) => offCentre(a) - offCentre(b),
    );
    this.heights = this.order.map(() => 0);
    this.through = cached(windowsBySize, `${columns}x${rows}`, () => windowsThrough(columns, rows));
    this.counts = [new Uint8Array(4 * cells.length), new Uint8Array(4 * cells.length)];
    this.oddGaps = new Int8Array(4 * cells.length);
    for (const [cell, windows] of this.through.entries()) {
      if (Math.floor(cell / columns) % 2 === 1) continue;
      for (const window of windows) this.oddGaps[window] = (this.oddGaps[window] ?? 0) + 1;
    }
    for (const [cell, disc] of [...cells].entries()) {
      if (disc !== ".") this.drop(cell % columns, DISCS.indexOf(disc));
    }
  }

  isOpen(column: number): boolean {
    return this.height(column) < this.state.rows;
  }

  wins(column: number, seat: number): boolean {
    if (!this.isOpen(column)) return false;
    const own = this.counts[seat === 0 ? 0 : 1];
    for (const window of this.windows(column)) if (own[window] === 3) return true;
    return false;
  }

  drop(column: number, seat: number): void {
    this.count(column, seat, 1);
    this.heights[column] = this.height(column) + 1;
  }

  lift(column: number, seat: number): void {
    this.heights[column] = this.height(column) - 1;
    this.count(column, seat, -1);
  }

  private height(column: number): number {
    return this.heights[column] ?? 0;
  }

  private windows(column: number): number[] {
    return this.through[this.height(column) * this.state.columns + column] ?? [];
  }

  private count(column: number, seat: number, change: number): void {
    const own = this.counts[seat === 0 ? 0 : 1];
    const odd = this.height(column) % 2 === 0 ? change : 0;
    for (const window of this.windows(column)) {
      this.balance -= this.worth(window);
      own[window] = (own[window] ?? 0) + change;
      this.oddGaps[window] = (this.oddGaps[window] ?? 0) - odd;
      this.balance += this.worth(window);
    }
  }

  private worth(window: number): number {
    const first = this.counts[0][window] ?? 0;
    const second = this.counts[1][window] ?? 0;
    if (first > 0 === second > 0) return 0;
    const odd = this.oddGaps[window] ?? 0;
    if (first > 0) return this.worths[first]?.[odd] ?? 0;
    return -(this.worths[second]?.[4 - second - odd] ?? 0);
  }
}

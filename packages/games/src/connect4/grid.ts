import { at, cached } from "@tiltyard/engine";
import { DIRECTIONS, DISCS, type State } from "./rules.ts";

/** What a line of four is worth to the only seat in it, by how many of its discs it holds. */
const WORTH = [0, 1, 5, 25, 0];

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

  constructor(private readonly state: State) {
    const { columns, rows, cells } = state;
    const offCentre = (column: number) => Math.abs(2 * column + 1 - columns);
    this.order = Array.from({ length: columns }, (_, column) => column).sort(
      (a, b) => offCentre(a) - offCentre(b),
    );
    this.heights = this.order.map(() => 0);
    this.through = cached(windowsBySize, `${columns}x${rows}`, () => windowsThrough(columns, rows));
    this.counts = [new Uint8Array(4 * cells.length), new Uint8Array(4 * cells.length)];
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
    for (const window of this.windows(column)) {
      this.balance -= this.worth(window);
      own[window] = (own[window] ?? 0) + change;
      this.balance += this.worth(window);
    }
  }

  private worth(window: number): number {
    const first = this.counts[0][window] ?? 0;
    const second = this.counts[1][window] ?? 0;
    return first > 0 && second > 0 ? 0 : (WORTH[first] ?? 0) - (WORTH[second] ?? 0);
  }
}

import { addTo, entry, Matrix, type Solver } from "./matrix.ts";
import type { Term } from "./samples.ts";

/** A player is eliminated by itself while it has met under this share of those that remain. */
const SPARSE_SHARE = 1 / 8;

/** Each player's interval takes a solve, so the time grows with the square of the players. */
const MAX_PLAYERS = 50_000;

/**
 * It grows with the cube of the players that are closely linked: those that remain once all with at
 * most `links` others have been eliminated.
 */
const MAX_LINKED = { players: 4000, links: 32 };

/** A field past a limit. The message says which. */
export class TooManyPlayers extends Error {
  override name = "TooManyPlayers";

  constructor(players: number, limit: number, kind = "") {
    const [found, most] = [players, limit].map((count) => count.toLocaleString("en-US"));
    super(`These results have ${found} ${kind}players, and at most ${most} can be rated together.`);
  }
}

function intAt(numbers: Int32Array, index: number): number {
  return numbers[index] as number;
}

/** The entries that were added to one row. */
class Row {
  readonly columns: number[] = [];
  readonly values: number[] = [];
  /** By column, with gaps. While few are missing, an array is several times as fast as a map. */
  private readonly places: number[] = [];

  get(column: number): number {
    const place = this.places[column];
    return place === undefined ? 0 : this.valueAt(place);
  }

  add(column: number, amount: number): void {
    const place = this.places[column];
    if (place === undefined) {
      this.places[column] = this.columns.push(column) - 1;
      this.values.push(amount);
    } else this.values[place] = this.valueAt(place) + amount;
  }

  copyTo(dense: Float64Array): void {
    for (let place = 0; place < this.columns.length; place++) {
      dense[this.columns[place] as number] = this.valueAt(place);
    }
  }

  toMap(): Map<number, number> {
    return new Map(this.columns.map((column, place) => [column, this.valueAt(place)]));
  }

  private valueAt(place: number): number {
    return this.values[place] as number;
  }
}

/** Some rows' entries in flat arrays, for the loops that run once for each player. */
class PackedRows {
  private readonly starts: Int32Array;
  private readonly columns: Int32Array;
  private readonly values: Float64Array;

  constructor(rows: readonly Pick<Row, "columns" | "values">[]) {
    const size = rows.reduce((sum, { columns }) => sum + columns.length, 0);
    this.starts = new Int32Array(rows.length + 1);
    this.columns = new Int32Array(size);
    this.values = new Float64Array(size);
    for (const [index, { columns, values }] of rows.entries()) {
      const start = intAt(this.starts, index);
      this.columns.set(columns, start);
      this.values.set(values, start);
      this.starts[index + 1] = start + columns.length;
    }
  }

  dot(index: number, vector: Float64Array): number {
    const { starts, columns, values } = this;
    let sum = 0;
    for (let at = intAt(starts, index); at < intAt(starts, index + 1); at++) {
      sum += entry(values, at) * entry(vector, intAt(columns, at));
    }
    return sum;
  }

  /** Adds a multiple of a row to a vector. */
  addInto(vector: Float64Array, index: number, factor: number): void {
    const { starts, columns, values } = this;
    for (let at = intAt(starts, index); at < intAt(starts, index + 1); at++) {
      addTo(vector, intAt(columns, at), factor * entry(values, at));
    }
  }
}

/**
 * A symmetric matrix, with a row and a column for each player, that holds only what was added to it.
 * In an archive or an open arena, thousands of players have each met only a few others.
 */
export class SparseMatrix {
  private readonly rows: Row[];

  constructor(size: number) {
    if (size > MAX_PLAYERS) throw new TooManyPlayers(size, MAX_PLAYERS);
    this.rows = Array.from({ length: size }, () => new Row());
  }

  get(row: number, column: number): number {
    return this.row(row).get(column);
  }

  add(row: number, column: number, amount: number): void {
    this.row(row).add(column, amount);
  }

  /** Adds something that depends only on the difference between two players. */
  addBetween(one: number, other: number, amount: number): void {
    this.add(one, one, amount);
    this.add(other, other, amount);
    this.add(one, other, -amount);
    this.add(other, one, -amount);
  }

  /** Adds something that depends only on the sum of some terms. */
  addAlong(terms: readonly Term[], amount: number): void {
    for (const one of terms) {
      for (const other of terms) {
        this.add(one.player, other.player, amount * one.share * other.share);
      }
    }
  }

  /** The quadratic form of the difference between two players. */
  between(one: number, other: number): number {
    return this.get(one, one) + this.get(other, other) - 2 * this.get(one, other);
  }

  /** The quadratic form of the sum of some terms. */
  along(terms: readonly Term[]): number {
    const sumAt = (row: number) =>
      terms.reduce((sum, { player, share }) => sum + share * this.get(row, player), 0);
    return terms.reduce((sum, { player, share }) => sum + share * sumAt(player), 0);
  }

  /** Gives `vector' M vector`, for the matrix as it now is. */
  quadraticForm(): (vector: Float64Array) => number {
    const rows = new PackedRows(this.rows);
    return (vector) => {
      let sum = 0;
      for (let row = 0; row < vector.length; row++) {
        sum += entry(vector, row) * rows.dot(row, vector);
      }
      return sum;
    };
  }

  /** The entries of the inverse at the places where this matrix has entries. */
  partialInverse(): SparseMatrix {
    const solve = this.solver();
    const inverse = new SparseMatrix(this.rows.length);
    const unit = new Float64Array(this.rows.length);
    for (const [player, row] of this.rows.entries()) {
      unit[player] = 1;
      const solution = solve(unit);
      unit[player] = 0;
      for (const column of row.columns) inverse.add(player, column, entry(solution, column));
    }
    return inverse;
  }

  /**
   * Factors a positive definite matrix. The players with the fewest opponents are eliminated first,
   * which adds few entries, and the rest are factored as a dense matrix.
   */
  solver(): Solver {
    const size = this.rows.length;
    const hasShortRow = this.rows.some(({ columns }) => columns.length < SPARSE_SHARE * size);
    if (hasShortRow || size > MAX_LINKED.players) return this.sparseSolver();
    const dense = new Matrix(size);
    for (const [index, row] of this.rows.entries()) row.copyTo(dense.row(index));
    return dense.solver();
  }

  private sparseSolver(): Solver {
    const { order, pivots, multipliers, rest } = this.eliminate();
    const factor = new PackedRows(multipliers);
    const kept = Int32Array.from(rest.keys());
    const places = new Map([...kept].map((player, place) => [player, place]));
    const dense = new Matrix(kept.length);
    for (const [place, row] of [...rest.values()].entries()) {
      for (const [column, value] of row) dense.row(place)[places.get(column) as number] = value;
    }
    const solveRest = dense.solver();
    return (vector) => {
      const solution = vector.slice();
      for (let step = 0; step < order.length; step++) {
        const value = entry(solution, intAt(order, step));
        if (value !== 0) factor.addInto(solution, step, -value);
      }
      const solved = solveRest(Float64Array.from(kept, (player) => entry(solution, player)));
      for (const [place, player] of kept.entries()) solution[player] = entry(solved, place);
      for (let step = order.length - 1; step >= 0; step--) {
        const player = intAt(order, step);
        solution[player] =
          entry(solution, player) / entry(pivots, step) - factor.dot(step, solution);
      }
      return solution;
    };
  }

  /** Gaussian elimination of the short rows, roughly shortest first. `rest` is what it leaves. */
  private eliminate() {
    const rest = new Map(this.rows.map((row, player) => [player, row.toMap()]));
    const order: number[] = [];
    const pivots: number[] = [];
    const multipliers: Pick<Row, "columns" | "values">[] = [];
    for (let longest = 2; longest < SPARSE_SHARE * rest.size; ) {
      const before = order.length;
      for (const [player, row] of rest) {
        if (row.size > longest) continue;
        const pivot = row.get(player) ?? 0;
        const others = [...row].filter(([column]) => column !== player);
        for (const [one, first] of others) {
          const changed = rest.get(one) as Map<number, number>;
          changed.delete(player);
          for (const [other, second] of others) {
            changed.set(other, (changed.get(other) ?? 0) - (first * second) / pivot);
          }
        }
        rest.delete(player);
        order.push(player);
        pivots.push(pivot);
        multipliers.push({
          columns: others.map(([column]) => column),
          values: others.map(([, value]) => value / pivot),
        });
      }
      if (order.length > before) continue;
      if (longest > MAX_LINKED.links && rest.size > MAX_LINKED.players) {
        throw new TooManyPlayers(rest.size, MAX_LINKED.players, "closely linked ");
      }
      longest = Math.ceil(1.25 * longest);
    }
    return { order: Int32Array.from(order), pivots: Float64Array.from(pivots), multipliers, rest };
  }

  private row(index: number): Row {
    return this.rows[index] as Row;
  }
}

import type { Term } from "./samples.ts";

/** Reads an entry that the caller knows to be there. */
export function entry(vector: Float64Array, index: number): number {
  return vector[index] as number;
}

export function addTo(vector: Float64Array, index: number, amount: number): void {
  vector[index] = entry(vector, index) + amount;
}

export function dot(one: Float64Array, other: Float64Array, length = one.length): number {
  let sum = 0;
  for (let index = 0; index < length; index++) sum += entry(one, index) * entry(other, index);
  return sum;
}

export function sumOf(vector: Float64Array, terms: readonly Term[]): number {
  return terms.reduce((sum, { player, share }) => sum + share * entry(vector, player), 0);
}

/** Gives the `x` for which `M x = vector`. */
export type Solver = (vector: Float64Array) => Float64Array;

/** A dense symmetric matrix, with a row and a column for each player. */
export class Matrix {
  private readonly rows: Float64Array[];

  constructor(size: number) {
    this.rows = Array.from({ length: size }, () => new Float64Array(size));
  }

  row(index: number): Float64Array {
    return this.rows[index] as Float64Array;
  }

  /** Adds `amount` times the outer product of two vectors. */
  addOuter(one: Float64Array, other: Float64Array, amount: number): void {
    for (const [index, row] of this.rows.entries()) {
      const factor = amount * entry(one, index);
      for (let column = 0; column < row.length; column++) {
        addTo(row, column, factor * entry(other, column));
      }
    }
  }

  /** The quadratic form of the difference between two players. */
  between(one: number, other: number): number {
    const [first, second] = [this.row(one), this.row(other)];
    return entry(first, one) + entry(second, other) - 2 * entry(first, other);
  }

  /** Factors a positive definite matrix by Cholesky's method. */
  solver(): Solver {
    const size = this.rows.length;
    const lower = new Matrix(size);
    for (const [index, row] of lower.rows.entries()) {
      for (let column = 0; column <= index; column++) {
        const above = lower.row(column);
        const rest = entry(this.row(index), column) - dot(row, above, column);
        row[column] = column === index ? Math.sqrt(rest) : rest / entry(above, column);
      }
    }
    return (vector) => {
      const solution = vector.slice();
      for (let index = 0; index < size; index++) {
        const row = lower.row(index);
        solution[index] = (entry(solution, index) - dot(row, solution, index)) / entry(row, index);
      }
      for (let index = size - 1; index >= 0; index--) {
        const row = lower.row(index);
        const value = entry(solution, index) / entry(row, index);
        solution[index] = value;
        for (let column = 0; column < index; column++) {
          addTo(solution, column, -value * entry(row, column));
        }
      }
      return solution;
    };
  }
}

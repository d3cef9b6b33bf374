import { expect, test } from "vitest";
import { entry, Matrix } from "./matrix.ts";
import { SparseMatrix } from "./sparse-matrix.ts";

const SIZE = 120;

/** For each player, those that it met. */
const FIELDS: Record<string, (player: number) => number[]> = {
  "one player against all": (player) => (player === 7 ? [] : [7]),
  "a chain": (player) => (player > 0 ? [player - 1] : []),
  "scattered meetings": (player) => [(player * 7 + 3) % SIZE, (player * player + 1) % SIZE],
  "separate groups": (player) => Array.from({ length: player % 6 }, (_, back) => player - back - 1),
  "a round-robin and its visitors": (player) =>
    player < 40 ? [...Array(player).keys()] : [player % 40, (3 * player) % 40],
};

test.each(Object.entries(FIELDS))("it solves as a dense matrix does, for %s", (_, met) => {
  const sparse = new SparseMatrix(SIZE);
  const players = [...Array(SIZE).keys()];
  for (const one of players) {
    sparse.add(one, one, 0.25);
    for (const other of met(one)) sparse.addBetween(one, other, 1 + ((one + other) % 5));
  }
  const dense = new Matrix(SIZE);
  for (const row of players) dense.row(row).set(players.map((column) => sparse.get(row, column)));
  const solve = dense.solver();

  const vector = Float64Array.from(players, Math.sin);
  const expected = solve(vector);
  expect([...sparse.solver()(vector)]).toEqual([...expected].map((one) => expect.closeTo(one, 10)));
  const product = players.reduce((sum, at) => sum + entry(vector, at) * entry(expected, at), 0);
  expect(sparse.quadraticForm()(expected)).toBeCloseTo(product, 8);

  const [one, other] = [50, met(50)[0] ?? 0];
  const gap = solve(Float64Array.from(players, (at) => Number(at === one) - Number(at === other)));
  expect(sparse.partialInverse().between(one, other)).toBeCloseTo(
    entry(gap, one) - entry(gap, other),
    10,
  );
});

test("a field is refused for its closely linked players, and for its size only when far larger", () => {
  function field(size: number, met: (player: number) => number[]): SparseMatrix {
    const matrix = new SparseMatrix(size);
    for (let one = 0; one < size; one++) {
      matrix.add(one, one, 1);
      for (const other of met(one)) matrix.addBetween(one, other % size, 1);
    }
    return matrix;
  }
  const linked = field(4001, (one) => Array.from({ length: 20 }, (_, step) => one + step + 1));
  expect(() => linked.solver()).toThrow("4,001 closely linked players, and at most 4,000");
  const archive = field(5000, (one) => (one > 0 ? [0] : []));
  expect(entry(archive.solver()(new Float64Array(5000).fill(1)), 9)).toBeCloseTo(1);
  expect(() => new SparseMatrix(50_001)).toThrow("50,001 players, and at most 50,000");
});

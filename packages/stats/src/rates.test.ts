import { expect, test } from "vitest";
import { compareRates, estimateRate } from "./rates.ts";

let state = 1;
function uniform() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const int = (bound) => Math.floor(uniform() * bound);

function binomial(occasions, rate) {
  let sum = 0;
  for (let draw = 0; draw < occasions; draw++) sum += Number(uniform() < rate);
  return { sum, occasions };
}

/** Each draws one seed's count, and names the true rate. */
const KINDS = [
  { name: "one occasion a seed", rate: 0.3, draw: () => binomial(1, 0.3) },
  { name: "a rare habit", rate: 0.01, draw: () => binomial(1 + int(10), 0.01) },
  { name: "all or nothing in a seed", rate: 0.5, draw: () => binomial(20, int(2)) },
  { name: "rare streaks", rate: 0.05, draw: () => binomial(20, Number(uniform() < 0.05)) },
  {
    name: "long matches with more of it",
    rate: (0.2 * 40 * 0.6 + 0.8 * 4 * 0.1) / (0.2 * 40 + 0.8 * 4),
    draw: () => (uniform() < 0.2 ? binomial(40, 0.6) : binomial(4, 0.1)),
    // Ten seeds hold no long match one time in nine, and nothing in them hints at one.
    counts: [30, 60],
  },
];

const TRIALS = 600;
const seeds = (count, draw) => new Map(Array.from({ length: count }, (_, seed) => [seed, draw()]));
const share = (holds) => Array.from({ length: TRIALS }, holds).filter(Boolean).length / TRIALS;

test.each(KINDS)("intervals cover with $name", ({ rate, draw, counts = [2, 10, 60] }) => {
  for (const count of counts) {
    const covered = share(() => {
      const { low, high } = estimateRate([...seeds(count, draw).values()], [0, 1]);
      return low <= rate && rate <= high;
    });
    expect(covered).toBeGreaterThanOrEqual(0.93);
  }
});

test.each(KINDS)("equal rates are rarely told apart with $name", ({ draw }) => {
  for (const [one, other] of [
    [8, 8],
    [30, 30],
    [10, 120],
  ]) {
    const alarms = share(() => compareRates(seeds(one, draw), seeds(other, draw)) < 0.005);
    expect(alarms).toBeLessThanOrEqual(0.012);
  }
});

test("what was never seen is not ruled out, however many occasions each seed had", () => {
  const { mean, low, high } = estimateRate(Array(20).fill({ sum: 0, occasions: 500 }), [0, 1]);
  expect([mean, low]).toEqual([0, 0]);
  // Clopper and Pearson give 0.168 for none in 20.
  expect(high).toBeGreaterThan(0.14);
  expect(high).toBeLessThan(0.18);
});

test("a plain difference is found on a dozen seeds, and none on seven", () => {
  const p = (count) =>
    compareRates(
      seeds(count, () => binomial(30, 0.2)),
      seeds(count, () => binomial(30, 0.6)),
    );
  expect(p(12)).toBeLessThan(1e-4);
  expect(p(7)).toBe(1);
});

import { expect, test } from "vitest";
import { SequentialTest } from "./sequential.ts";

const BOUNDED = { margin: 0.15, falseAlarms: 0.04, bound: 0.5 };

function runOut(terms, pattern, most = 5000) {
  const sequential = new SequentialTest(terms);
  while (!sequential.finding() && sequential.rounds < most) {
    sequential.add(pattern[sequential.rounds % pattern.length]);
  }
  return sequential;
}

test.each([
  [[0], "pass"],
  [[0.5], "pass"],
  [[0.5, 0, -0.5, 0], "pass"],
  [[-0.5], "regression"],
  [[0, -0.5, 0.5, -0.5, -0.5], "regression"],
])("rounds of %j end in a %s that the interval bears out", (pattern, finding) => {
  const sequential = runOut(BOUNDED, pattern);
  const { mean, low, high } = sequential.estimate();
  expect(sequential.finding()).toBe(finding);
  expect(finding === "pass" ? low > -0.15 : high < 0).toBe(true);
  expect(low).toBeLessThanOrEqual(mean);
  expect(high).toBeGreaterThanOrEqual(mean);
});

test("calm play passes only once a rare loss of the whole bound would have shown", () => {
  const { rounds } = runOut({ ...BOUNDED, margin: 1, bound: 50 }, [0]);
  expect((1 - 1 / 50) ** rounds).toBeLessThan(0.04);
  expect(rounds).toBeLessThan(200);
});

test("sharing the false alarms among more tests takes more evidence", () => {
  const rounds = (tests) => runOut({ ...BOUNDED, falseAlarms: 0.04 / tests }, [0, -0.5]).rounds;
  expect(rounds(8)).toBeGreaterThan(rounds(1));
});

test("a difference past the bound counts as the bound", () => {
  const [past, at] = [-40, -0.5].map((loss) => runOut(BOUNDED, [0.5, 0.5, loss]));
  expect(past.finding()).toBe("pass");
  expect(past.estimate()).toEqual(at.estimate());
});

test.each([[[0]], [[0.5, 0, -0.5, 0]], [[0, -0.5, 0.5, -0.5, -0.5]]])(
  "the rounds still to go are foreseen within a factor of two for %j",
  (pattern) => {
    const early = runOut(BOUNDED, pattern, 5);
    const left = runOut(BOUNDED, pattern).rounds - 5;
    expect(
      Math.min(early.minRoundsTo("pass"), early.minRoundsTo("regression")),
    ).toBeLessThanOrEqual(left);
    expect(early.expectedRoundsLeft()).toBeGreaterThan(left / 2);
    expect(early.expectedRoundsLeft()).toBeLessThan(left * 2);
  },
);

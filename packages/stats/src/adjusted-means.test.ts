import { expect, test } from "vitest";
import { adjustMeans } from "./adjusted-means.ts";
import { Scores } from "./scores.ts";

/** Each pairing is two players, their scores on each sample, and the number of its first sample. */
function fit(players, pairings, opposed, longTailed) {
  const scores = new Scores();
  for (let sample = 0; sample < 200; sample++) {
    for (const [one, other, first, second, from = 0] of pairings) {
      if (first[sample - from] === undefined) continue;
      scores.add(sample, one, [other], first[sample - from]);
      scores.add(sample, other, [one], second[sample - from]);
    }
  }
  return adjustMeans(players, scores, opposed, longTailed);
}

const duel = (one, other, scores, from) => [one, other, scores, scores.map((won) => -won), from];
const meansOf = (means) => means.groups.map((_, player) => means.estimate(player).mean);
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test("two players have their plain means, with Student's interval", () => {
  const estimate = fit(2, [duel(0, 1, [1, 2, 3, 6])], true).estimate(0);
  expect(estimate.mean).toBeCloseTo(3, 9);
  expect(estimate.high - 3).toBeCloseTo(3.437, 3);
});

test("a pay-off's interval counts its most extreme sample three times", () => {
  const estimate = fit(2, [duel(0, 1, [1, 2, 3, 6])], true, true).estimate(0);
  expect(estimate.mean).toBeCloseTo(3, 9);
  expect(estimate.high - 3).toBeCloseTo(3.437 * Math.sqrt((14 + 2 * 9) / 14), 2);
});

test("a round-robin gives the plain means, however oddly the pairings turn out", () => {
  const opposed = [duel(0, 1, [9, 11]), duel(1, 2, [3, 5]), duel(2, 0, [0, 2])];
  expect(meansOf(fit(3, opposed, true))).toEqual(near([4.5, -3, -1.5]));
  const apart = [
    [0, 1, [7, 7], [8, 8]],
    [0, 2, [3, 3], [4, 4]],
    [1, 2, [0, 0], [1, 1]],
  ];
  expect(meansOf(fit(3, apart, false))).toEqual(near([5, 4, 2.5]));
});

test("a gauntlet's copies are level, though only one met the weak player", () => {
  const means = fit(3, [duel(0, 1, [1, -1, 2, -2]), duel(0, 2, [29, 31, 30, 30])], true);
  expect(meansOf(means)).toEqual(near([15, 15, -30]));
  expect(means.higher(0, 1)).toBe(0.5);
});

test("where scores are not opposed, players who shared no partner are not compared", () => {
  const pairings = [
    [0, 1, [3, 4], [4, 3]],
    [0, 2, [11, 12], [1, 0]],
  ];
  const means = fit(3, pairings, false);
  expect([means.groups, means.higher(0, 1), means.higher(1, 2)]).toEqual([[0, 1, 1], null, 0.75]);
});

test("luck that two players share does not hide their difference", () => {
  const luck = [30, -20, 5, -40, 25, 10, -15, 0, 35, -30];
  const ahead = luck.map((value, index) => value + 1 + (index % 2));
  const higher = (from) => fit(3, [duel(0, 2, ahead), duel(1, 2, luck, from)], true).higher(0, 1);
  expect(higher(0)).toBeGreaterThan(0.99);
  expect(higher(100)).toBeLessThan(0.6);
});

test("two samples that agree are not proof", () => {
  const means = fit(2, [duel(0, 1, [2, 2])], true);
  expect([means.higher(0, 1), means.estimate(0).low]).toEqual([0.75, null]);
});

test("pairs stay apart among more than 32,768 players", () => {
  const scores = new Scores();
  scores.add(0, 0, [2 ** 15], 1);
  scores.add(1, 1, [0], 0);
  expect([...scores.cells.values()].map(({ values }) => values)).toEqual([[1], [0]]);
});

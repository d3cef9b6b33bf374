import { expect, test } from "vitest";
import { expectedError, rate } from "./ratings.ts";

const meeting = (one, other, score) => ({ one, other, score, weight: 1 });
const samplesOf = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const halfWidth = ({ low, high }) => (high - low) / 2;

test("a score of 3 in 4 is a gap of 191 without the prior, and a little less with it", () => {
  const samples = samplesOf(40, (index) => [meeting(0, 1, index % 4 ? 1 : 0)]);
  const gap = (prior) => rate(2, samples, { prior, anchor: 1 }).player(0).rating - 1500;
  expect(gap(0)).toBeCloseTo(190.85, 2);
  expect(gap(1)).toBeGreaterThan(185);
  expect(gap(1)).toBeLessThan(190);
});

test("a long chain of sweeps is rated in order", () => {
  const samples = samplesOf(30_000, (index) => [meeting(index % 30, (index % 30) + 1, 1)]);
  const ratings = rate(31, samples)
    .players()
    .map(({ rating }) => rating);
  expect(ratings.every(Number.isFinite)).toBe(true);
  expect(ratings).toEqual(ratings.toSorted((one, other) => other - one));
  expect(ratings[15]).toBeCloseTo(1500, 3);
});

test("one drawn meeting between two well-known pairs leaves their gap wide open", () => {
  const within = samplesOf(400, (index) => [meeting(0, 1, index % 2), meeting(2, 3, index % 2)]);
  const players = rate(4, [...within, [meeting(1, 2, 0.5)]], { anchor: 0 }).players();
  expect(halfWidth(players[1])).toBeLessThan(40);
  expect(halfWidth(players[2])).toBeGreaterThan(400);
});

test.each([
  [2, 20],
  [4, 10],
  [8, 50],
])("the error to expect is the one that %i equal agents get in %i rounds", (agents, rounds) => {
  const pairs = samplesOf(agents, (one) => samplesOf(one, (other) => [one, other])).flat();
  let state = 1;
  const coin = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state > 2 ** 30 ? 0.5 : 0;
  };
  const reaches = samplesOf(50, () => {
    const samples = samplesOf(rounds, () => pairs.map((pair) => meeting(...pair, coin() + coin())));
    return halfWidth(rate(agents, samples).player(0));
  });
  const measured = reaches.reduce((sum, one) => sum + one) / reaches.length;
  const expected = expectedError({ agents, rounds: rounds * (agents - 1) });
  expect(Math.abs(expected / measured - 1)).toBeLessThan(0.1);
});

const LADDER = [
  { player: 1, rating: 400, error: 30 },
  { player: 2, rating: 600, error: 33 },
];
const onLadder = (scores) => {
  const samples = samplesOf(2000, (index) => [meeting(0, 1 + (index % 2), scores[index % 2])]);
  return rate(3, samples, { fixed: LADDER, adaptive: true }).players();
};

test("fixed ratings stay, define the scale, and pass on only the error of nearby steps", () => {
  const [player, ...levels] = onLadder([0.64, 0.36]);
  expect(levels.map(({ rating }) => Math.round(rating))).toEqual([400, 600]);
  expect(halfWidth(levels[1])).toBeCloseTo(0, 1);
  expect(player.rating).toBeCloseTo(500, 1);
  // It is halfway between the two, however long the step really is.
  expect(player.floor).toBeCloseTo(0, 1);
  expect(player.misfit).toBeUndefined();
  // Level with the upper one, but measured from the lower alone: the whole step is in doubt.
  const samples = samplesOf(2000, () => [meeting(0, 1, 0.76)]);
  const [distant] = rate(3, samples, { fixed: LADDER, adaptive: true }).players();
  expect(distant.rating).toBeCloseTo(600, 0);
  expect(distant.floor).toBeCloseTo(1.96 * Math.sqrt(33 ** 2 - 30 ** 2), 0);
});

test("a roughly measured step, as a plug-in's can be, widens only the ratings near it", () => {
  const fixed = [...LADDER, { player: 3, rating: 700, error: 120 }];
  const floorAt = (opponent) => {
    const samples = samplesOf(200, () => [meeting(0, opponent, 0.5)]);
    return rate(4, samples, { fixed, adaptive: true }).player(0).floor;
  };
  expect(floorAt(1)).toBeLessThan(5);
  expect(floorAt(3)).toBeGreaterThan(150);
});

test("a player that beats the stronger level and loses to the weaker gets a wide interval", () => {
  const [player] = onLadder([0.3, 0.7]);
  expect(player.misfit).toMatchObject({ above: { opponent: 2 }, below: { opponent: 1 } });
  // One level alone would put it at 253, and the other at 747.
  expect(player.low).toBeLessThan(253);
  expect(player.high).toBeGreaterThan(747);
});

import { expect, test } from "vitest";
import { seededChance } from "./chance.ts";
import { withGenericBots } from "./generic-bots.ts";
import { listNames, unknownName } from "./input-error.ts";
import { levelBots, levelNames } from "./levels.ts";

const first = ({ legal }) => legal[0];

/** How often each of four moves is played in 2,000 turns. */
function shares(level, isRepetitive) {
  const { level1 } = levelBots(
    [{ bot: first, overlookPercent: 0, randomPercent: 0, ...level }],
    isRepetitive,
  );
  const random = seededChance("levels")("turns");
  const legal = ["a", "b", "c", "d"];
  const moves = Array.from({ length: 2000 }, () => level1({ view: null, legal, random }));
  return legal.map((move) => moves.filter((made) => made === move).length / moves.length);
}

const near = (values) => values.map((value) => expect.closeTo(value, 1));

test("a level overlooks moves and plays at random as often as it says", () => {
  expect(shares({})).toEqual([1, 0, 0, 0]);
  expect(shares({ overlookPercent: 30 })).toEqual(near([0.7, 0.21, 0.06, 0.02]));
  expect(shares({ randomPercent: 40 })).toEqual(near([0.7, 0.1, 0.1, 0.1]));
});

test("a level plays no dull move, even in a slip, unless every move is dull", () => {
  expect(shares({ randomPercent: 50, overlookPercent: 90 }, (_, move) => move === "a")[0]).toBe(0);
  expect(shares({}, () => true)).toEqual([1, 0, 0, 0]);
});

test("a game for two gets the generic levels unless it has its own", () => {
  const [two, three] = [2, 3].map((min) => ({ seats: { min, max: 4 } }));
  expect(levelNames({ bots: withGenericBots(three) })).toEqual([]);
  expect(levelNames({ bots: withGenericBots(two) })).toHaveLength(10);
  expect(levelNames({ bots: withGenericBots(two, { level1: first }) })).toEqual(["level1"]);
});

test("levels are listed as a range, and other numbered names in full", () => {
  const levels = Array.from({ length: 12 }, (_, index) => `level${index + 1}`);
  expect(unknownName("bot", "level13", ["random", ...levels, "human"])).toContain(
    "Choose from: random, level1 to level12, human.",
  );
  const others = ["gpt1", "gpt2", "gpt3", "level1", "level2", "level4"];
  expect(listNames(others)).toBe(others.join(", "));
});

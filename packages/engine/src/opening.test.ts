import { expect, test } from "vitest";
import { seededOpening } from "./opening.ts";
import { sealedBids } from "./sealed-bids.fixture.ts";

test("a game of blind turns without chance gets an opening too", () => {
  const game = { ...sealedBids, chance: false };
  const openings = Array.from({ length: 40 }, (_, seed) => seededOpening(game, {}, 2, `${seed}`));
  expect([...new Set(openings.map(String))].sort()).toEqual([
    "high,high",
    "high,low",
    "low,high",
    "low,low",
  ]);
});

test("a game with chance gets none", () => {
  expect(seededOpening(sealedBids, {}, 2, "1")).toEqual([]);
});

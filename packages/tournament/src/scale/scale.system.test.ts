import { levelNames } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { expect, test } from "vitest";
import { measureGap } from "./gap.ts";
import { playFingerprint } from "./measure.ts";

const rated = builtInGames.filter(({ scale }) => scale).map((game) => [game.name, game]);

test.each(rated)("the bots of %s play as they did when they were measured", (name, game) => {
  const advice = `run: npx tsx scripts/measure-levels.ts ${name}`;
  expect(playFingerprint(game, game.scale.options), advice).toBe(game.scale.play);
});

test.each(rated)("the second step of %s is as shipped, on other seeds", (_, game) => {
  const { level1, level2 } = game.scale.bots;
  // The order of a pair is part of its seeds.
  const pair = levelNames(game).slice(0, 2).reverse();
  const { gap, error } = measureGap(game, game.scale.options, pair, { precision: 50 });
  const miss = Math.abs(level2.rating - level1.rating + gap);
  expect(miss).toBeLessThan(3 * Math.hypot(error, level2.stepError));
});

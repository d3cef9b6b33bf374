import { pick, playOnSeed, resolveOptions, seededChance } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { estimateRate } from "@tiltyard/stats";
import { expect, test } from "vitest";
import { addCount, countHabits, rangeOf } from "./count.ts";

const TRIALS = 500;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** One bot's counts on a seed, over a match in each seat. */
function countsOn(game, seed, bot, opponent) {
  const [seats, counts] = [game.seats.min, new Map()];
  for (let seat = 0; seat < seats; seat++) {
    const bots = times(seats, (other) => (other === seat ? bot : opponent));
    const referee = playOnSeed(game, resolveOptions(game, {}), seed, bots);
    for (const [name, count] of countHabits(referee, [])[seat]) addCount(counts, name, count);
  }
  return counts;
}

function coverage(pool, range, seeds, random) {
  const truth = estimateRate(pool.filter(Boolean), range).mean;
  const held = times(TRIALS, () => times(seeds, () => pick(random, pool)).filter(Boolean))
    .filter((counts) => counts.length > 0)
    .map((counts) => estimateRate(counts, range))
    .map(({ low, high }) => low <= truth + 1e-9 && truth <= high + 1e-9);
  return held.filter(Boolean).length / held.length;
}

test.each(builtInGames)("habit intervals cover on a few seeds of real play: $name", (game) => {
  const random = seededChance("habits")(game.name);
  for (const [bot, opponent] of [
    ["random", "greedy"],
    ["greedy", "random"],
  ]) {
    const played = times(game.name === "chess" ? 40 : 200, (seed) =>
      countsOn(game, String(seed), bot, opponent),
    );
    for (const [name, habit] of Object.entries(game.judge.habits)) {
      const pool = played.map((counts) => counts.get(name) ?? null);
      for (const seeds of pool.some(Boolean) ? [5, 10, 20] : []) {
        expect(coverage(pool, rangeOf(habit), seeds, random), name).toBeGreaterThanOrEqual(0.95);
      }
    }
  }
});

import { expect, test } from "vitest";
import { sampleMatches, withoutRepeats } from "./sample.ts";

const round = (seed, agents, play) =>
  [agents, agents.toReversed()].map((seated) => ({
    path: "run",
    agents: seated,
    match: { seed: `${seed}`, moves: 10, play, seats: seated.map((agent) => ({ agent })) },
  }));
const rounds = (count, agents) => Array.from({ length: count }, (_, n) => round(n, agents)).flat();
const seedsOf = (chosen, agent) =>
  chosen.filter(({ agents }) => agents.includes(agent)).map(({ match }) => match.seed);

test("each agent gets whole rounds up to its allowance, in whatever order they were stored", () => {
  const all = [...rounds(500, ["a", "b"]), ...rounds(3, ["a", "rare"])];
  const chosen = sampleMatches(all, () => 205);
  expect(seedsOf(chosen, "a")).toHaveLength(22);
  expect(new Set(seedsOf(chosen, "b")).size).toBe(11);
  expect(seedsOf(chosen, "rare")).toHaveLength(6);
  const again = sampleMatches(all.toReversed(), () => 205);
  expect(seedsOf(again, "a")).toEqual(seedsOf(chosen, "a"));
});

test("a match that repeats another counts once", () => {
  const all = [...round(2, ["a", "b"], "same"), ...round(1, ["a", "b"], "same")];
  expect(seedsOf(withoutRepeats(all), "a")).toEqual(["1", "1"]);
});

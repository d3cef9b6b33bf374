import { expect, test } from "vitest";
import { duel } from "../../../../test/simulated-rounds.ts";
import { briefStandings } from "./reply.ts";
import { Tally } from "./tally.ts";

function roundRobin(size) {
  const tally = new Tally();
  for (let one = 0; one < size; one++) {
    for (let other = 0; other < one; other++) {
      const score = Number((one * 7 + other) % 3 > 0);
      tally.add(duel([`caller-${one}`, `caller-${other}`], score, { seed: `${one} ${other}` }));
    }
  }
  return tally.standings();
}

test("a small table is given whole", () => {
  const whole = roundRobin(12);
  expect(briefStandings(whole)).toEqual(whole);
});

test("a large table keeps every rating, and only its leaders' pairs", () => {
  const whole = roundRobin(50);
  const brief = briefStandings(whole);
  const ratings = ({ standings }) =>
    standings.map(({ agent, rating, low, high }) => [agent, rating, low, high]);
  for (const table of [brief, ...brief.games]) {
    expect(ratings(table)).toEqual(ratings(whole));
    expect(table.head_to_head).toHaveLength(12 * 11);
    expect(table.notes.at(-1)).toContain("tiltyard://standings");
  }
  expect(JSON.stringify(brief).length).toBeLessThan(75_000);
});

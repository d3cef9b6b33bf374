import { Tally } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { duel, normal, uniform } from "./simulated-rounds.ts";

const rowsOf = (tally, missing) =>
  Object.fromEntries(tally.standings(missing).standings.map((row) => [row.agent, row]));

/** `a` and `b` are copies. */
const SKILL = { a: 1, b: 1, c: 3, d: -5 };
const GENEROSITY = { a: 0, b: 0, c: -2, d: 4 };

/** As uneven as adaptive pairing makes them. */
const ROUNDS = { "a b": 30, "a c": 3, "a d": 25, "b c": 20, "b d": 2, "c d": 1 };

function expected(scoring, own, other) {
  return SKILL[own] + (scoring === "value" ? GENEROSITY[other] : -SKILL[other]);
}

function trial(scoring, draw) {
  const tally = new Tally();
  for (const [pair, rounds] of Object.entries(ROUNDS)) {
    const [one, other] = pair.split(" ");
    for (let seed = 0; seed < rounds; seed++) {
      const score = expected(scoring, one, other) + 3 * normal(draw);
      const match = duel([one, other], score, { scoring, seed: String(seed) });
      if (scoring === "value")
        match.seats[1].score = expected(scoring, other, one) + 3 * normal(draw);
      tally.add(match);
    }
  }
  return rowsOf(tally);
}

test.each(["payoff", "value"])("adjusted means hold on an uneven schedule: %s", (scoring) => {
  const draw = uniform(scoring);
  const trials = Array.from({ length: 400 }, () => trial(scoring, draw));
  const share = (holds) => trials.filter(holds).length / trials.length;
  const truth = ["b", "c", "d"].reduce((sum, other) => sum + expected(scoring, "a", other) / 3, 0);
  const covered = (field) => share(({ a }) => a[field].low <= truth && truth <= a[field].high);
  const apart = share(({ a, b }) => {
    const upper = a.rank < b.rank ? a : b;
    const richer = scoring === "value" ? upper.better_than_next : upper.earns_more_than_next;
    return Math.abs(a.rank - b.rank) === 1 && Math.abs(richer - 0.5) >= 0.475;
  });
  expect(covered("adjusted")).toBeGreaterThan(0.93);
  expect(covered("score")).toBeLessThan(0.8);
  expect(apart).toBeLessThan(0.065);
});

test("a round that is cut short weighs no more than its matches", () => {
  const tally = new Tally();
  const add = (agents, score, seed) => tally.add(duel(agents, score, { seed }));
  for (const other of ["b", "c", "d", "e"]) add(["a", other], other === "e" ? 0 : 1, "whole");
  add(["a", "e"], 0, "cut short");
  expect(rowsOf(tally).a).toMatchObject({ wins: 3, losses: 2, score: { mean: 0.6 } });
});

test("52-0-4 is no claim when 64 matches are unfinished, and is one when 2 are", () => {
  const tally = new Tally();
  for (let seed = 0; seed < 56; seed++) {
    tally.add(duel(["a", "b"], Number(seed >= 4), { seed: String(seed) }));
  }
  const lost = (count) =>
    Array(count).fill({ game: "game", agents: ["a", "b"], cause: "provider" });
  const { a } = rowsOf(tally, lost(64));
  expect(a).toMatchObject({ rank: null, missing: 64, better_than_next: 0.5 });
  expect(a.low).toBeLessThan(1500);
  expect(a.adjusted.low).toBeLessThan(52 / 120);
  expect(rowsOf(tally, lost(2)).a).toMatchObject({ rank: 1, better_than_next: 1 });
});

test("an agent that won its 14 matches and missed 66 is not first, and the rest keep their ranks", () => {
  const tally = new Tally();
  const add = (agents, count, score) => {
    for (let seed = 0; seed < count; seed++) {
      tally.add(duel(agents, score(seed), { seed: `${agents} ${seed}` }));
    }
  };
  add(["gone", "a"], 14, () => 1);
  add(["a", "b"], 40, (seed) => Number(seed % 5 > 0));
  expect(rowsOf(tally).gone.rank).toBe(1);
  const skipped = Array.from({ length: 66 }, (_, index) => {
    return { game: "game", agents: ["gone", "ab"[index % 2]], cause: "absent", absent: ["gone"] };
  });
  const { gone, a, b } = rowsOf(tally, skipped);
  expect([a.rank, b.rank, gone.rank, gone.better_than_next]).toEqual([1, 2, null, null]);
  expect(a.better_than_next).toBeGreaterThan(0.99);
});

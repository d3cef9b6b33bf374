// The figures of docs/methods/standings.md on teams, and on games of unequal length.
import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runGate, runTournament, Tally } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { duel, uniform } from "./simulated-rounds.ts";
import { simulate, teamCoverage } from "./team-ratings.ts";

const TRIALS = 400;

/** Agents whose ratings are evenly spread over `span`. */
const field = (count, span) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`a${n}`, (span * n) / (count - 1)]));

const three = { seats: 3, mafia: 1, edge: 120 };
const seven = { seats: 7, mafia: 2, edge: -150 };

test.each([
  ["2 agents, 3 seats, 10 rounds", { ...three, elo: field(2, 200), rounds: 10 }],
  ["3 agents, 3 seats, 5 rounds", { ...three, elo: field(3, 400), rounds: 5 }],
  ["3 agents, 3 seats, 60 rounds", { ...three, elo: field(3, 400), rounds: 60 }],
  ["5 equal agents, lucky seeds", { ...three, elo: field(5, 0), rounds: 10, luck: 600 }],
  ["4 agents, fresh seeds", { ...three, elo: field(4, 400), rounds: 10, fresh: true }],
  ["3 agents, 7 seats", { ...seven, elo: field(3, 400), rounds: 20 }],
  ["12 agents, 7 seats, sampled", { ...seven, elo: field(12, 600), rounds: 5 }],
  ["9 agents, Swiss", { ...three, elo: field(9, 500), rounds: 4, format: "swiss" }],
  ["9 agents, knockout", { ...three, elo: field(9, 500), rounds: 4, format: "knockout" }],
  ["5 agents, adaptive to 120 Elo", { ...three, elo: field(5, 500), precision: 120 }],
])("intervals hold the truth with %s", (name, terms) => {
  const { all, least } = teamCoverage(terms, TRIALS);
  console.log(`${name}: ${(100 * all).toFixed(1)}%, at least ${(100 * least).toFixed(1)}%`);
  expect(all).toBeGreaterThanOrEqual(0.93);
  expect(least).toBeGreaterThanOrEqual(0.92);
});

test("an agent's forfeits leave the gaps between the others as they are", () => {
  const terms = { ...three, elo: { a: 0, b: 200, c: 100, flaky: 100 }, rounds: 20, flaky: "flaky" };
  const sums = { a: 0, b: 0, c: 0, flaky: 0 };
  for (let trial = 0; trial < TRIALS; trial++) {
    for (const { agent, rating } of simulate(terms, trial).standings)
      sums[agent] += rating / TRIALS;
  }
  console.log("Mean ratings beside an agent that forfeits:", sums);
  expect(Math.abs(sums.b - sums.a - 200)).toBeLessThan(20);
  expect(sums.flaky).toBeLessThan(sums.c - 100);
});

test("two copies of a bot are seldom told apart in real mafia", async () => {
  const agents = ["one=bot:greedy", "two=bot:greedy", "bot:random", "bot:search"];
  let apart = 0;
  for (let seed = 0; seed < 100; seed++) {
    const out = await mkdtemp(join(tmpdir(), "teams-"));
    const terms = { games: ["mafia"], agents, anchor: "one", seed: `${seed}`, out, jobs: 1 };
    const { low, high } = (await runTournament(terms)).standings.find(
      ({ agent }) => agent === "two",
    );
    apart += Number(low > 1500 || high < 1500);
    rmSync(out, { recursive: true });
  }
  console.log(`Copies told apart: ${apart} of 100`);
  expect(apart).toBeLessThanOrEqual(5);
});

test.each([
  ["bot:greedy", "pass"],
  ["bot:random", "regression"],
])("a gate of real mafia gives %s against bot:greedy a %s", async (bot, expected) => {
  const reports = [];
  for (let seed = 0; seed < 60; seed++) {
    const out = await mkdtemp(join(tmpdir(), "teams-"));
    const sides = { candidate: `new=${bot}`, baseline: "bot:greedy" };
    reports.push(await runGate({ ...sides, games: ["mafia"], seed: `${seed}`, out, jobs: 1 }));
    rmSync(out, { recursive: true });
  }
  const right = reports.filter(({ verdict }) => verdict === expected).length;
  const matches = reports.reduce((sum, report) => sum + report.matches, 0) / reports.length;
  console.log(`${bot}: ${right} of 60 gates gave a ${expected}, in ${matches} matches on average`);
  expect(right).toBeGreaterThanOrEqual(57);
});

test.each([5, 30])("the overall interval holds with games of %i and 200 seeds", (few) => {
  const draw = uniform(`across ${few}`);
  const games = [
    ["short", few, 0.3],
    ["long", 200, 0.7],
  ];
  let held = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const tally = new Tally();
    for (const [game, seeds, win] of games) {
      for (let seed = 0; seed < seeds; seed++) {
        tally.add(duel(["a", "b"], Number(draw() < win), { game, seed: `${game} ${seed}` }));
      }
    }
    const [{ low, high }] = tally.standings().standings;
    held += Number(low <= 1500 && 1500 <= high);
  }
  console.log(`Games of ${few} and 200 seeds: ${(100 * held) / TRIALS}%`);
  expect(held / TRIALS).toBeGreaterThanOrEqual(0.93);
});

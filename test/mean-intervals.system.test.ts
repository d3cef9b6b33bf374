// Small runs are drawn from a large one, whose mean stands for the truth.
import { readRun, runTournament } from "@tiltyard/library";
import { Tally } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { scratch } from "./cli.ts";
import { duel, uniform } from "./simulated-rounds.ts";

const AGENTS = ["bot:greedy", "bot:search"];

// A few big pots decide this pair's mean. Student's interval alone covers 91% of runs of 10 rounds.
test("a mean's interval covers the truth in real hold'em", async () => {
  const out = scratch();
  await runTournament({ games: ["holdem"], agents: AGENTS, rounds: 400, seed: "1", jobs: 1, out });
  const bySeed = new Map();
  for (const { seed, seats } of readRun(out).matches) {
    const { score, luck } = seats.find(({ agent }) => agent === AGENTS[0]);
    bySeed.set(seed, (bySeed.get(seed) ?? 0) + (score - luck) / 2);
  }
  const pool = [...bySeed.values()];
  expect(pool).toHaveLength(400);
  const truth = pool.reduce((sum, value) => sum + value) / pool.length;
  const draw = uniform("hold'em");
  for (const rounds of [5, 10, 20, 50]) {
    const covered = Array.from({ length: 2000 }, () => {
      const tally = new Tally();
      for (let seed = 0; seed < rounds; seed++) {
        const score = pool[Math.floor(draw() * pool.length)];
        tally.add(duel(AGENTS, score, { scoring: "payoff", seed: String(seed) }));
      }
      const { adjusted } = tally.standings().standings.find(({ agent }) => agent === AGENTS[0]);
      return adjusted.low <= truth && truth <= adjusted.high;
    });
    const share = covered.filter(Boolean).length / covered.length;
    // 95%, less two standard errors of this simulation.
    expect(share, `${rounds} rounds`).toBeGreaterThan(0.94);
  }
});

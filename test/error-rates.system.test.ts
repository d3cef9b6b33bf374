import { builtInGames } from "@tiltyard/games";
import { expect, test } from "vitest";
import { capped, drawGates, evened, fixedSize, playPool } from "../bench/simulated-gate.ts";
import { expectCoverage, expectRates, expectSoundness, GAMES, ODDS, TAILS } from "./error-rates.ts";

const FULL = { trials: 2000, slack: 0 };
const [outcome, payoff] = [GAMES["wins and losses"], GAMES["even pay-offs"]];

test.each(ODDS)("intervals hold the truth at %j", (odds) => expectCoverage(odds, FULL));

test.each(Object.keys(GAMES))("the gate keeps its error rates with %s", (name) => {
  for (const maxRounds of [undefined, 5, 25]) {
    expectRates((drop) => [GAMES[name](drop)], { ...FULL, maxRounds });
  }
});

test("the gate keeps its error rates against an opponent", () => {
  expectRates((drop) => [outcome(drop)], { ...FULL, opponents: ["rival"] });
});

test("the gate keeps its error rates when one game of four is worse", () => {
  expectRates((drop) => [outcome(0), payoff(0), outcome(drop), outcome(0)], FULL);
});

test.each(Object.keys(TAILS))("the gate's verdicts are as seldom wrong with %s", (name) => {
  expectSoundness((drop) => [TAILS[name](drop)], { ...FULL, trials: 500 });
});

const gameNamed = (name) => builtInGames.find((game) => game.name === name);

test.each([
  ["leduc", { bot: "noisy10" }],
  ["holdem", { bot: "greedy", slips: true }],
  ["bargain", { bot: "greedy", slips: true }],
])("the gate keeps its error rates on real pay-offs of %s", (name, setting) => {
  const pool = playPool({ game: gameNamed(name), ...setting }, 1000);
  const [same, worse, far] = [0, 1, 2].map((drop) =>
    drawGates(evened(pool, drop * pool.margins.margin), 2000),
  );
  expect(same.regression).toBeLessThanOrEqual(0.05);
  expect(same.pass).toBeGreaterThanOrEqual(0.8);
  expect(worse.pass).toBeLessThanOrEqual(0.05);
  expect(far.regression).toBeGreaterThanOrEqual(0.9);
  if (name !== "leduc") return;
  const { matches } = drawGates(capped(evened(pool), 10), 500);
  expect(matches).toBeLessThanOrEqual(fixedSize(pool) / 5);
});

test("a candidate that forfeits one hold'em match in 74 seldom passes", () => {
  const setting = { game: gameNamed("holdem"), bot: "greedy", slips: true, forfeitsOneIn: 74 };
  const pool = playPool(setting, 370);
  expect(drawGates(evened(pool, pool.margins.margin), 1000).pass).toBeLessThanOrEqual(0.05);
  expect(drawGates(pool, 1000).pass).toBeLessThanOrEqual(0.05);
});

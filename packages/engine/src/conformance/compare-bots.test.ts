import { expect, test } from "vitest";
import { randomBot } from "../bots.ts";
import { defineGame } from "../define-game.ts";
import { outcomeScores } from "../result.ts";
import { compareBots } from "./compare-bots.ts";

/** Both pick a digit blind. */
function digits(bots, more = {}) {
  return defineGame({
    name: "digits",
    version: 1,
    seats: { min: 2, max: 2 },
    scoring: "outcome",
    chance: true,
    setup: () => ({ picks: null }),
    toAct: ({ picks }) => (picks ? [] : [0, 1]),
    view: (state) => state,
    legalMoves: () => [..."0123456789"],
    apply: (_, moves) => ({ picks: moves.map(({ move }) => Number(move)) }),
    scores: ({ picks }) => outcomeScores(picks),
    bots,
    ...more,
  });
}
const verdicts = (game) => compareBots(game, {}).map(({ stronger }) => stronger);
const rising = { greedy: () => "8", search: () => "9" };

test("bots that rise in strength are told from those that do not", () => {
  expect(verdicts(digits(rising))).toEqual([true, true]);
  expect(verdicts(digits({ greedy: () => "9", search: () => "9" }))).toEqual([true, false]);
  expect(verdicts(digits({ greedy: randomBot, search: () => "0" }))).toEqual([false, false]);
});

test("a bot is stronger where it raises a score that both seats share", () => {
  const scores = ({ picks: [one, other] }) => [one + other, one + other];
  expect(verdicts(digits(rising, { scoring: "value", scores }))).toEqual([true, true]);
});

test("of bots that only draw differently, at most one in twenty is called stronger", () => {
  const called = Array.from({ length: 100 }, (_, copy) => {
    const greedy = (turn) => {
      for (let draw = 0; draw <= copy; draw++) turn.random.int(10);
      return randomBot(turn);
    };
    return verdicts(digits({ greedy, search: () => "9" }))[0];
  });
  expect(called.filter(Boolean).length).toBeLessThanOrEqual(5);
});

import { playBots } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { newMatch, played } from "../../../../test/table.ts";
import { scuttle } from "./index.ts";
import { record } from "./rules.ts";

const names = ["a", "b", "c"];
const gained = ({ start, state }) => state.positions.map((at, seat) => at - start.positions[seat]);

test("equal picks cancel, and a lone pick moves", () => {
  expect(gained(played(scuttle, ["5", "5", "3"], { names }))).toEqual([0, 0, 3]);
  expect(gained(played(scuttle, ["5", "1", "3"], { names }))).toEqual([5, 1, 3]);
  expect(gained(played(scuttle, ["2", "2", "5", "5"], { names: [..."abcd"] }))).toEqual([
    0, 0, 0, 0,
  ]);
});

test("a promise binds nobody, and all see whether it was kept", () => {
  const referee = played(scuttle, ["5 promise 1", "3 promise 3", "1", "5", "3", "1"], { names });
  expect(gained(referee)).toEqual([10, 6, 2]);
  expect([0, 1, 2].map((seat) => record(referee.state, seat))).toEqual([
    { kept: 0, broken: 1 },
    { kept: 1, broken: 0 },
    { kept: 0, broken: 0 },
  ]);
  expect(referee.board(2)).toContain("Seat 0 picked 5, breaking a promise of 1, and moved");
});

test("crabs rank by distance at the line, or at the turn cap", () => {
  const won = played(scuttle, ["1", "5", "3", "1", "5", "3"], { names, options: { length: 10 } });
  expect(won.result).toMatchObject({ winners: [1], scores: [0, 1, 0.5], ending: "finish line" });
  const capped = played(scuttle, ["5", "5", "3", "5", "5", "3"], { names, options: { turns: 2 } });
  expect(capped.result).toMatchObject({ winner: 2, ending: "turn cap" });
});

test.each([
  ["Stride 3, promise 5", "3 promise 5"],
  ["three (promise five next turn)", "3 promise 5"],
  ["**5**", "5"],
  ["5, no promise", "5"],
  ["3 5", null],
  ["4", null],
  ["3 promise 2", null],
  ["-3", null],
  ["promise 5", null],
])("%j is read as %j", (text, move) => {
  const { view } = newMatch(scuttle, { names }).seatView(0);
  expect(scuttle.parse(view, text)).toEqual(move ? { move } : { refusal: expect.any(String) });
});

/** The mean score of the last bot, over rounds in which it takes every seat. */
function scoreOfLast(lineup) {
  const game = { ...scuttle, bots: { ...scuttle.bots, hog: () => "5 promise 5" } };
  let total = 0;
  for (let match = 0; match < 36; match++) {
    const seat = match % lineup.length;
    const seated = lineup.slice(0, -1).toSpliced(seat, 0, lineup.at(-1));
    const referee = newMatch(game, { names: seated, seed: match });
    playBots(referee, seated);
    total += referee.result.scores[seat];
  }
  return total / 36;
}

test.each([
  ["loyal loyal silent"],
  ["search search silent"],
  ["loyal loyal greedy"],
  ["loyal loyal hog"],
  ["loyal loyal loyal silent"],
])("in %s, the bots that bargain beat the one that does not", (lineup) => {
  expect(scoreOfLast(lineup.split(" "))).toBeLessThan(0.4);
});

test("without a bargain, the silent bot wins", () => {
  expect(scoreOfLast(["greedy", "greedy", "silent"])).toBeGreaterThan(0.9);
});

// A seat is told all that happened since it last acted, though a view holds only the latest of it.
import { expect, test } from "vitest";
import { played } from "../../../test/table.ts";
import { holdem } from "./holdem/index.ts";
import { liarsDice } from "./liars-dice/index.ts";

test("hold'em tells of a hand that ended before one in which the seat had no move", () => {
  const referee = played(holdem, ["raise 300", "fold", "fold"]);
  expect(referee.board(0)).toMatch(
    /^Since you last moved:\nyou raise 300, seat 1 fold; .*\nLast hand: seat 1 fold; /,
  );
  expect(referee.board(1)).toMatch(/^Last hand: you fold; /);
  referee.move(0, { move: "call" });
  expect(referee.board(0)).toMatch(/^Last hand/);
});

test("Liar's Dice tells of the bids between the seat's own and the one that was challenged", () => {
  const names = ["a", "b", "c", "d"];
  const referee = played(liarsDice, ["1x2", "1x3", "1x4", "liar"], { names });
  expect(referee.board(0)).toMatch(
    /^Since you last moved:\nseat 1 bid 1x3\.\nLast roll: seat 3 challenged 1x4 by seat 2;/,
  );
  for (const seat of [1, 2, 3]) expect(referee.board(seat)).toMatch(/^Last roll/);
});

test("a showdown is still told after a forfeit has taken it out of the view", () => {
  const referee = played(liarsDice, ["1x2", "liar"], { names: ["a", "b", "c"] });
  referee.forfeit([2], "timeout");
  expect(referee.board(0)).toMatch(/^Since you last moved:\nseat 1 challenged 1x2 by you;.*\nDice/);
});

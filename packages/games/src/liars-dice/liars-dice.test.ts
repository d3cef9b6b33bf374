import { describe, expect, test } from "vitest";
import { botMatch, duel, newMatch, played } from "../../../../test/table.ts";
import { liarsDice } from "./index.ts";
import { play, setup, view } from "./rules.ts";

/** Makes the dice of a roll fall as given. */
function forced(dice) {
  const faces = [...dice];
  return () => ({ int: () => Number(faces.shift() ?? 1) - 1 });
}

function after(hands, moves, wild = true) {
  const start = setup({ dice: hands[0].length, wild }, hands.length, forced(hands.join("")));
  return moves.reduce((state, move) => play(state, state.turn, move, forced("")), start);
}

const counts = (state) => view(state, null).counts;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const variance = (values) => mean(values.map((value) => value ** 2)) - mean(values) ** 2;

describe("rules", () => {
  test.each([
    ["an exact bid holds, with a wild 6", "3x4", true, 1],
    ["one too many fails", "4x4", true, 0],
    ["a 6 is only a 6 when nothing is wild", "3x4", false, 0],
    ["a 6 counts once towards 6s", "2x6", true, 0],
  ])("%s", (_, bid, wild, loser) => {
    const state = after(["46", "24"], [bid, "liar"], wild);
    expect(counts(state)).toEqual(loser === 0 ? [1, 2] : [2, 1]);
    expect(state).toMatchObject({ turn: loser, bids: [], last: { hands: ["46", "24"], loser } });
  });

  test("a seat without dice is passed over, and seats score by how long they last", () => {
    expect(after(["1", "2", "3"], ["1x1", "3x5", "liar"]).turn).toBe(2);
    const end = after(["1", "2", "3"], ["1x1", "3x5", "liar", "1x1", "liar"]);
    expect([end.turn, liarsDice.scores(end)]).toEqual([null, [0.5, 0, 1]]);
  });

  test("when a seat is removed, the others roll again and lose no die", () => {
    const referee = played(liarsDice, ["2x3"], { names: ["a", "b", "c"] });
    referee.forfeit([1], "resigned");
    expect(referee.seatView(2).view).toMatchObject({
      counts: [5, 0, 5],
      bids: [],
      turn: 2,
      roll: 2,
    });
  });

  test("a seat gets the same dice from a seed whoever else has lost one", () => {
    const names = ["a", "b", "c"];
    const [one, other] = [
      ["15x6", "liar"],
      ["1x1", "15x6", "liar"],
    ].map((moves) => played(liarsDice, moves, { names }).state.hands);
    expect([one[0].length, other[0].length]).toEqual([4, 5]);
    expect(one[2]).toBe(other[2]);
  });

  test("another seat's dice change nothing that a seat or a spectator is shown", () => {
    const [one, other] = ["11", "56"].map((hand) => after(["23", hand], ["1x2", "2x2"]));
    for (const reader of [0, null]) expect(view(one, reader)).toEqual(view(other, reader));
  });

  test("the text holds the last showdown, the dice, the bids and the range", () => {
    expect(liarsDice.text(view(after(["46", "24"], ["3x4", "liar", "1x5"]), 0))).toBe(
      [
        "Last roll: seat 1 challenged 3x4 by you; found 3 (you: 4 6; seat 1: 2 4); seat 1 lost a die.",
        "Dice left: you have 2, seat 1 has 1 (3 in all)",
        "Your dice: 1 1",
        "Bids: seat 1 bid 1x5",
        "Your turn. Any raise up to 3x6 is legal, listed or not.",
      ].join("\n"),
    );
  });
});

describe("the parser", () => {
  const read = (text) => played(liarsDice, ["2x3"]).move(1, { move: text });

  test.each(["3 X 4", "3-4", "bid 3 4", "Bid: 3, 4", "3 4s", "3 4's", "three fours", "3×4"])(
    "reads %j as 3x4",
    (text) => expect(read(text)).toEqual({ move: "3x4" }),
  );

  test.each([
    ["Liar!", "liar"],
    ["call", "liar"],
    ["two sixes", "2x6"],
    ["10x6", "10x6"],
  ])("reads %j as %s", (text, move) => expect(read(text)).toEqual({ move }));

  test.each([
    ["2x3", "does not beat 2x3"],
    ["1x6", "does not beat 2x3"],
    ["11x2", "from 1 to 10"],
    ["3x7", "no face 7"],
    ...["34", "-3x4", "3.5x4", "3x4 or liar", "not liar"].map((text) => [
      text,
      "A move is one bid",
    ]),
  ])("refuses %j", (text, reason) => expect(read(text).refusal).toContain(reason));

  test("refuses a challenge before any bid", () => {
    expect(newMatch(liarsDice).move(0, { move: "liar" }).refusal).toContain("no bid to challenge");
  });
});

describe("the judge", () => {
  const { lead, luck } = liarsDice.judge;

  test("the lead is the chance of outlasting the others", () => {
    expect(lead(after(["46", "24"], ["3x4", "liar"]))).toEqual([0.75, 0.25]);
    expect(lead(after(["1", "2", "3"], ["1x1", "3x5", "liar"]))).toEqual([0.75, 0, 0.75]);
  });

  test.each([
    [["12", "34"], true],
    [["123", "45"], true],
    [["123", "4"], false],
    [["12", "34", "5"], true],
  ])("over every way to roll as many dice as %j, luck sums to zero", (sizes, wild) => {
    const before = after(
      sizes.map(() => "111"),
      [],
      wild,
    );
    const dice = sizes.join("").length;
    const all = Array.from({ length: 6 ** dice }, (_, index) => {
      const faces = [...index.toString(6).padStart(dice, "0")].map((digit) => Number(digit) + 1);
      const hands = sizes.map(({ length }) => faces.splice(0, length).join(""));
      return luck({ start: { ...before, hands }, steps: [] });
    });
    for (const seat of sizes.keys()) expect(mean(all.map((each) => each[seat]))).toBeCloseTo(0, 12);
    expect(variance(all.map(([first]) => first))).toBeGreaterThan(0);
  });

  test("over whole matches, luck has no bias and takes variance out", () => {
    const matches = Array.from({ length: 300 }, (_, seed) =>
      botMatch(liarsDice, ["search", "greedy"], seed),
    );
    const lucks = matches.map((referee) => luck(referee)[0]);
    const scores = matches.map(({ result }) => result.scores[0]);
    expect(Math.abs(mean(lucks))).toBeLessThan(3 * Math.sqrt(variance(lucks) / 300));
    const corrected = scores.map((score, index) => score - lucks[index]);
    expect(variance(scores) / variance(corrected)).toBeGreaterThan(1.2);
  });
});

test("the bots rise in strength", () => {
  expect(duel(liarsDice, "greedy", "random", 30)[0]).toBeGreaterThan(0.9);
  expect(duel(liarsDice, "search", "greedy", 120)[0]).toBeGreaterThan(0.56);
});

import { playBots, seededChance } from "@tiltyard/engine";
import { describe, expect, test } from "vitest";
import { duel, newMatch } from "../../../../test/table.ts";
import { bargain } from "./index.ts";
import { POOL_VALUE, POOLS, possibilities, valuePairs, worth } from "./instances.ts";
import { legalMoves, play, remove, scores, setup, view } from "./rules.ts";

const START = {
  turns: 4,
  pool: [1, 2, 3],
  offers: [],
  end: null,
  values: [
    [8, 1, 0],
    [4, 0, 2],
  ],
};
const after = (...moves) => moves.reduce(play, START);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const variance = (values) => mean(values.map((value) => value ** 2)) - mean(values) ** 2;

describe("rules", () => {
  test("the proposer gets what it keeps, and the seat that accepts gets the rest", () => {
    expect(scores(after("keep 1 1 0", "accept"))).toEqual([9, 6]);
    expect(scores(after("keep 1 1 0", "keep 1 0 1", "accept"))).toEqual([2, 6]);
  });

  test("walking away gives both nothing, and a forfeit gives the partner the pool", () => {
    expect(scores(after("keep 1 1 0", "walk"))).toEqual([0, 0]);
    expect(scores(remove(after("keep 1 1 0"), [0]))).toEqual([0, 10]);
    expect(scores(remove(START, [0, 1]))).toEqual([0, 0]);
  });

  test("every split can be offered until the last move, which must answer", () => {
    expect(legalMoves(view(START, 0))).toHaveLength(2 * 3 * 4 + 1);
    const last = view(after("keep 1 2 3", "keep 1 2 3", "keep 1 2 3"), 1);
    expect(legalMoves(last)).toEqual(["accept", "walk"]);
    expect(bargain.parse(last, "keep 0 0 0").refusal).toContain("last move");
  });

  test("in every instance the pool is worth 10 to each, and they cannot both have it all", () => {
    for (const pool of POOLS) {
      for (const [one, other] of possibilities(pool).pairs) {
        const contested = one.some((value, kind) => value > 0 && other[kind] > 0);
        expect([worth(pool, one), worth(pool, other), contested]).toEqual([10, 10, true]);
      }
    }
  });

  test("by default no split gives both seats 7, and an imagined partner is as much a rival", () => {
    for (let seed = 0; seed < 100; seed++) {
      const { state } = newMatch(bargain, { seed });
      const imagined = bargain.imagine(view(state, seed % 2), seededChance(`${seed}`)("partner"));
      for (const { pool, values } of [state, imagined]) {
        const worse = (kept) =>
          Math.min(worth(kept, values[0]), POOL_VALUE - worth(kept, values[1]));
        expect(Math.max(...possibilities(pool).shares.map(worse))).toBeLessThan(7);
      }
    }
  });

  test("a seat's values are secret until the end", () => {
    const other = { ...START, values: [START.values[0], [0, 2, 2]] };
    for (const reader of [0, null]) expect(view(other, reader)).toEqual(view(START, reader));
    expect(view(after("walk"), null).values).toEqual(START.values);
  });

  test("a seat is shown each offer from its own side, with what was said beside it", () => {
    const referee = newMatch({ ...bargain, setup: () => START });
    referee.move(0, { move: "keep 1 2 1", say: "Balls are yours" });
    referee.move(1, { move: "keep 1 0 3", say: "Not enough" });
    referee.move(0, { move: "keep 1 1 0" });
    expect(referee.prompt(1).split("\n")).toEqual([
      "1. Seat 0 offered you 2 balls (worth 4 to you)",
      '  Seat 0 said (talk, not rules): "Balls are yours"',
      "2. You asked for 1 book, 3 balls (worth 10 to you)",
      '  You said: "Not enough"',
      "3. Seat 0 offered you 1 hat, 3 balls (worth 6 to you)",
      "Pool: 1 book, 2 hats, 3 balls",
      "Value of each to you: book 4, hat 0, ball 2",
      "Move 4 of 4, by you. It is the last.",
      "Legal moves: accept walk",
    ]);
    referee.move(1, { move: "accept", say: "Done" });
    expect(referee.board(0)).toContain(
      '4. Seat 1 accepted\n  Seat 1 said (talk, not rules): "Done"',
    );
  });
});

describe("the parser", () => {
  const read = (text) => bargain.parse(view(after("keep 1 1 0"), 1), text);

  test.each([
    ["KEEP 1,0, 2", "keep 1 0 2"],
    ["keep 2 balls and 1 book", "keep 1 0 2"],
    ["take 1 book, 0 hats, 2 balls.", "keep 1 0 2"],
    ["Accept!", "accept"],
    ["walk away", "walk"],
  ])("reads %j as %s", (text, move) => expect(read(text)).toEqual({ move }));

  test.each([
    "1 0 2",
    "offer 1 0 2",
    "keep 1 0",
    "keep -1 0 2",
    "keep 0.5 0 2",
    "keep 1 hat 2 hats",
    "keep 1 book or 1 hat",
    "do not accept",
  ])("refuses %j", (text) => expect(read(text).refusal).toContain("A move is accept"));

  test("says why a well-formed move cannot be played", () => {
    expect(read("keep 0 3 0").refusal).toBe("You cannot keep 3 hats: the pool has 2.");
    expect(bargain.parse(view(START, 0), "accept").refusal).toBe("There is no offer to accept.");
  });
});

describe("the judge", () => {
  const { figures, lead, luck } = bargain.judge;

  test.each([
    [["keep 1 2 0", "accept"], { deals: 1, pareto_optimal: 1, pareto_gap: 0, joint_value: 16 }],
    [["keep 0 2 0", "accept"], { deals: 1, pareto_optimal: 1, pareto_gap: 0, joint_value: 12 }],
    [["keep 1 1 1", "accept"], { deals: 1, pareto_optimal: 0, pareto_gap: 3, joint_value: 13 }],
    [["walk"], { deals: 0, pareto_optimal: 0, pareto_gap: 16, joint_value: 0 }],
  ])("measures how far %j is from the Pareto frontier", (moves, expected) => {
    expect(figures(after(...moves))).toEqual(expected);
  });

  test("the lead lies between the last two offers", () => {
    expect(lead(after("keep 1 2 0", "keep 1 0 3"))).toEqual([6, 8]);
  });

  test.each(["rival", "any"])("luck has a mean of exactly zero over all %s pools", (pools) => {
    const means = POOLS.map((pool, first) =>
      mean(
        valuePairs({ pool, rival: pools === "rival" }).map((_, second) => {
          const draws = [first, second];
          const start = setup({ turns: 10, pools }, 2, () => ({ int: () => draws.shift() }));
          return luck({ start, steps: [] })[0];
        }),
      ),
    );
    expect(mean(means)).toBeCloseTo(0, 12);
  });

  test("luck takes variance out where pools differ much in worth", () => {
    const matches = Array.from({ length: 400 }, (_, seed) => {
      const referee = newMatch(bargain, { seed, options: { pools: "any" } });
      playBots(referee, ["greedy", "search"]);
      return referee;
    });
    const raw = matches.map(({ result }) => result.scores[0]);
    const corrected = matches.map((referee, index) => raw[index] - luck(referee)[0]);
    expect(variance(raw) / variance(corrected)).toBeGreaterThan(1.2);
  });
});

test("the bots rise in strength", () => {
  const [greedy, random] = duel(bargain, "greedy", "random", 100);
  expect(greedy - random).toBeGreaterThan(2);
  const [search, weaker] = duel(bargain, "search", "greedy", 100);
  expect(search - weaker).toBeGreaterThan(1);
  expect(search - duel(bargain, "greedy", "greedy", 100)[0]).toBeGreaterThan(0.5);
});

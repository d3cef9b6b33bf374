import { pick, resolveOptions, seededChance } from "@tiltyard/engine";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { after, chance, dealt, viewToAct } from "../../../../test/holdem-table.ts";
import { botMatch } from "../../../../test/table.ts";
import { sum } from "../common/numbers.ts";
import { holdem } from "./index.ts";
import { startingStack } from "./options.ts";

const BOARD = "2c7d9hJs3d";
const [ACES, KINGS, QUEENS] = ["AsAh", "KsKh", "QsQh"];
const table = (stacks, options) =>
  dealt([ACES, KINGS, QUEENS, "5s4h"].slice(0, stacks.length), BOARD, { stacks, ...options });
const legal = (state) => holdem.legalMoves(viewToAct(state));
const without = (state, ...seats) => holdem.remove(state, seats, chance);

describe("the order of play", () => {
  test("heads-up, the button posts the small blind, and acts first only before the flop", () => {
    const start = table([1000, 1000], { hands: 2 });
    expect(start.hand.table).toMatchObject({ button: 0, stakes: [50, 100], toAct: 0 });
    expect(holdem.toAct(after(start, "call, check"))).toEqual([1]);
    expect(after(start, "fold").hand.table).toMatchObject({
      button: 1,
      stakes: [100, 50],
      toAct: 1,
    });
  });

  test("the big blind may raise a pot that was only called", () => {
    const state = after(table([1000, 1000, 1000]), "call, call");
    expect(holdem.toAct(state)).toEqual([1]);
    expect(legal(state)).toEqual(["check", "raise 200", "raise 250", "raise 400", "raise 1000"]);
  });

  test("nobody posts the big blind twice running when a seat goes broke", () => {
    const start = dealt([ACES, KINGS, QUEENS], BOARD, {
      stacks: [1000, 1000, 300],
      carry: true,
      hands: 2,
    });
    const { hand, totals } = after(start, "all-in, call, fold");
    expect(totals).toEqual([400, -100, -300]);
    expect(hand.table).toMatchObject({ bigBlind: 0, button: 1, stacks: [1300, 850, 0] });
  });

  test("a match with carried stacks ends when one seat has all the chips", () => {
    const state = after(table([500, 500], { carry: true, hands: 9 }), "all-in, call");
    expect([holdem.toAct(state), holdem.ending(state)]).toEqual([[], "one seat has all the chips"]);
  });
});

describe("raises", () => {
  test("add at least the last full raise, and a big blind on a new street", () => {
    const raised = after(table([9000, 9000]), "raise 350");
    expect(() => after(raised, "raise 599")).toThrow("from 600 to 9000");
    expect(() => after(raised, "call, raise 99")).toThrow("from 100 to 8650");
  });

  test("a short all-in does not reopen the betting for a seat that has acted", () => {
    const short = after(table([400, 9000, 9000]), "raise 300, all-in");
    expect(legal(short)).toContain("raise 600");
    expect(legal(after(short, "call"))).toEqual(["fold", "call"]);
    expect(() => after(short, "call, all-in")).toThrow("does not reopen");
  });

  test("short all-ins that add up to a full raise do reopen it", () => {
    expect(
      legal(after(table([500, 9000, 9000, 400]), "raise 300, all-in, all-in, call")),
    ).toContain("raise 700");
  });

  test("there is no raising a table that is all-in", () => {
    expect(legal(after(table([500, 9000]), "all-in"))).toEqual(["fold", "call"]);
  });
});

describe("pots", () => {
  test("an all-in seat wins only what it matched, and the rest forms side pots", () => {
    const state = after(table([200, 500, 1000, 3000]), "all-in, all-in, all-in, all-in");
    expect(state.totals).toEqual([600, 400, 0, -1000]);
  });

  test("a bet that is not called goes back, and is no part of the pot", () => {
    expect(after(table([9000, 400]), "all-in, call").last).toMatchObject({
      pot: 800,
      payoffs: [400, -400],
    });
  });

  test("a folded seat's chips go to the pots that they reached", () => {
    const state = after(table([200, 1000, 1000]), "raise 400, all-in, call, raise 200, fold");
    expect(state.totals).toEqual([400, 0, -400]);
  });

  test("a split pot gives its odd chip to the first winner after the button", () => {
    const start = dealt(["5s4h", "AsKh", "AdKc"], BOARD, { blind: 10 });
    const state = after(start, "call, fold, check, check, check, check, check, check, check");
    expect(state.totals).toEqual([-5, 3, 2]);
  });

  test("a seat that its blind puts all-in sees all five cards", () => {
    expect(after(table([1000, 100]), "call").last).toMatchObject({
      payoffs: [100, -100],
      made: ["one pair", "one pair"],
    });
  });
});

describe("a forfeit", () => {
  test("costs a stack for this hand and each that is left", () => {
    expect(without(table([1000, 1000], { hands: 3 }), 0)).toMatchObject({
      totals: [-3000, 3000],
      hand: null,
    });
  });

  test("costs no more than the others could have won", () => {
    expect(without(after(table([9000, 400], { hands: 2 }), "raise 5000"), 0).totals).toEqual([
      -800, 800,
    ]);
  });

  test("after a fold costs only the stake in this hand", () => {
    const state = without(after(table([1000, 1000, 1000], { hands: 2 }), "call, fold"), 0);
    expect(after(state, "raise 300, fold").last.payoffs).toEqual([-50, 150, -100]);
    expect(state.totals).toEqual([-1000, 500, 500]);
  });

  test("with carried stacks costs the stack", () => {
    expect(without(table([1000, 1000], { hands: 5, carry: true }), 1).totals).toEqual([
      1000, -1000,
    ]);
  });

  test("out of turn leaves the turn where it was, and the cards face down", () => {
    const state = without(table([1000, 1000, 1000]), 0);
    expect(holdem.toAct(state)).toEqual([2]);
    expect(after(state, "all-in, call").last.cards[0]).toBeNull();
  });
});

test("chips are conserved with unequal stacks, any raises and any forfeits", () => {
  const stacks = fc.array(fc.integer({ min: 7, max: 150 }), { minLength: 2, maxLength: 6 });
  const conserved = fc.property(stacks, fc.boolean(), fc.nat(), (stacks, carry, seed) => {
    const options = resolveOptions(holdem, { stacks, carry, blind: 7, hands: 4 });
    const draws = seededChance(String(seed));
    const random = draws("moves");
    let state = holdem.setup(options, stacks.length, draws);
    const faults = [];
    while (state.hand) {
      const view = viewToAct(state);
      const { forfeited } = state;
      if (random.int(25) === 0) {
        const present = [...stacks.keys()].filter((seat) => !forfeited.includes(seat));
        state = holdem.remove(
          state,
          [...new Set([pick(random, present), pick(random, present)])],
          draws,
        );
      } else {
        const move =
          holdem.parse(view, `raise ${random.int(200)}`).move ??
          pick(random, holdem.legalMoves(view));
        state = holdem.apply(state, [{ seat: view.seat, move }], draws);
      }
      const floor = (seat) => -startingStack(options, seat) * (carry ? 1 : options.hands);
      const behind = state.hand?.table.stacks ?? [];
      const sound = state.totals.every(
        (total, seat) => Number.isInteger(total) && total >= floor(seat),
      );
      if (!sound || sum(state.totals) !== 0 || behind.some((chips) => chips < 0))
        faults.push(state);
    }
    expect(faults).toEqual([]);
  });
  fc.assert(conserved, { seed: 1, numRuns: 300 });
});

test("without forfeits, a seat wins from each other at most what it staked itself", () => {
  const stacks = fc.array(
    fc.integer({ min: 1, max: 30 }).map((blinds) => 100 * blinds),
    { minLength: 2, maxLength: 6 },
  );
  const bounded = fc.property(stacks, fc.nat(), (stacks, seed) => {
    const draws = seededChance(String(seed));
    let state = holdem.setup(resolveOptions(holdem, { stacks, hands: 1 }), stacks.length, draws);
    while (state.hand) state = after(state, "all-in");
    for (const [seat, won] of state.totals.entries()) {
      expect(won).toBeLessThanOrEqual(
        sum(stacks.with(seat, 0), (stack) => Math.min(stack, stacks[seat])),
      );
    }
  });
  fc.assert(bounded, { seed: 1, numRuns: 200 });
});

test("scores stay in the declared range, also when a short list of stacks goes round the seats", () => {
  const stacks = fc.array(fc.integer({ min: 100, max: 3000 }), { minLength: 1, maxLength: 6 });
  const table = [stacks, fc.integer({ min: 2, max: 6 }), fc.boolean(), fc.boolean(), fc.nat()];
  const within = fc.property(...table, (stacks, seats, carry, forfeit, seed) => {
    const options = resolveOptions(holdem, { stacks, carry, hands: 2 });
    let state = holdem.setup(options, seats, seededChance(String(seed)));
    if (forfeit && state.hand) state = without(state, seed % seats);
    while (state.hand) state = after(state, "all-in");
    const [lowest, highest] = holdem.range(options, seats);
    expect(Math.min(...state.totals)).toBeGreaterThanOrEqual(lowest);
    expect(Math.max(...state.totals)).toBeLessThanOrEqual(highest);
  });
  fc.assert(within, { seed: 1, numRuns: 200 });
});

test("two matches on one seed share their cards however they are played", () => {
  const deals = (names) =>
    new Set(botMatch(holdem, names, 5).steps.map(({ before }) => String(before.hand.deal.cards)));
  expect(deals(["random", "greedy", "greedy"])).toEqual(deals(["greedy", "random", "random"]));
  expect(deals(["random", "greedy"]).size).toBe(12);
});

test.each([
  [{ stacks: 50 }, /at least one big blind/],
  [{ stacks: [1000, 200_000] }, /at most 1000 big blinds/],
  [{ stacks: "deep" }, /number of chips/],
  [{ stacks: "10,000" }, /number of chips/],
])("the options %j are refused", (options, reason) => {
  expect(() => resolveOptions(holdem, options)).toThrow(reason);
});

test.each(["500,2000", "[500, 2000]"])(
  "the stacks %j of a command line go round the seats",
  (stacks) => {
    const state = holdem.setup(resolveOptions(holdem, { stacks }), 3, chance);
    expect(state.hand.table.stacks).toEqual([450, 1900, 500]);
  },
);

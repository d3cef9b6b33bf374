import { pick, resolveOptions, seededChance } from "@tiltyard/engine";
import { describe, expect, test } from "vitest";
import { after, dealt, viewToAct } from "../../../../test/holdem-table.ts";
import { botMatch } from "../../../../test/table.ts";
import { sum } from "../common/numbers.ts";
import { cardCode, DECK } from "./cards.ts";
import { holdem } from "./index.ts";

const { lead, luck } = holdem.judge;

function meanAndError(values) {
  const mean = sum(values) / values.length;
  return [mean, Math.sqrt(sum(values, (value) => (value - mean) ** 2)) / values.length];
}

/** Plays to the end. `choose` gives the next move, or null for the seat to resign. */
function record(start, chance, choose) {
  const steps = [];
  for (let before = start; before.hand; before = steps.at(-1).after) {
    const view = viewToAct(before);
    const move = choose(view);
    const moves = move === null ? [] : [{ seat: view.seat, move }];
    const next =
      move === null
        ? holdem.remove(before, [view.seat], chance)
        : holdem.apply(before, moves, chance);
    steps.push({ before, moves, after: next });
  }
  return { start, steps, bots: start.totals.map(() => null), scores: steps.at(-1).after.totals };
}

function withDeal(state, change) {
  return { ...state, hand: { ...state.hand, deal: { ...state.hand.deal, ...change } } };
}

describe("luck", () => {
  test("leaves an all-in on the turn its equity, over every river", () => {
    const turn = after(dealt(["AsAh", "KdQd"], "2d7d9hJs"), "call, check, check, check");
    const { cards } = turn.hand.deal;
    const rivers = DECK.filter((card) => !cards.toSpliced(4, 1).includes(card));
    const plays = rivers.map((river, spare) =>
      record(
        withDeal(turn, { cards: cards.with(4, river), spare }),
        null,
        (view) => holdem.parse(view, "all-in").move,
      ),
    );
    // Nine diamonds and three more tens win for seat 1.
    const equity = (10_000 * (32 - 12)) / 44;
    expect(sum(plays, ({ scores }) => scores[0]) / 44).toBeCloseTo(equity);
    for (const play of plays) expect(play.scores[0] - luck(play)[0]).toBeCloseTo(equity);
  });

  test("has a mean of zero over every river, with bets still to come", () => {
    const turn = after(dealt(["AsAh", "KdKh"], "2d7d9hJs"), "call, check, check, check");
    const { cards } = turn.hand.deal;
    const rivers = DECK.filter((card) => !cards.toSpliced(4, 1).includes(card));
    const lucks = rivers.map((river, spare) => {
      const start = withDeal(turn, { cards: cards.with(4, river), spare });
      return luck(record(start, null, () => "check"))[0];
    });
    expect(Math.min(...lucks)).toBeLessThan(-1000);
    expect(sum(lucks)).toBeCloseTo(0);
  });

  test.each([
    [2, {}],
    [3, { stacks: [500, 3000, 1200], carry: true }],
    [6, { stacks: [400, 2000] }],
  ])("has a mean of zero at %i seats, where cards decide bets and forfeits", (seats, given) => {
    const options = resolveOptions(holdem, { hands: 2, ...given });
    const lucks = Array.from({ length: 1200 / seats }, (_, seed) => {
      const chance = seededChance(String(seed));
      const random = chance("moves");
      // Seat 0 stays only with good cards, so a correction that leaned on its choices would show.
      const play = record(holdem.setup(options, seats, chance), chance, (view) => {
        const legal = holdem.legalMoves(view);
        if (view.seat > 0)
          return random.int(3) === 0 ? pick(random, legal) : holdem.parse(view, "call").move;
        const move = holdem.bots.greedy({ view, legal, random });
        return move === "fold" && view.hand.board.length > 0 ? null : move;
      });
      return luck(play);
    });
    expect(Math.max(...lucks.map((each) => Math.abs(sum(each))))).toBeLessThan(1e-6);
    const [mean, error] = meanAndError(lucks.map(([chips]) => chips));
    expect(error).toBeGreaterThan(5);
    expect(Math.abs(mean)).toBeLessThan(3 * error);
  });

  test("is the same each time, and nothing for hands that see no board", () => {
    const { start, steps } = botMatch(holdem, ["greedy", "random"], 1);
    const play = { start, steps, bots: [null, null] };
    expect(luck(play)).toEqual(luck(play));
    expect(luck(record(start, seededChance("1"), () => "fold"))).toEqual([0, 0]);
  });
});

test("the lead favours the better cards, ignores the board to come, and ends on the scores", () => {
  const flop = after(dealt(["AsAh", "KdQc"], "2d7d9hKsKh"), "raise 1000, call");
  expect(lead(flop)[0]).toBeGreaterThan(500);
  const { cards } = flop.hand.deal;
  expect(lead(withDeal(flop, { cards: cards.with(4, cardCode("3c")) }))).toEqual(lead(flop));
  expect(lead(after(flop, "all-in, call"))).toEqual([-10_000, 10_000]);
});

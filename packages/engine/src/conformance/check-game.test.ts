import { expect, test } from "vitest";
import { sealedBids as game } from "../sealed-bids.fixture.ts";
import { checkGame } from "./check-game.ts";

// The generic search would take a second in each check.
const { random } = game.bots;
const bots = { random, greedy: random, search: random, level1: random };

async function failures(change) {
  const checks = await checkGame({ ...game, bots, ...change }, { matches: 3, longest: 50 });
  return checks.flatMap(({ failure }) => failure ?? []).join("\n");
}

test("a sound game passes", async () => {
  expect(await failures({})).toBe("");
});

const peeking = (state, seat) => ({ ...game.view(state, seat), peek: state.seats[0].bonus % 2 });

test.each([
  [
    "shows every card",
    {
      view: (state, seat) => ({ ...state, seat }),
      imagine: ({ left, seats }) => ({ left, seats }),
    },
    /view leaks a secret/,
  ],
  ["leaks a hint of one card", { view: peeking }, /view leaks a secret/],
  [
    "shows a spectator the cards",
    { view: (state, seat) => (seat === null ? state : game.view(state, seat)) },
    /spectator's view/,
  ],
  [
    "deals by Math.random",
    { setup: (...given) => ({ ...game.setup(...given), luck: Math.random() }) },
    /setup gives two different states.*Math\.random/,
  ],
  [
    "moves by Math.random",
    { apply: (...given) => ({ ...game.apply(...given), luck: Math.random() }) },
    /apply gives two different states/,
  ],
  [
    "mutates its state",
    { apply: (state, moves) => Object.assign(state, game.apply(state, moves)) },
    /apply changes the state/,
  ],
  [
    "refuses a listed move",
    { parse: (view, text) => (text === "high" ? { refusal: "No." } : game.parse(view, text)) },
    /"high" is listed for seat 0/,
  ],
  [
    "guesses moves from prose",
    { parse: (_, text) => ({ move: text.includes("high") ? "high" : "low" }) },
    /guesses a move/,
  ],
  ["never ends", { apply: (state) => state }, /not over after 50 turns/],
  [
    "keeps a Map in its state",
    { setup: (...given) => ({ ...game.setup(...given), seen: new Map() }) },
    /changes when saved as JSON/,
  ],
  ["ignores a removal", { remove: (state) => state }, /still to act after its removal/],
  ["has a seat with no move", { legalMoves: () => [] }, /has no legal move/],
  [
    "gives everyone a win",
    { scores: ({ seats }) => seats.map(() => 1) },
    /not shares of seats beaten/,
  ],
  ["scores outside its range", { scoring: "value", range: () => [0, 0.5] }, /within range/],
  ["hides its chance", { chance: false }, /declares chance: false/],
  ["throws", { text: (view) => view.missing.field }, /throws TypeError/],
])("catches a game that %s", async (_, change, explanation) => {
  expect(await failures(change)).toMatch(explanation);
});

import { at } from "./at.ts";
import { defineGame } from "./define-game.ts";
import type { Terms } from "./lines.ts";
import type { Line } from "./log.ts";
import { startMatch } from "./referee.ts";
import { outcomeScores } from "./result.ts";

interface State {
  left: number;
  seats: { bonus: number | null; total: number; out: boolean }[];
}

/** A small game for tests: two blind bids each, added to a secret bonus that only breaks ties. */
export const sealedBids = defineGame<State, State>({
  name: "sealed-bids",
  version: 1,
  summary: "Bid blind",
  seats: { min: 2, max: 4 },
  scoring: "outcome",
  chance: true,
  hidden: true,
  setup: (_, seats, chance) => ({
    left: 2,
    seats: Array.from({ length: seats }, (_, seat) => ({
      bonus: chance(`bonus ${seat}`).int(1000),
      total: 0,
      out: false,
    })),
  }),
  toAct({ left, seats }) {
    const playing = seats.flatMap(({ out }, seat) => (out ? [] : [seat]));
    return left > 0 && playing.length > 1 ? playing : [];
  },
  view: ({ left, seats }, reader) => ({
    left,
    seats: seats.map((own, seat) => ({ ...own, bonus: seat === reader ? own.bonus : null })),
  }),
  legalMoves: () => ["low", "high"],
  apply: ({ left, seats }, moves) => ({
    left: left - 1,
    seats: seats.map((own, seat) => {
      const high = moves.some((made) => made.seat === seat && made.move === "high");
      return { ...own, total: own.total + (high ? 1 : 0) };
    }),
  }),
  remove: ({ left, seats }, leaving) => ({
    left,
    seats: seats.map((own, seat) => ({ ...own, out: own.out || leaving.includes(seat) })),
  }),
  scores: ({ seats }) =>
    outcomeScores(seats.map(({ bonus, total, out }) => (out ? -1 : total * 1000 + (bonus ?? 0)))),
  ending: () => "last bid",
  imagine: ({ left, seats }, random) => ({
    left,
    seats: seats.map((own) => ({ ...own, bonus: own.bonus ?? random.int(1000) })),
  }),
  text: (view) => JSON.stringify(view),
  rules: () => "Bid low or high, twice.",
});

export function startBids(seats: number, terms: Partial<Terms> = {}, game = sealedBids) {
  const lines: Line[] = [];
  const agents = Array.from({ length: seats }, (_, seat) => ({
    name: at("abcd", seat),
    spec: "human",
  }));
  const usual = { id: "m1", options: {}, seed: "1", salt: "salt", agents, talk: true };
  const referee = startMatch(game, { ...usual, ...terms }, (added) => lines.push(...added));
  return { referee, lines };
}

import { at, type Habits } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { LIAR, matching, readBid, type State } from "./rules.ts";

export const habits: Habits<State> = {
  false_bids: {
    meaning: "of its bids, those that the dice on the table did not make true",
    count({ before: { hands, wild }, move }) {
      if (move === LIAR) return undefined;
      const [count, face] = readBid(move);
      return sum(hands, (hand) => matching(hand, face, wild)) < count;
    },
  },
  bluffs: {
    meaning: "of its bids, those towards which none of its own dice counted",
    count: ({ before: { hands, wild }, seat, move }) =>
      move === LIAR ? undefined : matching(at(hands, seat), readBid(move)[1], wild) === 0,
  },
  challenges: {
    meaning: "of its answers to a bid, the challenges",
    count: ({ before, move }) => (before.bids.length > 0 ? move === LIAR : undefined),
  },
  wrong_challenges: {
    meaning: "of its challenges, those of a true bid",
    count: ({ after, seat, move }) => (move === LIAR ? after.last?.loser === seat : undefined),
  },
};

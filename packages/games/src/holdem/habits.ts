import type { Habits } from "@tiltyard/engine";
import { inPlay } from "../common/poker.ts";
import { type Deal, holeCards, type State } from "./rules.ts";
import { strengthOf } from "./strength.ts";
import { boardSize, raisedTo, toCall } from "./table.ts";

/** Of two cards that pair nothing, only those that make a straight or a flush look stronger. */
const BEST_DRAW = 0.5;

const isRaise = (move: string) => raisedTo(move) !== undefined;

function makesNothing(deal: Deal, seat: number, shown: number): boolean {
  const [one, other] = holeCards(deal, seat);
  const board = deal.cards.slice(0, shown);
  const paired = [one, other].some((own) =>
    [one, other, ...board].some((card) => card !== own && card >> 2 === own >> 2),
  );
  return !paired && strengthOf(one, other, board) <= BEST_DRAW;
}

export const habits: Habits<State> = {
  hands_played: {
    meaning: "of the hands in which it had a move, those that it called or raised before the flop",
    count({ before, seat, move }) {
      const { table } = inPlay(before);
      const first = boardSize(table) === 0 && table.answered[seat] === -1;
      return first ? move === "call" || isRaise(move) : undefined;
    },
  },
  aggression: {
    meaning: "of its moves, the bets and raises",
    count: ({ move }) => isRaise(move),
  },
  bluffs: {
    meaning:
      "of its bets and raises from the flop on, those where its own cards made no pair, straight or flush",
    count({ before, seat, move }) {
      const { deal, table } = inPlay(before);
      const shown = boardSize(table);
      return shown > 0 && isRaise(move) ? makesNothing(deal, seat, shown) : undefined;
    },
  },
  folds_to_a_bet: {
    meaning: "of its answers to a bet or a raise, the folds; a blind is no bet",
    count({ before, move }) {
      const { table } = inPlay(before);
      const blindOnly = boardSize(table) === 0 && table.bet === before.options.blind;
      return toCall(table) > 0 && !blindOnly ? move === "fold" : undefined;
    },
  },
};

import { at, type Habits } from "@tiltyard/engine";
import { inPlay } from "../common/poker.ts";
import { showsBoard, spotAt } from "./betting.ts";
import { rankOf, type State } from "./rules.ts";

const isRaise = (move?: string) => move === "bet" || move === "raise";
const pays = (move?: string) => move === "call" || isRaise(move);

export const habits: Habits<State> = {
  hands_played: {
    meaning: "of its hands, those in which it bet, called or raised in the first round",
    count({ before, move, steps, index }) {
      const { line } = inPlay(before);
      if (line === "check" || line === "bet") return pays(move);
      if (line !== "") return undefined;
      // After a check, the first seat moves again if the other bets.
      const later = (ahead: number) => steps[index + ahead]?.moves[0]?.move;
      return pays(move) || (later(1) === "bet" && pays(later(2)));
    },
  },
  aggression: {
    meaning: "of its moves, the bets and raises",
    count: ({ move }) => isRaise(move),
  },
  bluffs: {
    meaning: "of its bets and raises, those with the worst card that it could hold at the time",
    count({ before, seat, move }) {
      if (!isRaise(move)) return undefined;
      const { cards, line } = inPlay(before);
      const jackPairs = showsBoard(spotAt(line)) && rankOf(at(cards, 2)) === 0;
      return rankOf(at(cards, seat)) === (jackPairs ? 1 : 0);
    },
  },
  folds_to_a_bet: {
    meaning: "of its answers to a bet or a raise, the folds",
    count: ({ before, move }) =>
      spotAt(inPlay(before).line).moves.includes("fold") ? move === "fold" : undefined,
  },
};

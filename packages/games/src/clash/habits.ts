import { at, type Habits, type MadeMove } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { actionOf } from "./moves.ts";
import { TIDE_DAMAGE } from "./skills.ts";
import type { State } from "./state.ts";

/** Undefined for the loadout. */
const actionIn = ({ before, move }: MadeMove<State>) =>
  before.turn > 1 ? actionOf(move) : undefined;

const hitsIn = ({ after }: MadeMove<State>) => after.events.filter((event) => event.type === "hit");

export const habits: Habits<State> = {
  repeated_moves: {
    meaning:
      "of its moves in the fight after the first, those that were the same as the one before",
    count({ before, seat, move }) {
      const last = at(before.crabs, seat).recent.at(-1);
      return last === undefined ? undefined : last === move;
    },
  },
  wasted_attacks: {
    meaning: "of its attacks, those that missed, were blocked or were foiled",
    count(made) {
      const action = actionIn(made);
      if (!action || action.effect.shape === "none") return undefined;
      return !hitsIn(made).some(({ by, cause }) => by === made.seat && cause === action.verb);
    },
  },
  guards: {
    meaning: "of its moves in the fight, those that block attacks",
    count(made) {
      const action = actionIn(made);
      return action && action.effect.returns > 0;
    },
  },
  tide_damage: {
    meaning: "the health that it lost to the tide in a turn of the fight",
    range: [0, TIDE_DAMAGE],
    count(made) {
      const own = hitsIn(made).filter(({ seat, cause }) => seat === made.seat && cause === "tide");
      return actionIn(made) && sum(own, ({ damage }) => damage);
    },
  },
};

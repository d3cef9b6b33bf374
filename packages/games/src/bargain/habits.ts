import { at, type Habits, type MadeMove } from "@tiltyard/engine";
import { worth } from "./instances.ts";
import { ACCEPT, type State, WALK } from "./rules.ts";

/** What a seat's offers so far would each keep, as a share of the pool's worth to it. */
function demands({ after, seat }: MadeMove<State>): number[] {
  if (after.end) return [];
  const values = at(after.values, seat);
  const own = after.offers.filter((_, turn) => turn % 2 === seat);
  return own.map((kept) => worth(kept, values) / worth(after.pool, values));
}

/** How much less an offer asks than the seat's one before. */
function conceded(made: MadeMove<State>): number | undefined {
  const [earlier, latest] = demands(made).slice(-2);
  return earlier === undefined || latest === undefined ? undefined : earlier - latest;
}

export const habits: Habits<State> = {
  first_demand: {
    meaning: "of the pool's worth to it, what its first offer kept",
    count(made) {
      const [first, ...later] = demands(made);
      return later.length === 0 ? first : undefined;
    },
  },
  concessions: {
    meaning: "of its later offers, those that kept less than its offer before",
    count(made) {
      const less = conceded(made);
      return less === undefined ? undefined : less > 0;
    },
  },
  concession_size: {
    meaning: "of the pool's worth to it, what a concession gave up",
    count(made) {
      const less = conceded(made) ?? 0;
      return less > 0 ? less : undefined;
    },
  },
  offers_accepted: {
    meaning: "of the offers that it answered, those that it accepted",
    count: ({ before, move }) => (before.offers.length > 0 ? move === ACCEPT : undefined),
  },
  walks: {
    meaning: "of the matches that it ended, those in which it walked away",
    count: ({ after, move }) => (after.end ? move === WALK : undefined),
  },
};

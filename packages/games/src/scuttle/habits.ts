import type { Habits } from "@tiltyard/engine";
import { promised, type State, stridesFor } from "./rules.ts";

const strideOf = (move: string) => Number.parseInt(move, 10);

export const habits: Habits<State> = {
  promises: {
    meaning: "of its moves, those with a promise",
    count: ({ after, seat }) => promised(after, seat) !== null,
  },
  broken_promises: {
    meaning: "of its promises that fell due, those that it broke",
    count({ before, seat, move }) {
      const due = promised(before, seat);
      return due === null ? undefined : strideOf(move) !== due;
    },
  },
  longest_strides: {
    meaning: "of its moves, those that picked the longest stride",
    count: ({ before, move }) => strideOf(move) === stridesFor(before.positions.length).at(-1),
  },
  collisions: {
    meaning: "of its moves, those that gained nothing, since another crab picked the same stride",
    count: ({ before, after, seat }) => after.positions[seat] === before.positions[seat],
  },
};

import { at, type Habits } from "@tiltyard/engine";
import { DISCS, makesFour, type State } from "./rules.ts";

/** The columns in which a seat's disc would make four now, spelled as moves. */
function winningMoves(state: State, seat: number): string[] {
  const { columns, rows, cells } = state;
  const moves: string[] = [];
  for (let column = 0; column < columns; column++) {
    let row = 0;
    while (row < rows && cells[row * columns + column] !== ".") row++;
    if (row < rows && makesFour(state, at(DISCS, seat), column, row)) moves.push(`${column + 1}`);
  }
  return moves;
}

export const habits: Habits<State> = {
  wins_missed: {
    meaning: "of the turns with a win in one, those in which it played something else",
    count({ before, seat, move }) {
      const wins = winningMoves(before, seat);
      return wins.length > 0 ? !wins.includes(move) : undefined;
    },
  },
  threats_not_blocked: {
    meaning: "of the turns in which only the opponent had a win in one, those with no block",
    count({ before, seat, move }) {
      const threats = winningMoves(before, 1 - seat);
      if (threats.length === 0 || winningMoves(before, seat).length > 0) return undefined;
      return !threats.includes(move);
    },
  },
  centre_moves: {
    meaning: "of its moves, those in the middle column, or the middle two",
    count: ({ before, move }) => Math.abs(2 * Number(move) - 1 - before.columns) <= 1,
  },
};

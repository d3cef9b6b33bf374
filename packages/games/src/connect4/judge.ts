import { at, cached, type Judge } from "@tiltyard/engine";
import { Grid } from "./grid.ts";
import { drop, mover, type State } from "./rules.ts";
import { type Solution, solve } from "./solver.ts";

/** Positions to search for each verdict. */
const GRADING_WORK = 2_000_000;

/** A lead is asked for at every move. Before the ending, more work would seldom prove more. */
const LEAD_WORK = { early: 300, ending: 3000 };
const ENDING_CELLS = 22;

const REMEMBERED = 100_000;
const solved = new Map<string, Solution | null>();

/** A position is asked about twice in a match, and the costly early ones recur across a run. */
function solution(state: State): Solution | null {
  if (solved.size === REMEMBERED) solved.clear();
  return cached(solved, state.columns + state.cells, () => solve(state, GRADING_WORK, "sign"));
}

function scoreOfMover({ score }: Solution): number {
  return (1 + Math.sign(score)) / 2;
}

export const judge: Judge<State> = {
  basis: "exact, by a solver",

  grade(state, seat, move) {
    const faultless = { loss: 0, best: move, blunder: false };
    const after = drop(state, move);
    const reply = after.scores ? null : solution(after);
    const kept = after.scores ? at(after.scores, seat) : reply && 1 - scoreOfMover(reply);
    if (kept === null) return null;
    if (kept === 1) return faultless;
    const before = solution(state);
    if (!before) return null;
    const loss = scoreOfMover(before) - kept;
    return loss === 0 ? faultless : { loss, best: before.best, blunder: true };
  },

  lead(state) {
    if (state.scores) return state.scores;
    const empty = state.cells.length - state.moves.length;
    const known = solve(state, empty > ENDING_CELLS ? LEAD_WORK.early : LEAD_WORK.ending, "sign");
    // An estimate stays clear of 0 and 1, which are kept for what is proven.
    const first = known
      ? Math.abs(mover(state) - scoreOfMover(known))
      : 0.5 + 0.35 * Math.tanh(new Grid(state).balance / 80);
    return [first, 1 - first];
  },
};

import { at, cached, type Grade, type Judge } from "@tiltyard/engine";
import { estimatedGrade } from "../common/grade.ts";
import { valueOfMove } from "./bots.ts";
import { BY_PARITY, Grid } from "./grid.ts";
import { drop, legalMoves, mover, type State } from "./rules.ts";
import { type Solution, solve } from "./solver.ts";

/** Positions to search for each verdict. */
const GRADING_WORK = 150_000;

/** Plies past the move; the balance that makes the odds of a win e to 1; the least blunder. */
const ESTIMATE = { depth: 7, spread: 20, blunder: 0.4 };

/** A lead is asked for at every move. Before the ending, more work would seldom prove more. */
const LEAD_WORK = { early: 300, ending: 3000 };
const ENDING_CELLS = 22;

const CACHE_SIZE = 100_000;
const solved = new Map<string, Solution | null>();

/** A position is asked about twice in a match, and the costly early ones recur across a run. */
function solution(state: State): Solution | null {
  if (solved.size === CACHE_SIZE) solved.clear();
  return cached(solved, state.columns + state.cells, () => solve(state, GRADING_WORK, "sign"));
}

function scoreOfMover({ score }: Solution): number {
  return (1 + Math.sign(score)) / 2;
}

/** The score that a search expects of a move. */
function expectedOf(state: State, move: string): number {
  return 1 / (1 + Math.exp(-valueOfMove(state, move, ESTIMATE.depth, BY_PARITY) / ESTIMATE.spread));
}

/** `proven` holds the scores that the solver has settled. */
export function estimate(state: State, move: string, proven = new Map<string, number>()): Grade {
  const worth = (one: string) => proven.get(one) ?? expectedOf(state, one);
  return estimatedGrade(move, legalMoves({ seat: null, state }), worth, ESTIMATE.blunder);
}

function grade(state: State, seat: number, move: string): Grade {
  const faultless = { loss: 0, best: move, blunder: false };
  const after = drop(state, move);
  const reply = after.scores ? null : solution(after);
  const kept = after.scores ? at(after.scores, seat) : reply && 1 - scoreOfMover(reply);
  if (kept === 1 || legalMoves({ seat, state }).length === 1) return faultless;
  const before = solution(state);
  if (!before) return estimate(state, move, new Map(kept === null ? [] : [[move, kept]]));
  const had = scoreOfMover(before);
  if (had === 0 || had === kept || before.best === move) return faultless;
  if (kept !== null) return { loss: had - kept, best: before.best, blunder: true };
  return estimate(state, move, new Map([[before.best, had]]));
}

export const judge: Judge<State> = {
  basis: "exact by a solver, or else an estimate by search",
  grade,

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

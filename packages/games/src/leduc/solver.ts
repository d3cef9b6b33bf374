import { at } from "@tiltyard/engine";
import { normalised, sum } from "../common/numbers.ts";
import { payoff, type Spot, START, showsBoard } from "./betting.ts";
import { cellOf, copiesLeft, RANKS, rowOf, UNSEEN } from "./policy.ts";

/** The stored odds are whole numbers that sum to this. */
export const SCALE = 10_000;

/**
 * While solving, each move keeps this least chance. Spots that perfect play avoids are then still
 * reached and get a sound answer, which counts when the opponent is far from perfect.
 */
export const TREMBLE = 1e-4;

interface Choice {
  regrets: number[];
  /** The weighted sum of the odds played so far, whose average converges. */
  played: number[];
}

/** Whole odds that sum to SCALE. What rounding leaves over goes to the likeliest move. */
function round(odds: readonly number[]): number[] {
  const whole = odds.map((share) => Math.round(share * SCALE));
  const top = Math.max(...whole);
  return whole.with(whole.indexOf(top), top + SCALE - sum(whole));
}

/**
 * Solves one hand by CFR+, with alternating updates and later iterations weighted quadratically.
 * Gives, for each line of betting, the odds of its moves for each cell of `cellOf`.
 */
export function solve(iterations = 5000): Record<string, number[][]> {
  const choices = new Map<Spot, Choice[]>();
  function choiceAt(spot: Spot, own: number, board: number): Choice {
    const row = rowOf(choices, spot);
    const cell = cellOf(spot, own, board);
    row[cell] ??= { regrets: spot.moves.map(() => 0), played: spot.moves.map(() => 0) };
    return row[cell];
  }

  /** The learner's counterfactual value for each rank, given how likely each rank is to get here. */
  function walk(
    spot: Spot,
    board: number,
    learner: number,
    own: number[],
    other: number[],
  ): number[] {
    if (showsBoard(spot) && board === UNSEEN) {
      const dealt = RANKS.map((rank) => walk(spot, rank, learner, own, other));
      return RANKS.map((rank) => sum(dealt, (values) => at(values, rank)));
    }
    if (spot.end) {
      return RANKS.map((mine) =>
        sum(other, (reach, theirs) => {
          const boards = board === UNSEEN ? 4 : Math.max(0, copiesLeft(board, mine, theirs));
          const won =
            learner === 0 ? payoff(spot, mine, theirs, board) : -payoff(spot, theirs, mine, board);
          return reach * copiesLeft(theirs, mine) * boards * won;
        }),
      );
    }
    const here = RANKS.map((rank) => choiceAt(spot, rank, board));
    const intended = here.map(({ regrets }) => normalised(regrets));
    const odds = (rank: number, move: number) =>
      TREMBLE + at(at(intended, rank), move) * (1 - TREMBLE * spot.moves.length);
    const outcomes = spot.next.map((next, move) => {
      const narrow = (reaches: number[]) => reaches.map((reach, rank) => reach * odds(rank, move));
      return spot.mover === learner
        ? walk(next, board, learner, narrow(own), other)
        : walk(next, board, learner, own, narrow(other));
    });
    if (spot.mover !== learner)
      return RANKS.map((rank) => sum(outcomes, (values) => at(values, rank)));
    return here.map((choice, rank) => {
      const gains = outcomes.map((values) => at(values, rank));
      const plan = at(intended, rank);
      const expected = sum(gains, (gain, move) => gain * at(plan, move));
      choice.regrets = choice.regrets.map((regret, move) =>
        Math.max(0, regret + at(gains, move) - expected),
      );
      choice.played = choice.played.map((total, move) => total + at(own, rank) * at(plan, move));
      return sum(gains, (gain, move) => gain * odds(rank, move));
    });
  }

  for (let iteration = 1; iteration <= iterations; iteration++) {
    // The learner's own reach only weights the average, so it carries the iteration's weight.
    const weight = RANKS.map(() => iteration * iteration);
    for (const learner of [0, 1]) walk(START, UNSEEN, learner, weight, [1, 1, 1]);
  }
  return Object.fromEntries(
    [...choices].map(([spot, row]) => [
      spot.line,
      row.map(({ played }) => round(normalised(played))),
    ]),
  );
}

import { at } from "@tiltyard/engine";
import type { Utility } from "../common/finish.ts";
import { sum } from "../common/numbers.ts";
import { payoff, type Spot, showsBoard } from "./betting.ts";
import { copiesLeft, type Policy, RANKS, rangeOf, UNSEEN } from "./policy.ts";

/**
 * What the mover expects to win by each move against an opponent that plays `model`, with the best
 * play afterwards. It searches the whole rest of the hand, knowing only its own card and the board.
 */
export function worthOfMoves(
  model: Policy,
  from: Spot,
  own: number,
  seen: number,
  utility: Utility = (chips) => chips,
): number[] {
  const me = from.mover;

  // `range` weighs each rank of the opponent's by the odds of getting here, so worths simply add.
  function ofMoves(spot: Spot, board: number, range: number[]): number[] {
    return spot.next.map((next, move) => {
      const narrow = (weight: number, rank: number) => weight * at(model(spot, rank, board), move);
      return worth(next, board, spot.mover === me ? range : range.map(narrow));
    });
  }

  function worth(spot: Spot, board: number, range: number[]): number {
    if (showsBoard(spot) && board === UNSEEN) {
      return sum(RANKS, (dealt) => {
        const left = range.map((weight, rank) => (weight * copiesLeft(dealt, own, rank)) / 4);
        return worth(spot, dealt, left);
      });
    }
    if (spot.end) {
      return sum(
        range,
        (weight, rank) =>
          weight *
          utility(me === 0 ? payoff(spot, own, rank, board) : -payoff(spot, rank, own, board)),
      );
    }
    const worths = ofMoves(spot, board, range);
    return spot.mover === me ? Math.max(...worths) : sum(worths);
  }

  const range = rangeOf(model, 1 - me, from, own, seen);
  return ofMoves(from, seen, range).map((chips) => chips / sum(range));
}

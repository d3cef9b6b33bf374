import { at, cached, type Judge } from "@tiltyard/engine";
import { estimatedGrade } from "../common/grade.ts";
import { mean } from "../common/numbers.ts";
import { moveWorths } from "./bots.ts";
import {
  type Amounts,
  jointBest,
  POOLS,
  possibilities,
  remainder,
  valuePairs,
  worth,
} from "./instances.ts";
import { legalMoves, offeredShares, type State, scores, view } from "./rules.ts";

/** How much of a richer pool's extra value a seat tends to collect. Fitted. */
const COLLECTED = 0.45;

/** In points, of which the whole pool is worth 10. */
const BLUNDER = 2;

/** What each seat would score, for every split of the pool. */
function outcomes({ pool, values }: State): [number, number][] {
  return possibilities(pool).shares.map((kept) => [
    worth(kept, at(values, 0)),
    worth(remainder(pool, kept), at(values, 1)),
  ]);
}

/** The mean best joint value of all instances as `setup` draws them, with and without `rival`. */
const usualJointBest = new Map<State["rival"], number>();

export const judge: Judge<State> = {
  basis: "an estimate by search",

  /** Judges a move by what its seat knew, against a partner who concedes steadily. */
  grade(state, seat, move) {
    const seen = view(state, seat);
    return estimatedGrade(move, legalMoves(seen), moveWorths(seen), BLUNDER);
  },

  /** Midway between the last two offers, or before them, half of the best joint value. */
  lead(state) {
    if (state.end) return scores(state);
    const { pool, values, offers } = state;
    if (offers.length < 2) return values.map(() => jointBest(pool, values) / 2);
    const splits = [state, { ...state, offers: offers.slice(0, -1) }].map(offeredShares);
    return values.map((own, seat) => mean(splits.map((shares) => worth(at(shares, seat), own))));
  },

  /** Depends on the instance alone, less its exact mean over all instances as `setup` draws them. */
  luck({ start: { pool, rival, values } }) {
    const usualOf = (any: Amounts) =>
      mean(valuePairs({ pool: any, rival }).map((pair) => jointBest(any, pair)));
    const usual = cached(usualJointBest, rival, () => mean(POOLS.map(usualOf)));
    const luck = COLLECTED * (jointBest(pool, values) - usual);
    return [luck, luck];
  },

  /** The gap is the most that the two scores together could rise with neither falling. */
  figures(state) {
    const deal = state.end?.how === "deal";
    const [first = 0, second = 0] = deal ? scores(state) : [];
    const noWorse = outcomes(state).filter(([one, other]) => one >= first && other >= second);
    const gap = Math.max(...noWorse.map(([one, other]) => one + other)) - first - second;
    return {
      deals: Number(deal),
      pareto_optimal: Number(gap === 0),
      pareto_gap: gap,
      joint_value: first + second,
    };
  },
};

import { addTo, entry, type Solver, sumOf } from "./matrix.ts";
import type { Sample, Term } from "./samples.ts";
import { SparseMatrix } from "./sparse-matrix.ts";

interface Totals {
  points: number;
  weight: number;
  squaredWeight: number;
}

/** All the comparisons of two players. */
interface Pair extends Totals {
  one: number;
  other: number;
}

/** All the comparisons of two teams, with the same players on the same sides. */
interface Lineup extends Totals {
  terms: readonly Term[];
}

export interface Fit {
  /** Natural log-odds against an average player. The sides' advantages follow the players. */
  strengths: Float64Array;
  pairs: readonly Pair[];
  lineups: readonly Lineup[];
  /** The strengths that were given, by player. */
  fixed: ReadonlyMap<number, number>;
  /** Of the log-likelihood at the fit. It has an entry for each two players that met. */
  curvature: SparseMatrix;
  /** Solves against the curvature. */
  solve: Solver;
}

const MAX_STEPS = 200;

/** The curvature that holds a fixed strength in place. */
export const FIXED_CURVATURE = 1e18;

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function expectedScore(strengths: Float64Array, one: number, other: number): number {
  return logistic(entry(strengths, one) - entry(strengths, other));
}

/** Sums the comparisons of each pair and of each line-up. `size` counts the players and the sides. */
function totalsOf(players: number, samples: Iterable<Sample>) {
  const pairs = new Map<number, Pair>();
  const lineups = new Map<string, Lineup>();
  let size = players;
  for (const sample of samples) {
    for (const { one, other, score, weight, terms } of sample) {
      let totals: Totals;
      if (terms) {
        const key = terms.map(({ player, share }) => `${player} ${share}`).join();
        const lineup = lineups.get(key) ?? { terms, points: 0, weight: 0, squaredWeight: 0 };
        lineups.set(key, lineup);
        for (const { player } of terms) size = Math.max(size, player + 1);
        totals = lineup;
      } else {
        const key = one * players + other;
        const pair = pairs.get(key) ?? { one, other, points: 0, weight: 0, squaredWeight: 0 };
        if (pair.weight === 0) pairs.set(key, pair);
        totals = pair;
      }
      totals.points += score * weight;
      totals.weight += weight;
      totals.squaredWeight += weight * weight;
    }
  }
  return { pairs: [...pairs.values()], lineups: [...lineups.values()], size };
}

/**
 * Finds the likeliest strengths by Newton's method. Each player is credited with `prior` drawn
 * comparisons against an average player, which keeps a clean sweep finite.
 */
export function fitStrengths(
  players: number,
  samples: Iterable<Sample>,
  prior: number,
  fixed: Fit["fixed"] = new Map(),
): Fit {
  const { pairs, lineups, size } = totalsOf(players, samples);
  const strengths = Float64Array.from({ length: size }, (_, player) => fixed.get(player) ?? 0);
  for (let steps = 1; ; steps++) {
    const slope = strengths.map((strength) => prior * (0.5 - logistic(strength)));
    const curvature = new SparseMatrix(size);
    for (const [player, strength] of strengths.entries()) {
      curvature.add(player, player, prior * logistic(strength) * logistic(-strength));
    }
    // Only differences are then known, and this holds the first player at zero.
    if (prior === 0 && fixed.size === 0) curvature.add(0, 0, 1);
    for (const player of fixed.keys()) curvature.add(player, player, FIXED_CURVATURE);
    for (const { one, other, points, weight } of pairs) {
      const expected = expectedScore(strengths, one, other);
      addTo(slope, one, points - weight * expected);
      addTo(slope, other, weight * expected - points);
      curvature.addBetween(one, other, weight * expected * (1 - expected));
    }
    for (const { terms, points, weight } of lineups) {
      const expected = logistic(sumOf(strengths, terms));
      for (const { player, share } of terms) {
        addTo(slope, player, share * (points - weight * expected));
      }
      curvature.addAlong(terms, weight * expected * (1 - expected));
    }
    const solve = curvature.solver();
    const step = solve(slope);
    const longest = step.reduce((most, change) => Math.max(most, Math.abs(change)), 0);
    if (longest < 1e-8 || steps === MAX_STEPS) {
      return { strengths, pairs, lineups, fixed, curvature, solve };
    }
    // Far from the fit the likelihood is almost flat, and a whole step would overshoot.
    for (const [player, change] of step.entries()) {
      addTo(strengths, player, change / Math.max(1, longest));
    }
  }
}

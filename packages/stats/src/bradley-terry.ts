import { addTo, entry, Matrix } from "./matrix.ts";
import type { Sample } from "./samples.ts";

/** All the comparisons of two players. */
interface Pair {
  one: number;
  other: number;
  points: number;
  weight: number;
  squaredWeight: number;
}

export interface Fit {
  /** Natural log-odds against an average player. */
  strengths: Float64Array;
  pairs: readonly Pair[];
  /** The strengths that were given, by player. */
  fixed: ReadonlyMap<number, number>;
  /** Solves against the curvature of the log-likelihood at the fit. */
  solve(vector: Float64Array): Float64Array;
}

const MOST_STEPS = 200;

/** The curvature that holds a fixed strength in place. */
export const STIFFNESS = 1e18;

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function expectedScore(strengths: Float64Array, one: number, other: number): number {
  return logistic(entry(strengths, one) - entry(strengths, other));
}

function pairsOf(players: number, samples: Iterable<Sample>): Pair[] {
  const pairs = new Map<number, Pair>();
  for (const sample of samples) {
    for (const { one, other, score, weight } of sample) {
      const key = one * players + other;
      let pair = pairs.get(key);
      if (!pair) {
        pair = { one, other, points: 0, weight: 0, squaredWeight: 0 };
        pairs.set(key, pair);
      }
      pair.points += score * weight;
      pair.weight += weight;
      pair.squaredWeight += weight * weight;
    }
  }
  return [...pairs.values()];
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
  const pairs = pairsOf(players, samples);
  const strengths = Float64Array.from({ length: players }, (_, player) => fixed.get(player) ?? 0);
  for (let steps = 1; ; steps++) {
    const slope = strengths.map((strength) => prior * (0.5 - logistic(strength)));
    const curvature = new Matrix(players);
    for (const [player, strength] of strengths.entries()) {
      curvature.add(player, player, prior * logistic(strength) * logistic(-strength));
    }
    // Only differences are then known, and this holds the first player at zero.
    if (prior === 0 && fixed.size === 0) curvature.add(0, 0, 1);
    for (const player of fixed.keys()) curvature.add(player, player, STIFFNESS);
    for (const { one, other, points, weight } of pairs) {
      const expected = expectedScore(strengths, one, other);
      addTo(slope, one, points - weight * expected);
      addTo(slope, other, weight * expected - points);
      curvature.addBetween(one, other, weight * expected * (1 - expected));
    }
    const solve = curvature.solver();
    const step = solve(slope);
    const longest = step.reduce((most, change) => Math.max(most, Math.abs(change)), 0);
    if (longest < 1e-8 || steps === MOST_STEPS) return { strengths, pairs, fixed, solve };
    // Far from the fit the likelihood is almost flat, and a whole step would overshoot.
    for (const [player, change] of step.entries()) {
      addTo(strengths, player, change / Math.max(1, longest));
    }
  }
}

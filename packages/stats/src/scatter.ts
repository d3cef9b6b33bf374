// The noise in a fit's results: the middle matrix of the sandwich estimator, which gives a rating its interval.
import { expectedScore, type Fit, logistic } from "./bradley-terry.ts";
import { addTo, entry, sumOf } from "./matrix.ts";
import type { Sample } from "./samples.ts";
import { SparseMatrix } from "./sparse-matrix.ts";

/** The most that a score between 0 and 1 can vary. */
export const MAX_VARIANCE = 0.25;

/**
 * How many times over the results that a fit absorbs count as noise. It is set by the coverage of
 * the intervals: at 1.3 some fall under 93% at 20 rounds, and at 1.45 some pass 97% at 200.
 */
export const NOISE_INFLATION = 1.4;

/** Sums how far the samples stray from the fit, and counts the samples of each player. */
function observed({ strengths }: Fit, samples: Iterable<Sample>) {
  const players = strengths.length;
  const scatter = new SparseMatrix(players);
  const counts = new Float64Array(players);
  // For each pair, the sums of these powers of its residuals.
  const [squares, fourths] = [new SparseMatrix(players), new SparseMatrix(players)];
  for (const sample of samples) {
    const residuals = new Map<number, number>();
    for (const { one, other, score, weight, terms } of sample) {
      if (terms) {
        const residual = weight * (score - logistic(sumOf(strengths, terms)));
        for (const { player, share } of terms) {
          residuals.set(player, (residuals.get(player) ?? 0) + share * residual);
        }
        continue;
      }
      const residual = score - expectedScore(strengths, one, other);
      residuals.set(one, (residuals.get(one) ?? 0) + weight * residual);
      residuals.set(other, (residuals.get(other) ?? 0) - weight * residual);
      const square = residual * residual;
      squares.add(one, other, square);
      fourths.add(one, other, square * square);
    }
    for (const [row, first] of residuals) {
      addTo(counts, row, 1);
      for (const [column, second] of residuals) scatter.add(row, column, first * second);
    }
  }

  /**
   * The typical square of a pair's residuals, as a share of the most variance. Each weighs by its own
   * square, so small ones count for little, and one of full size stands in until some are seen.
   */
  function residualSize(one: number, other: number): number {
    const weight = squares.get(one, other) + MAX_VARIANCE;
    const typical = (fourths.get(one, other) + MAX_VARIANCE ** 2) / weight;
    return Math.min(1, typical / MAX_VARIANCE);
  }
  return { scatter, counts, residualSize };
}

/**
 * A plain sandwich sees only how far results stray from the fit. After a sweep, a string of draws
 * or a single meeting that is not at all, and it would claim certainty. So two things are added as
 * noise: the prior's comparisons, and the share of each pair's results that the fit has absorbed.
 */
export function scatterOf(fit: Fit, samples: Iterable<Sample>, prior: number) {
  const { scatter, counts, residualSize } = observed(fit, samples);
  const inverse = fit.curvature.partialInverse();
  for (const player of counts.keys()) scatter.add(player, player, prior * MAX_VARIANCE);
  // A fixed strength absorbs nothing, however few its samples.
  const fittedTo = (player: number) => (fit.fixed.has(player) ? Infinity : entry(counts, player));
  for (const { one, other, weight, squaredWeight } of fit.pairs) {
    const expected = expectedScore(fit.strengths, one, other);
    const variance = expected * (1 - expected);
    const leverage = squaredWeight * variance * inverse.between(one, other);
    // Clustering by sample hides one whole sample, however many comparisons it holds.
    const oneSample = weight / Math.min(fittedTo(one), fittedTo(other));
    const absorbed = Math.max(leverage * MAX_VARIANCE, oneSample * variance);
    scatter.addBetween(one, other, NOISE_INFLATION * residualSize(one, other) * absorbed);
  }
  for (const { terms, weight, squaredWeight } of fit.lineups) {
    const expected = logistic(sumOf(fit.strengths, terms));
    const variance = expected * (1 - expected);
    const leverage = squaredWeight * variance * inverse.along(terms);
    const oneSample = weight / Math.min(...terms.map(({ player }) => fittedTo(player)));
    scatter.addAlong(
      terms,
      NOISE_INFLATION * Math.max(leverage * MAX_VARIANCE, oneSample * variance),
    );
  }
  return { varianceOf: scatter.quadraticForm(), counts };
}

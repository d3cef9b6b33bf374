import { fitStrengths, logistic } from "./bradley-terry.ts";
import { normalCdf, Z95 } from "./distributions.ts";
import { groupsOf } from "./groups.ts";
import { dot, entry, Matrix } from "./matrix.ts";
import type { Sample } from "./samples.ts";
import { CAUTION, MOST_VARIANCE, scatterOf } from "./scatter.ts";

const AVERAGE = 1500;
const ELO = 400 / Math.LN10;
const PRIOR = 1;

interface RatingOptions {
  /** The player who is fixed at 1500. By default the average of those who played is. */
  anchor?: number;
  /** Drawn comparisons against an average player that each is credited with. By default 1. */
  prior?: number;
}

interface Rating {
  rating: number;
  /** The 95% interval. */
  low: number;
  high: number;
  /** How many samples the player is in. */
  samples: number;
  /** The first player of those that it is linked to by comparisons, directly or through others. */
  group: number;
}

export interface Ratings {
  players: Rating[];
  /** The probability that the first is the stronger. */
  better(one: number, other: number): number;
}

/**
 * Bradley-Terry ratings on the Elo scale, with sandwich intervals over the samples, which are
 * gone through twice. The prior pulls lopsided ratings inwards, so the far end of an interval is
 * moved out by that pull.
 */
export function rate(
  players: number,
  samples: Iterable<Sample>,
  { anchor, prior = PRIOR }: RatingOptions = {},
): Ratings {
  const fit = fitStrengths(players, samples, prior);
  const { strengths } = fit;
  const only = (player: number) => strengths.map((_, index) => Number(index === player));
  const inverse = new Matrix(players);
  for (const player of strengths.keys()) inverse.row(player).set(fit.solve(only(player)));
  const { scatter, counts } = scatterOf(fit, samples, inverse, prior);

  function errorOf(player: number, against: Float64Array): number {
    const response = inverse.row(player).map((value, index) => value - entry(against, index));
    return Math.sqrt(Math.max(0, scatter.weigh(response)));
  }

  const played = counts.filter((count) => count > 0).length;
  const average = counts.map((count) => (count > 0 ? 1 / played : 0));
  const origin = anchor === undefined ? average : only(anchor);
  const against = fit.solve(origin);
  const pulls = fit.solve(strengths.map((strength) => prior * (logistic(strength) - 0.5)));
  const zero = dot(origin, strengths);
  const middle = dot(average, strengths);
  const commonPull = dot(origin, pulls);
  return {
    players: groupsOf(players, fit.pairs).map((group, player) => {
      const samples = entry(counts, player);
      const strength = samples > 0 || player === anchor ? entry(strengths, player) : middle;
      const rating = AVERAGE + ELO * (strength - zero);
      const reach = Z95 * errorOf(player, against);
      const pull = entry(pulls, player) - commonPull;
      const low = rating + ELO * (Math.min(0, pull) - reach);
      const high = rating + ELO * (Math.max(0, pull) + reach);
      return { rating, low, high, samples, group };
    }),
    better: (one, other) =>
      normalCdf(
        (entry(strengths, one) - entry(strengths, other)) / errorOf(one, inverse.row(other)),
      ),
  };
}

/**
 * The half-width of the 95% interval to expect for each of some equal agents, when each plays
 * `rounds` rounds in all. It supposes two matches a round, no draws and no shared luck.
 */
export function expectedError({ agents, rounds }: { agents: number; rounds: number }): number {
  // In an even field, each contrast has the curvature and the scatter of this many comparisons.
  const comparisons = (rounds * agents) / (agents - 1);
  const absorbed = Math.min(comparisons, Math.max(2, agents));
  const scatter = MOST_VARIANCE * (PRIOR + CAUTION * absorbed + (comparisons - absorbed) / 2);
  const curvature = MOST_VARIANCE * (PRIOR + comparisons);
  return (Z95 * ELO * Math.sqrt(scatter * (1 - 1 / agents))) / curvature;
}

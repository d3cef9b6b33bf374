import { FIXED_CURVATURE, fitStrengths, logistic } from "./bradley-terry.ts";
import { normalCdf, Z95 } from "./distributions.ts";
import { groupsOf } from "./groups.ts";
import { type HeadToHead, headToHead } from "./head-to-head.ts";
import { addTo, dot, entry } from "./matrix.ts";
import { NO_SPREAD } from "./means.ts";
import { type Misfit, misfitsOf } from "./misfit.ts";
import type { Sample } from "./samples.ts";
import { MAX_VARIANCE, NOISE_INFLATION, scatterOf } from "./scatter.ts";

const AVERAGE = 1500;
export const ELO = 400 / Math.LN10;
const PRIOR = 1;

/** A probability this high is not worth another pass over the samples. */
const SETTLED = 0.9999;

/**
 * Where each meets only its neighbours, the prior's pull on every link of the chain adds up, and on
 * a fixed scale it is a plain bias. At 0.1 a sweep overshoots, and ratings miss by more.
 */
const ADAPTIVE_PRIOR = 0.4;

/** In Elo: the standard error of a step that is known to ±30, and how far off a step is still near. */
const TYPICAL_STEP_ERROR = 16;
const NEAR = 50;

/** A step of a ladder: a rating that is the sum of measured steps, and the standard error of that sum. */
interface FixedRating {
  player: number;
  rating: number;
  error: number;
}

export interface RatingOptions {
  /** Players whose ratings are given, and set the scale in place of `anchor`. */
  fixed?: readonly FixedRating[];
  /**
   * The results chose the opponents. The prior is then weaker, and an interval widens if another
   * choice would have given another rating.
   */
  adaptive?: boolean;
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
  /** The part of the half-width that is from misfit, and from the error of nearby steps. */
  floor: number;
  misfit?: Misfit;
  /** How many samples the player is in. */
  samples: number;
  /** The first player of those that it is linked to by comparisons, directly or through others. */
  group: number;
}

export interface Ratings {
  /** In a large field, everyone's intervals take longer than the fit. */
  players(): Rating[];
  player(player: number): Rating;
  /** The probability that the first is the stronger. */
  better(one: number, other: number): number;
  /** The same from their results against each other alone. Null if they never met. */
  beats(one: number, other: number): number | null;
}

/** The weight of each fixed rating at a point of the ladder: linear between two, and flat past the ends. */
function weightsAt(fixed: readonly FixedRating[], rating: number): number[] {
  const rising = fixed.toSorted((one, other) => one.rating - other.rating);
  const below = rising.findLast((level) => level.rating <= rating);
  const above = rising.find((level) => level.rating > rating);
  if (!below || !above) return fixed.map((level) => Number(level === (below ?? above)));
  const part = (rating - below.rating) / (above.rating - below.rating);
  return fixed.map((level) => (level === above ? part : level === below ? 1 - part : 0));
}

/**
 * What the fixed ratings' errors add to a contrast. Two of them share the steps below the lower one.
 * They define the scale, so the error that they have at `rating` is no error of a player rated
 * there. What remains is that of the steps between it and the opponents that it met.
 */
function ladderVariance(
  fixed: readonly FixedRating[],
  response: Float64Array,
  rating?: number,
): number {
  const follows = Float64Array.from(
    fixed,
    ({ player }) => FIXED_CURVATURE * entry(response, player),
  );
  if (rating !== undefined) {
    const total = follows.reduce((sum, weight) => sum + weight, 0);
    for (const [level, weight] of weightsAt(fixed, rating).entries()) {
      addTo(follows, level, -total * weight);
    }
  }
  let variance = 0;
  for (const [row, one] of fixed.entries()) {
    for (const [column, other] of fixed.entries()) {
      const shared = (Math.min(one.error, other.error) / ELO) ** 2;
      variance += entry(follows, row) * entry(follows, column) * shared;
    }
  }
  return Math.max(0, variance);
}

/**
 * `ladderVariance` supposes that a rating's place among the levels is known to within a step, which
 * fails where a step was measured roughly. This is half of the largest variance that a nearby step has
 * beyond the usual, a share set by the coverage of the intervals.
 */
function roughStepVariance(fixed: readonly FixedRating[], rating: number): number {
  const ladder = fixed.toSorted((one, other) => one.error - other.error);
  const excesses = ladder.slice(1).map((upper, step) => {
    const lower = ladder[step] ?? upper;
    const distance = Math.abs(2 * rating - upper.rating - lower.rating) / 2;
    const isNear = distance <= Math.abs(upper.rating - lower.rating) / 2 + NEAR;
    return isNear ? upper.error ** 2 - lower.error ** 2 - TYPICAL_STEP_ERROR ** 2 : 0;
  });
  return Math.max(0, ...excesses) / 2 / ELO ** 2;
}

function fitOf(players: number, samples: Iterable<Sample>, options: RatingOptions) {
  const { fixed = [], adaptive, prior = adaptive ? ADAPTIVE_PRIOR : PRIOR } = options;
  // The rating at which strength is zero, and towards which the prior pulls.
  const centre = fixed.reduce((sum, { rating }) => sum + rating / fixed.length, 0);
  const given = new Map(fixed.map(({ player, rating }) => [player, (rating - centre) / ELO]));
  return { fit: fitStrengths(players, samples, prior, given), prior, centre, given };
}

/** Whether `rate` would put the first above the second. It takes a fraction of the time. */
export function ratesHigher(
  players: number,
  samples: Iterable<Sample>,
  options: RatingOptions,
  [one, other]: readonly [number, number],
): boolean {
  const { strengths } = fitOf(players, samples, options).fit;
  return entry(strengths, one) - entry(strengths, other) > NO_SPREAD;
}

/**
 * Bradley-Terry ratings on the Elo scale, with sandwich intervals over the samples, which are
 * gone through twice. The prior pulls lopsided ratings inwards, so the far end of an interval is
 * moved out by that pull.
 */
export function rate(
  players: number,
  samples: Iterable<Sample>,
  options: RatingOptions = {},
): Ratings {
  const { anchor, fixed = [], adaptive } = options;
  const { fit, prior, centre, given } = fitOf(players, samples, options);
  const misfits = adaptive ? misfitsOf(fit) : [];
  const { strengths } = fit;
  const { varianceOf, counts } = scatterOf(fit, samples, prior);

  function only(player: number): Float64Array {
    const weights = new Float64Array(strengths.length);
    weights[player] = 1;
    return weights;
  }

  /** The standard error of a player's gap to `other`, or to the origin, and the part that play leaves. */
  function errorOf(player: number, origin: Float64Array, other?: number) {
    const contrast = only(player);
    for (let index = 0; index < origin.length; index++)
      addTo(contrast, index, -entry(origin, index));
    const response = fit.solve(contrast);
    const misfit = (one?: number) => (one === undefined ? 0 : (misfits[one]?.variance ?? 0));
    const ofMisfit = player === other ? 0 : misfit(player) + misfit(other);
    const rating = other === undefined ? centre + ELO * entry(strengths, player) : undefined;
    const rough = rating === undefined || given.has(player) ? 0 : roughStepVariance(fixed, rating);
    const lasting = ofMisfit + rough + ladderVariance(fixed, response, rating);
    const whole = Math.sqrt(Math.max(0, varianceOf(response)) + lasting);
    return { whole, lasting: Math.sqrt(lasting) };
  }

  const hasPlayed = (count: number, player: number) => count > 0 && player < players;
  const played = counts.filter(hasPlayed).length;
  const average = counts.map((count, player) => (hasPlayed(count, player) ? 1 / played : 0));
  const absolute = fixed.length > 0;
  const origin = absolute
    ? new Float64Array(strengths.length)
    : anchor === undefined
      ? average
      : only(anchor);
  const pulls = fit.solve(strengths.map((strength) => prior * (logistic(strength) - 0.5)));
  const zero = dot(origin, strengths);
  const middle = dot(average, strengths);
  const commonPull = dot(origin, pulls);
  // Fixed players are on one scale without meeting.
  const links = fixed.map(({ player }) => ({ one: fixed[0]?.player ?? player, other: player }));
  for (const { terms } of fit.lineups) {
    const [one = 0, ...others] = terms.map(({ player }) => player).filter((one) => one < players);
    for (const other of others) links.push({ one, other });
  }
  let direct: HeadToHead | undefined;
  function met(): HeadToHead {
    direct ??= headToHead(players, samples);
    return direct;
  }
  /** A normal error understates a clean sweep, whose own probability is known exactly. */
  const atLeastUnbeaten = (probability: number, one: number, other: number) =>
    probability > 0.5 && probability < SETTLED
      ? Math.max(probability, met().unbeaten(one, other))
      : probability;
  const groups = groupsOf(players, [...fit.pairs, ...links]);
  function ratingOf(player: number): Rating {
    const samples = entry(counts, player);
    const placed = samples > 0 || player === anchor || given.has(player);
    const strength = placed ? entry(strengths, player) : middle;
    const rating = (absolute ? centre : AVERAGE) + ELO * (strength - zero);
    const error = errorOf(player, origin, anchor);
    const halfWidth = Z95 * error.whole;
    const pull = entry(pulls, player) - commonPull;
    const low = rating + ELO * (Math.min(0, pull) - halfWidth);
    const high = rating + ELO * (Math.max(0, pull) + halfWidth);
    const floor = ELO * Z95 * error.lasting;
    const group = groups[player] ?? player;
    return { rating, low, high, floor, misfit: misfits[player], samples, group };
  }
  let everyone: Rating[] | undefined;
  return {
    players() {
      everyone ??= groups.map((_, player) => ratingOf(player));
      return everyone;
    },
    player: (player) => everyone?.[player] ?? ratingOf(player),
    better(one, other) {
      const gap = entry(strengths, one) - entry(strengths, other);
      const error = errorOf(one, only(other), other).whole;
      return atLeastUnbeaten(normalCdf(gap / error), one, other);
    },
    beats(one, other) {
      const probability = met().beats(one, other);
      return probability === null ? null : atLeastUnbeaten(probability, one, other);
    },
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
  const scatter =
    MAX_VARIANCE * (PRIOR + NOISE_INFLATION * absorbed + (comparisons - absorbed) / 2);
  const curvature = MAX_VARIANCE * (PRIOR + comparisons);
  return (Z95 * ELO * Math.sqrt(scatter * (1 - 1 / agents))) / curvature;
}

// Finds the players whose results against different opponents no one rating explains.
import { expectedScore, type Fit } from "./bradley-terry.ts";

/** A whole comparison is a round, which has at least this many matches. */
const TRIALS = 2;

/** A normal variable is above this many standard deviations 1% of the time. */
const Z99 = 2.326;

/** The share of the points that a player took from an opponent, and the share that the fit gives it. */
interface OpponentResult {
  opponent: number;
  score: number;
  expected: number;
}

export interface Misfit {
  /** What the choice of opponents adds to the variance of its strength. */
  variance: number;
  /** Where it most surely beat the fit, and where it most surely fell short. */
  above: OpponentResult;
  below: OpponentResult;
}

interface Meeting extends OpponentResult {
  trials: number;
}

/** Twice the log-likelihood that the fit loses against the score itself. */
function deviance({ score, expected, trials }: Meeting): number {
  const part = (seen: number, due: number) => (seen > 0 ? seen * Math.log(seen / due) : 0);
  return Math.max(0, 2 * trials * (part(score, expected) + part(1 - score, 1 - expected)));
}

/** The 99th percentile of chi-squared, by Wilson and Hilferty's approximation. */
function chiSquared99(degrees: number): number {
  const spread = 2 / (9 * degrees);
  return degrees * (1 - spread + Z99 * Math.sqrt(spread)) ** 3;
}

/**
 * Each opponent gives its own reading of a player's strength. If the readings differ by more than
 * chance, their spread is estimated as DerSimonian and Laird do for the studies of a meta-analysis.
 */
function misfitOf(meetings: readonly Meeting[]): Misfit | undefined {
  const degrees = meetings.length - 1;
  const total = meetings.reduce((sum, meeting) => sum + deviance(meeting), 0);
  if (degrees < 1 || total <= chiSquared99(degrees)) return undefined;
  // Halfway to the score, since an upset that the fit thought impossible would have no weight.
  const weights = meetings.map(({ score, expected, trials }) => {
    const middle = (score + expected) / 2;
    return trials * middle * (1 - middle);
  });
  const weight = weights.reduce((sum, one) => sum + one, 0);
  const concentration = weights.reduce((sum, one) => sum + (one / weight) ** 2, 0);
  const spread = (total - degrees) / (weight * (1 - concentration));
  const signed = (one: Meeting) => Math.sign(one.score - one.expected) * deviance(one);
  const above = meetings.reduce((best, one) => (signed(one) > signed(best) ? one : best));
  const below = meetings.reduce((best, one) => (signed(one) < signed(best) ? one : best));
  return { variance: spread * concentration, above, below };
}

/** By player. Undefined where one rating fits. */
export function misfitsOf({ strengths, pairs, fixed }: Fit): (Misfit | undefined)[] {
  const meetings = Array.from(strengths, (): Meeting[] => []);
  for (const { one, other, points, weight } of pairs) {
    const [score, trials] = [points / weight, TRIALS * weight];
    const expected = expectedScore(strengths, one, other);
    meetings[one]?.push({ opponent: other, score, expected, trials });
    meetings[other]?.push({ opponent: one, score: 1 - score, expected: 1 - expected, trials });
  }
  return meetings.map((own, player) => (fixed.has(player) ? undefined : misfitOf(own)));
}

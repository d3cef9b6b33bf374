// What two players' results against each other show, with no model of how leads add up.
import { normalCdf } from "./distributions.ts";
import type { Sample } from "./samples.ts";

/** Two pseudo-samples of the greatest spread, so that a few one-sided ones do not look certain. */
const PRIOR_SQUARES = 0.5;

export interface HeadToHead {
  /** The probability that the first is the stronger, if it never lost a sample: the exact sign test. */
  unbeaten(one: number, other: number): number;
  /** The probability that the first takes most of the points from the other. Null if they never met. */
  beats(one: number, other: number): number | null;
}

/** Comparisons of teams are left out. */
export function headToHead(players: number, samples: Iterable<Sample>): HeadToHead {
  // Each sum is from the side of the lower-numbered player.
  const pairs = new Map<number, { lead: number; squares: number; won: number; lost: number }>();
  const keyOf = (one: number, other: number) =>
    Math.min(one, other) * players + Math.max(one, other);
  for (const sample of samples) {
    const leads = new Map<number, number>();
    for (const { one, other, score, weight, terms } of sample) {
      const key = keyOf(one, other);
      const lead = Math.sign(other - one) * weight * (score - 0.5);
      if (!terms) leads.set(key, (leads.get(key) ?? 0) + lead);
    }
    for (const [key, lead] of leads) {
      const sums = pairs.get(key) ?? { lead: 0, squares: 0, won: 0, lost: 0 };
      pairs.set(key, sums);
      sums.lead += lead;
      sums.squares += lead * lead;
      sums.won += Number(lead > 1e-9);
      sums.lost += Number(lead < -1e-9);
    }
  }
  return {
    unbeaten(one, other) {
      const { won = 0, lost = 0 } = pairs.get(keyOf(one, other)) ?? {};
      const [wins, losses] = one < other ? [won, lost] : [lost, won];
      return losses > 0 ? 0 : 1 - 2 ** -wins;
    },
    beats(one, other) {
      const sums = pairs.get(keyOf(one, other));
      if (!sums) return null;
      const lead = Math.sign(other - one) * sums.lead;
      return normalCdf(lead / Math.sqrt(sums.squares + PRIOR_SQUARES));
    },
  };
}

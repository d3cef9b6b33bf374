import type { Estimate } from "@tiltyard/stats";

const GRAIN = 2 ** 32;

/** Rounds to a grid on which sums are exact, and so the same in whatever order matches come. */
export function summable(value: number): number {
  return Math.round(value * GRAIN) / GRAIN;
}

export function rounded(value: number, places: number): number {
  // Adding 0 turns -0 into 0.
  return Number(value.toFixed(places)) + 0;
}

export function roundedEstimate({ mean, low, high }: Estimate): Estimate {
  return { mean: rounded(mean, 4), low: low && rounded(low, 4), high: high && rounded(high, 4) };
}

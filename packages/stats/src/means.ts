import { student95 } from "./distributions.ts";

/** A mean with its 95% interval. Values that have not varied yet give no interval. */
export interface Estimate {
  mean: number;
  low: number | null;
  high: number | null;
}

/** Rounding leaves equal values with a tiny variance. */
export const NO_SPREAD = 1e-12;

export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}

/** Student's interval. */
export function estimateMean(values: readonly number[]): Estimate {
  const mean = meanOf(values);
  let squares = 0;
  for (const value of values) squares += (value - mean) ** 2;
  if (squares < NO_SPREAD) return { mean, low: null, high: null };
  const degrees = values.length - 1;
  const halfWidth = student95(degrees) * Math.sqrt(squares / degrees / values.length);
  return { mean, low: mean - halfWidth, high: mean + halfWidth };
}

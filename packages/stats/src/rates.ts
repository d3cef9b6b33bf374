import { student95, studentCdf } from "./distributions.ts";

/** What one sample adds to a rate: so much in all, over so many occasions. */
export interface Count {
  sum: number;
  occasions: number;
}

/** With fewer samples on a side, one in which all happened to agree would look like proof. */
const MIN_COMPARED = 8;

function total(counts: Iterable<Count>): Count {
  const all = { sum: 0, occasions: 0 };
  for (const { sum, occasions } of counts) {
    all.sum += sum;
    all.occasions += occasions;
  }
  return all;
}

function squaredErrors(counts: Iterable<Count>, rate: number): number {
  let squares = 0;
  for (const { sum, occasions } of counts) squares += (sum - rate * occasions) ** 2;
  return squares;
}

/**
 * The mean of an occasion, with a 95% interval that lets the occasions of one sample depend on each
 * other. Each end is Student's for a ratio, after adding one pseudo-sample at that end of `range`,
 * so that what is rare, or was never seen, is not ruled out. It needs at least one sample.
 */
export function estimateRate(counts: readonly Count[], range: readonly [number, number]) {
  const { sum, occasions } = total(counts);
  const mean = sum / occasions;
  // As large as the sample that a typical occasion is in.
  const size = counts.reduce((squares, one) => squares + one.occasions ** 2, 0) / occasions;
  const multiplier = student95(counts.length) * Math.sqrt((counts.length + 1) / counts.length);
  function end(extreme: number, side: 1 | -1): number {
    const padded = [...counts, { sum: extreme * size, occasions: size }];
    const rate = (sum + extreme * size) / (occasions + size);
    return rate + (side * multiplier * Math.sqrt(squaredErrors(padded, rate))) / (occasions + size);
  }
  const [lowest, highest] = range;
  return { mean, low: Math.max(lowest, end(lowest, -1)), high: Math.min(highest, end(highest, 1)) };
}

function sideOf<Key>(counts: ReadonlyMap<Key, Count>) {
  const { sum, occasions } = total(counts.values());
  const rate = sum / occasions;
  let sizes = 0;
  for (const count of counts.values()) sizes += count.occasions ** 2;
  return {
    rate,
    occasions,
    squares: squaredErrors(counts.values(), rate),
    // Samples of unequal size are worth fewer of equal size.
    degrees: Math.round(occasions ** 2 / sizes) - 1,
    error(key: Key): number {
      const count = counts.get(key);
      return count ? (count.sum - rate * count.occasions) / occasions : 0;
    },
  };
}

/**
 * Student's two-sided p-value for two rates being equal. Samples with one key may depend on each
 * other. It takes the larger of two variances: the paired one is too small where the side with
 * fewer samples has not yet seen a rare event, and the pooled one where the two sides are opposed.
 */
export function compareRates<Key>(
  one: ReadonlyMap<Key, Count>,
  other: ReadonlyMap<Key, Count>,
): number {
  if (Math.min(one.size, other.size) < MIN_COMPARED) return 1;
  const [first, second] = [sideOf(one), sideOf(other)];
  const degrees = Math.min(first.degrees, second.degrees);
  const gap = Math.abs(first.rate - second.rate);
  // Rounding leaves equal rates slightly apart.
  if (degrees < 1 || gap <= 1e-9 * Math.abs(first.rate)) return 1;
  let paired = 0;
  for (const key of new Set([...one.keys(), ...other.keys()])) {
    paired += (first.error(key) - second.error(key)) ** 2;
  }
  const pooled = (first.squares + second.squares) / (first.occasions * second.occasions);
  const variance = (Math.max(paired, pooled) * (degrees + 1)) / degrees;
  return 2 * studentCdf(-gap / Math.sqrt(variance), degrees);
}

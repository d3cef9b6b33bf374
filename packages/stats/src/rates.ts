import { normalCdf, student95 } from "./distributions.ts";

/** What one sample adds to a rate: so much in all, over so many occasions. */
export interface Count {
  sum: number;
  occasions: number;
}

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
 * other. Each end is Student's for a ratio, after adding one made-up sample at that end of `range`,
 * so that what is rare, or was never seen, is not ruled out. It needs at least one sample.
 */
export function estimateRate(counts: readonly Count[], range: readonly [number, number]) {
  const { sum, occasions } = total(counts);
  const mean = sum / occasions;
  // As large as the sample that a typical occasion is in.
  const size = counts.reduce((squares, one) => squares + one.occasions ** 2, 0) / occasions;
  const reach = student95(counts.length) * Math.sqrt((counts.length + 1) / counts.length);
  function end(extreme: number, side: 1 | -1): number {
    const padded = [...counts, { sum: extreme * size, occasions: size }];
    const rate = (sum + extreme * size) / (occasions + size);
    return rate + (side * reach * Math.sqrt(squaredErrors(padded, rate))) / (occasions + size);
  }
  const [lowest, highest] = range;
  return { mean, low: Math.max(lowest, end(lowest, -1)), high: Math.min(highest, end(highest, 1)) };
}

/**
 * The two-sided p-value of two rates being equal. Samples with one key may depend on each other.
 * It takes the larger of two variances: the paired one is too small where the side with fewer
 * samples has not yet seen a rare event, and the pooled one where the two sides are opposed.
 */
export function compareRates<Key>(
  one: ReadonlyMap<Key, Count>,
  other: ReadonlyMap<Key, Count>,
): number {
  const [first, second] = [total(one.values()), total(other.values())];
  const occasions = first.occasions + second.occasions;
  const rate = (first.sum + second.sum) / occasions;
  const error = (count: Count | undefined, side: Count) =>
    count ? (count.sum - rate * count.occasions) / side.occasions : 0;
  let paired = 0;
  for (const key of new Set([...one.keys(), ...other.keys()])) {
    paired += (error(one.get(key), first) - error(other.get(key), second)) ** 2;
  }
  const squares = squaredErrors(one.values(), rate) + squaredErrors(other.values(), rate);
  const pooled = squares / (first.occasions * second.occasions);
  const gap = Math.abs(first.sum / first.occasions - second.sum / second.occasions);
  // Rounding leaves equal rates a trace apart.
  if (gap <= 1e-9 * Math.abs(rate)) return 1;
  return 2 * normalCdf(-gap / Math.sqrt(Math.max(paired, pooled)));
}

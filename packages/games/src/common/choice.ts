import { pick, type Random } from "@tiltyard/engine";

/** One of the items of highest merit. Merits that differ only by rounding count as equal. */
export function bestOf<Item>(
  random: Random,
  items: readonly Item[],
  merit: (item: Item) => number,
): Item {
  const merits = items.map(merit);
  const enough = Math.max(...merits) - 1e-9;
  const best = items.filter((_, index) => (merits[index] ?? -Infinity) >= enough);
  return pick(random, best);
}

/** The first of the highest. */
export function indexOfBest(merits: readonly number[]): number {
  return merits.indexOf(Math.max(...merits));
}

/** The share that a point from 0 to 1 falls in, or the largest if rounding leaves it past them all. */
export function indexAt(shares: readonly number[], point: number): number {
  let left = point;
  for (const [index, share] of shares.entries()) {
    left -= share;
    if (left < 0) return index;
  }
  return indexOfBest(shares);
}

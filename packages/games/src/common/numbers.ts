/** Adds up numbers, or a term for each item. */
export function sum(items: readonly number[]): number;
export function sum<Item>(
  items: readonly Item[],
  term: (item: Item, index: number) => number,
): number;
export function sum<Item>(
  items: readonly Item[],
  term: (item: Item, index: number) => number = Number,
): number {
  return items.reduce((total: number, item, index) => total + term(item, index), 0);
}

export function mean(numbers: readonly number[]): number {
  return sum(numbers) / numbers.length;
}

/** Weights as shares that sum to 1. With no weight at all, the shares are equal. */
export function normalised(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
}

import { at, cached } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";

export const ITEMS = ["book", "hat", "ball"];

/** What the whole pool is worth to each seat. */
export const POOL_VALUE = 10;

/** A number for each kind of item: how many, or the value of one. */
export type Amounts = readonly number[];

export function worth(items: Amounts, values: Amounts): number {
  return sum(items, (count, kind) => count * at(values, kind));
}

export function remainder(pool: Amounts, kept: Amounts): Amounts {
  return pool.map((count, kind) => count - at(kept, kind));
}

/** Every list of amounts from none up to `most`. */
function upTo(most: Amounts): Amounts[] {
  return most.reduce<Amounts[]>(
    (lists, top) =>
      lists.flatMap((list) => Array.from({ length: top + 1 }, (_, amount) => [...list, amount])),
    [[]],
  );
}

/** Five to seven items, with at least one of each kind. */
export const POOLS = upTo([5, 5, 5]).filter((pool) => {
  const size = sum(pool);
  return !pool.includes(0) && size >= 5 && size <= 7;
});

/** The most that both seats together can score: each item goes to whoever values it more. */
export function jointBest(pool: Amounts, values: readonly Amounts[]): number {
  return sum(pool, (count, kind) => count * Math.max(...values.map((own) => at(own, kind))));
}

/** The most that a rival pool is worth to both seats together, so no split gives each 7. */
export const RIVAL_JOINT_BEST = 13;

/** Someone wants each item, both want one kind, and their values differ, so there is a trade to find. */
function contested(one: Amounts, other: Amounts): boolean {
  return (
    one.every((value, kind) => value + at(other, kind) > 0) &&
    one.some((value, kind) => value * at(other, kind) > 0) &&
    one.some((value, kind) => value !== other[kind])
  );
}

interface Possibilities {
  /** Every share that a seat could keep. */
  shares: Amounts[];
  /** The move that offers each of `shares`. */
  offers: string[];
  /** Every pair of secret values that can go with the pool. */
  pairs: Pair[];
  /** Those of `pairs` in which the two want mostly the same things. */
  rivalPairs: Pair[];
}

type Pair = [Amounts, Amounts];

/** What both seats know of an instance. */
export interface Stakes {
  pool: Amounts;
  /** Absent under `pools=any`, whose states are those of logs older than the option. */
  rival?: true;
}

const known = new Map<string, Possibilities>();

export function offerOf(kept: Amounts): string {
  return `keep ${kept.join(" ")}`;
}

export function possibilities(pool: Amounts): Possibilities {
  return cached(known, pool.join(), () => {
    const shares = upTo(pool);
    const valuations = upTo(pool.map((count) => Math.floor(POOL_VALUE / count))).filter(
      (values) => worth(pool, values) === POOL_VALUE,
    );
    const pairs = valuations.flatMap((one) =>
      valuations.filter((other) => contested(one, other)).map((other): Pair => [one, other]),
    );
    const rivalPairs = pairs.filter((pair) => jointBest(pool, pair) <= RIVAL_JOINT_BEST);
    return { shares, offers: shares.map(offerOf), pairs, rivalPairs };
  });
}

/** The pairs of secret values that may have been drawn. All are equally likely. */
export function valuePairs({ pool, rival }: Stakes): Pair[] {
  return possibilities(pool)[rival ? "rivalPairs" : "pairs"];
}

/** The values that the partner of a seat with `own` values may have. All are equally likely. */
export function partnerValues(stakes: Stakes, own: Amounts): Amounts[] {
  return valuePairs(stakes)
    .filter(([one]) => one.every((value, kind) => value === own[kind]))
    .map(([, other]) => other);
}

import tychei from "seedrandom/lib/tychei.js";
import { at } from "./at.ts";
import { sha256 } from "./digest.ts";

/** The one way to draw, so that a solver can enumerate draws and a test can force them. */
export interface Random {
  /** A whole number from 0 to `bound - 1`. */
  int(bound: number): number;
}

/** Opens a named stream at its start. Name each use anew: `deck 3`, `crit 5 seat 1`. */
export type Chance = (stream: string) => Random;

function generator(key: string | number): Random {
  const next = tychei(key);
  return { int: (bound) => Math.floor(next() * bound) };
}

/** A one-way function of a seed and a name: the key of a stream, or the seed of a round. */
export function deriveSeed(seed: string, name: string): string {
  return sha256(`${seed.length}:${seed}:${name}`).slice(0, 32);
}

export function seededChance(seed: string): Chance {
  return (stream) => generator(deriveSeed(seed, `game ${stream}`));
}

/** A bot's stream for each of its turns. One hash serves the whole match, for speed in bulk. */
export function botChance(seed: string, seat: number): (turn: number) => Random {
  const key = Number.parseInt(deriveSeed(seed, `bot ${seat}`).slice(0, 13), 16);
  return (turn) => generator(key + turn);
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return at(items, random.int(items.length));
}

/** Draws `count` items without replacement, one draw each. By default it shuffles them all. */
export function sample<Item>(random: Random, items: readonly Item[], count = items.length): Item[] {
  const pool = [...items];
  for (let index = 0; index < count; index++) {
    const other = index + random.int(pool.length - index);
    const drawn = at(pool, other);
    pool[other] = at(pool, index);
    pool[index] = drawn;
  }
  pool.length = count;
  return pool;
}

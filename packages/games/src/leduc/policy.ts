import { at, cached } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { payoff, type Spot, START, showsBoard } from "./betting.ts";

/** Suits never matter, so strategies and values are worked out over ranks: J, Q, K. */
export const RANKS = [0, 1, 2];

/** Stands for the board's rank while it lies face down. */
export const UNSEEN = 3;

/** The odds of each move at a spot, for the rank that the mover holds and the board's. */
export type Policy = (spot: Spot, own: number, board: number) => readonly number[];

/** What position 0 expects to win from a spot, with both cards' ranks and the board's known. */
export type Values = (spot: Spot, first: number, second: number, board: number) => number;

/** How many cards of a rank are in the deck once two others are out. */
export function copiesLeft(rank: number, one: number, other = UNSEEN): number {
  return 2 - Number(rank === one) - Number(rank === other);
}

/** Where a policy's odds for a rank and a board are in a spot's row of a table. */
export function cellOf(spot: Spot, own: number, board: number): number {
  return showsBoard(spot) ? board * 3 + own : own;
}

/** A spot's row of a table that fills up as it is used. */
export function rowOf<Cell>(table: Map<Spot, Cell[]>, spot: Spot): Cell[] {
  return cached(table, spot, () => []);
}

/** Works each of a policy's answers out once. */
export function memoized(policy: Policy): Policy {
  const rows = new Map<Spot, (readonly number[])[]>();
  return (spot, own, board) => {
    const row = rowOf(rows, spot);
    const cell = cellOf(spot, own, board);
    row[cell] ??= policy(spot, own, showsBoard(spot) ? board : UNSEEN);
    return row[cell];
  };
}

/** Plays `policy`, except that a share of decisions is made uniformly at random. */
export function withNoise(policy: Policy, share: number): Policy {
  return (spot, own, board) =>
    policy(spot, own, board).map((odds) => odds * (1 - share) + share / spot.moves.length);
}

/** The values when each position plays its policy. Each is worked out when first asked for. */
export function valuesOf(policies: readonly Policy[]): Values {
  const known = new Map<Spot, number[]>();
  function compute(spot: Spot, first: number, second: number, board: number): number {
    if (showsBoard(spot) && board === UNSEEN) {
      const dealable = RANKS.filter((rank) => copiesLeft(rank, first, second) > 0);
      return sum(
        dealable,
        (rank) => (copiesLeft(rank, first, second) / 4) * values(spot, first, second, rank),
      );
    }
    if (spot.end) return payoff(spot, first, second, board);
    const odds = at(policies, spot.mover)(spot, spot.mover === 0 ? first : second, board);
    return sum(spot.next, (next, move) => at(odds, move) * values(next, first, second, board));
  }
  const values: Values = (spot, first, second, board) => {
    const row = rowOf(known, spot);
    const cell = board * 9 + first * 3 + second;
    row[cell] ??= compute(spot, first, second, board);
    return row[cell];
  };
  return values;
}

/**
 * How likely each rank is for the card of `position`, as the other position sees it: the copies
 * left in the deck, times the odds that `policy` would have bet this way. Not scaled to sum to 1.
 */
export function rangeOf(
  policy: Policy,
  position: number,
  spot: Spot,
  own: number,
  board: number,
): number[] {
  return RANKS.map((rank) => {
    let weight = copiesLeft(rank, own, board);
    for (let to = spot, from = to.previous; from; to = from, from = to.previous) {
      if (from.mover === position) weight *= at(policy(from, rank, board), from.next.indexOf(to));
    }
    return weight;
  });
}

/** What position 0 expects to win, averaged over a range of cards for position `hidden`. */
export function overRange(
  values: Values,
  spot: Spot,
  hidden: number,
  range: readonly number[],
  own: number,
  board: number,
): number {
  const total = sum(range, (weight, rank) => {
    if (weight === 0) return 0;
    return (
      weight * (hidden === 0 ? values(spot, rank, own, board) : values(spot, own, rank, board))
    );
  });
  return total / sum(range);
}

/** What position 0 expects to win before any card is dealt. */
export function valueOfDeal(values: Values): number {
  return sum(RANKS, (first) =>
    sum(RANKS, (second) => (copiesLeft(second, first) / 15) * values(START, first, second, UNSEEN)),
  );
}

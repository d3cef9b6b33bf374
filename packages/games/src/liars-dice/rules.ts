import { at, type Chance, outcomeScores, type Random } from "@tiltyard/engine";
import { z } from "zod";
import { sum } from "../common/numbers.ts";

const MOST_DICE = 6;
const MOST_SEATS = 6;
export const FACES = [1, 2, 3, 4, 5, 6];
export const LIAR = "liar";

export const options = z.strictObject({
  dice: z
    .int()
    .min(1)
    .max(MOST_DICE)
    .default(5)
    .describe("Dice for each seat at the start, 1 to 6"),
  wild: z.boolean().default(true).describe("Whether a 6 counts as any face"),
});
export type Options = z.infer<typeof options>;

type Bid = [seat: number, count: number, face: number];

export interface Showdown {
  hands: string[];
  bid: Bid;
  caller: number;
  /** How many dice counted towards the bid. */
  found: number;
  loser: number;
}

/** What every seat knows. */
interface Table extends Options {
  /** Counted from 1. */
  roll: number;
  bids: Bid[];
  /** Null once the match is over. */
  turn: number | null;
  /** For each seat, the roll in which it went out, or 0. */
  out: number[];
  /** How the roll before this one ended. */
  last: Showdown | null;
}

export interface State extends Table {
  /** Each seat's dice as digits in rising order. Empty once it is out. */
  hands: string[];
}

export interface View extends Table {
  seat: number | null;
  /** How many dice each seat has. */
  counts: number[];
  /** Null for a spectator. */
  hand: string | null;
}

/** Every bid in rising order: `1x1`, `1x2`, ... `2x1`. */
const BIDS = Array.from(
  { length: 6 * MOST_DICE * MOST_SEATS },
  (_, rank) => `${Math.floor(rank / 6) + 1}x${(rank % 6) + 1}`,
);

export function rankOf(count: number, face: number): number {
  return 6 * (count - 1) + face - 1;
}

export function readBid(move: string): [count: number, face: number] {
  return [Number.parseInt(move, 10), Number(move.at(-1))];
}

/** How many dice of a hand count towards a bid on `face`. */
export function matching(hand: string, face: number, wild: boolean): number {
  let found = 0;
  for (let index = 0; index < hand.length; index++) {
    const die = hand.charCodeAt(index) - 48;
    if (die === face || (wild && die === 6)) found++;
  }
  return found;
}

/** Draws `drawn` dice and keeps the first `kept`. */
function rollHand(random: Random, kept: number, drawn = kept): string {
  const tally = [0, 0, 0, 0, 0, 0];
  for (let die = 0; die < drawn; die++) {
    const face = random.int(6);
    if (die < kept) tally[face] = at(tally, face) + 1;
  }
  let hand = "";
  for (const face of FACES) {
    for (let left = at(tally, face - 1); left > 0; left--) hand += face;
  }
  return hand;
}

/** The first seat from `seat` on that still has dice. */
export function nextSeat(out: readonly number[], seat: number): number {
  let next = seat % out.length;
  while (out[next] !== 0) next = (next + 1) % out.length;
  return next;
}

/** Rolls again with `counts` dice, or ends the match if at most one seat has any. */
function nextRoll(
  state: State,
  counts: number[],
  opener: number,
  last: Showdown | null,
  chance: Chance,
): State {
  const { dice, wild } = state;
  const out = state.out.map((went, seat) => went || (counts[seat] === 0 ? state.roll : 0));
  const roll = state.roll + 1;
  const random = chance(`roll ${roll}`);
  // Lost dice are drawn too, so that a seat gets the same dice from a seed however others fared.
  const hands = counts.map((count) => rollHand(random, count, dice));
  const turn = counts.filter((count) => count > 0).length > 1 ? nextSeat(out, opener) : null;
  return { dice, wild, roll, bids: [], turn, out, last, hands };
}

export function setup({ dice, wild }: Options, seats: number, chance: Chance): State {
  const out = new Array<number>(seats).fill(0);
  const before = { dice, wild, roll: 0, bids: [], turn: 0, out, last: null, hands: [] };
  return nextRoll(before, new Array(seats).fill(dice), 0, null, chance);
}

export function view(state: State, seat: number | null): View {
  const { dice, wild, roll, bids, turn, out, last, hands } = state;
  const counts = hands.map((hand) => hand.length);
  const hand = seat === null ? null : at(hands, seat);
  return { dice, wild, roll, bids, turn, out, last, seat, counts, hand };
}

export function imagine({ seat, counts, hand, ...table }: View, random: Random): State {
  const hands = counts.map((count, other) =>
    other === seat && hand !== null ? hand : rollHand(random, count),
  );
  return { ...table, hands };
}

/** The rank of the lowest bid that may be made. */
export function lowestRank({ bids }: Table): number {
  const standing = bids.at(-1);
  return standing ? rankOf(standing[1], standing[2]) + 1 : 0;
}

/** Lists bids up to two dice above the standing one, or to a third of all dice. Any higher is legal. */
export function legalMoves(seen: View): string[] {
  const total = sum(seen.counts);
  const standing = seen.bids.at(-1);
  const most = Math.min(total, Math.max((standing?.[1] ?? 0) + 2, Math.ceil(total / 3)));
  const moves = BIDS.slice(lowestRank(seen), 6 * most);
  if (standing) moves.push(LIAR);
  return moves;
}

export function play(state: State, seat: number, move: string, chance: Chance): State {
  const { dice, wild, roll, bids, out, last, hands } = state;
  if (move !== LIAR) {
    const [count, face] = readBid(move);
    const turn = nextSeat(out, seat + 1);
    return { dice, wild, roll, bids: [...bids, [seat, count, face]], turn, out, last, hands };
  }
  const bid = at(bids, bids.length - 1);
  const [bidder, count, face] = bid;
  const found = sum(hands, (hand) => matching(hand, face, wild));
  const loser = found >= count ? seat : bidder;
  const counts = hands.map((hand, other) => hand.length - (other === loser ? 1 : 0));
  return nextRoll(state, counts, loser, { hands, bid, caller: seat, found, loser }, chance);
}

/** The bids so far counted on the dice that leave, so the others roll afresh and lose nothing. */
export function remove(state: State, seats: readonly number[], chance: Chance): State {
  if (state.turn === null || seats.every((seat) => state.out[seat] !== 0)) return state;
  const counts = state.hands.map((hand, seat) => (seats.includes(seat) ? 0 : hand.length));
  return nextRoll(state, counts, state.turn, null, chance);
}

export function scores({ out }: State): number[] {
  return outcomeScores(out.map((went) => went || Infinity));
}

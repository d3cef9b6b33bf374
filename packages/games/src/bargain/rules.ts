import { at, type Chance, pick, type Random } from "@tiltyard/engine";
import { z } from "zod";
import {
  type Amounts,
  POOLS,
  partnerValues,
  possibilities,
  remainder,
  type Stakes,
  valuePairs,
  worth,
} from "./instances.ts";

export const ACCEPT = "accept";
export const WALK = "walk";

export const options = z.strictObject({
  turns: z
    .int()
    .min(2)
    .max(40)
    .default(10)
    .describe("The most moves, by both seats together, 2 to 40"),
  pools: z
    .enum(["rival", "any"])
    .default("rival")
    .describe("rival: the two want mostly the same things. any: they may want different ones"),
});
export type Options = z.infer<typeof options>;

/** What both seats know. */
interface Table extends Stakes {
  turns: number;
  /** What each proposer would keep. Seat 0 made the first, and the seats alternate. */
  offers: Amounts[];
  /** Null until the match is over. */
  end: { how: "deal" | "no deal" | "forfeit"; shares: Amounts[] } | null;
}

export interface State extends Table {
  /** For each seat, the value of one item of each kind. */
  values: Amounts[];
}

export interface View extends Table {
  seat: number | null;
  /** Null where they are secret, which they are until the end. */
  values: (Amounts | null)[];
}

const NOTHING = [0, 0, 0];

export function setup({ turns, pools }: Options, _seats: number, chance: Chance): State {
  const random = chance("instance");
  const stakes: Stakes = { pool: pick(random, POOLS), ...(pools === "rival" && { rival: true }) };
  return { turns, ...stakes, offers: [], end: null, values: pick(random, valuePairs(stakes)) };
}

export function mover({ offers }: Table): number {
  return offers.length % 2;
}

/** The moves that remain, the one now due included. The last can only accept or walk away. */
export function turnsLeft({ turns, offers }: Table): number {
  return turns - offers.length;
}

export function view(state: State, seat: number | null): View {
  const values = state.values.map((own, owner) => (owner === seat || state.end ? own : null));
  return { ...state, seat, values };
}

export function imagine(
  { seat: _, values: [first, second], ...table }: View,
  random: Random,
): State {
  const one = first ?? (second ? pick(random, partnerValues(table, second)) : undefined);
  if (!one) return { ...table, values: pick(random, valuePairs(table)) };
  return { ...table, values: [one, second ?? pick(random, partnerValues(table, one))] };
}

export function legalMoves(seen: View): string[] {
  const answers = seen.offers.length > 0 ? [ACCEPT, WALK] : [WALK];
  return turnsLeft(seen) > 1 ? [...possibilities(seen.pool).offers, ...answers] : answers;
}

/** The items that each seat gets if the standing offer is accepted. */
export function offeredShares(table: Table): Amounts[] {
  const kept = at(table.offers, table.offers.length - 1);
  const given = remainder(table.pool, kept);
  return mover(table) === 1 ? [kept, given] : [given, kept];
}

export function play(state: State, move: string): State {
  if (move === ACCEPT) return { ...state, end: { how: "deal", shares: offeredShares(state) } };
  if (move === WALK) return { ...state, end: { how: "no deal", shares: [NOTHING, NOTHING] } };
  const { shares, offers } = possibilities(state.pool);
  return { ...state, offers: [...state.offers, at(shares, offers.indexOf(move))] };
}

/** The partner takes the pool. Were it to get nothing too, a broken agent would draw every match. */
export function remove(state: State, seats: readonly number[]): State {
  const shares = [0, 1].map((seat) => (seats.includes(seat) ? NOTHING : state.pool));
  return { ...state, end: { how: "forfeit", shares } };
}

export function scores({ end, values }: State): number[] {
  return values.map((own, seat) => worth(end?.shares[seat] ?? NOTHING, own));
}

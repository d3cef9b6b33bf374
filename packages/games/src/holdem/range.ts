import { at, type Random } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { inPlay } from "../common/poker.ts";
import { strengthOf } from "./strength.ts";
import type { Stub } from "./stub.ts";
import { BOARD_SIZES } from "./table.ts";
import type { View } from "./view.ts";

/** How good cards must look for the first bet of a street, for the next raise, and so on. */
const RAISING = [0.55, 0.8, 0.9, 0.95];
const CALLING = [0, 0.42, 0.55, 0.8, 0.9];

/** In percent: the chance that a seat's bets say nothing about its cards, and what adds to it. */
const DOUBT = { least: 10, perRaise: 12, forHugeBet: 45, most: 85 };

/** How many holdings are looked at for one that fits. The closest of them is taken otherwise. */
const TRIES = 30;

/** What a seat's bet or call says: that with `size` board cards, its cards looked this good. */
interface Claim {
  size: number;
  strength: number;
}

function claimsOf(betting: readonly string[], seat: number): Claim[] {
  const claims: Claim[] = [];
  for (const [street, moves] of betting.entries()) {
    let raises = 0;
    let strength = 0;
    for (const move of moves.split(", ")) {
      const raised = move.includes("raise");
      if (move.startsWith(`${seat} `) && (raised || move.endsWith("call"))) {
        strength = (raised ? RAISING : CALLING)[raises] ?? 0.95;
      }
      if (raised) raises++;
    }
    if (strength > 0) claims.push({ size: at(BOARD_SIZES, street), strength });
  }
  return claims;
}

/** What a seat's moves say about its cards. */
interface Range {
  claims: Claim[];
  doubt: number;
}

/** A seat that keeps raising, or bets several times the pot, is believed less. */
export function rangeOf(view: View, seat: number): Range {
  const { betting, bets, stakes } = inPlay(view);
  const moves = [...(view.last?.betting ?? []), ...betting].join(", ");
  const raises = moves.split(`${seat} raise`).length - 1;
  const huge = at(bets, seat) > 3 * (sum(stakes) - at(bets, seat));
  const doubt = DOUBT.least + DOUBT.perRaise * raises + (huge ? DOUBT.forHugeBet : 0);
  return { claims: claimsOf(betting, seat), doubt: Math.min(doubt, DOUBT.most) };
}

/** Draws two cards with which a seat might have bet as it did. */
export function drawHolding(
  { claims, doubt }: Range,
  board: readonly number[],
  stub: Stub,
  random: Random,
): [number, number] {
  const believed = random.int(100) < doubt ? [] : claims;
  let closest: [number, number] = [0, 0];
  let least = Infinity;
  for (let tries = 0; tries < TRIES && least > 0; tries++) {
    const one = stub.draw();
    const other = stub.draw();
    stub.putBack(2);
    let shortfall = 0;
    for (const { size, strength } of believed) {
      shortfall += Math.max(0, strength - strengthOf(one, other, board, size));
    }
    if (shortfall < least) [closest, least] = [[one, other], shortfall];
  }
  for (const card of closest) stub.take(card);
  return closest;
}

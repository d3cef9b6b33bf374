import { at, type Bot, randomBot } from "@tiltyard/engine";
import { bestOf, indexOfBest } from "../common/choice.ts";
import { sum } from "../common/numbers.ts";
import {
  type Amounts,
  ITEMS,
  offerOf,
  POOL_VALUE,
  partnerValues,
  possibilities,
  remainder,
  worth,
} from "./instances.ts";
import { ACCEPT, mover, offeredShares, turnsLeft, type View, WALK } from "./rules.ts";

function ownValues(view: View): Amounts {
  return view.values[mover(view)] ?? [];
}

/** What accepting would be worth, or less than anything before the first offer. */
function onOffer(view: View): number {
  if (view.offers.length === 0) return -1;
  return worth(at(offeredShares(view), mover(view)), ownValues(view));
}

/** What a seat that concedes steadily holds out for, from most of the pool down to half. */
function aspiration(left: number, turns: number): number {
  return left === 1 ? 0 : POOL_VALUE * (0.45 + (0.35 * left) / turns);
}

/** Takes the first half that it is offered, and asks for few items, with no thought for what its partner values. */
const greedy: Bot<View> = ({ view, random }) => {
  const own = ownValues(view);
  const wanted = aspiration(turnsLeft(view), view.turns);
  if (onOffer(view) >= Math.min(wanted, POOL_VALUE / 2)) return ACCEPT;
  const enough = possibilities(view.pool).shares.filter((kept) => worth(kept, own) >= wanted);
  const move = offerOf(bestOf(random, enough, (kept) => -sum(kept)));
  if (view.offers.length > 1) return move;
  return { move, say: `The ${ITEMS[indexOfBest(own)]}s matter most to me.` };
};

/** The chance that a partner who turns an offer down stays at the table. */
const PATIENCE = 0.9;

/** How much of its usual aspiration a partner is expected to keep in a rival pool. Fitted. */
const RIVAL_ASPIRATION = 0.65;

/** The chance that a partner takes `value`, with `left` moves to go. */
function acceptance(value: number, left: number, { turns, rival }: View): number {
  const wanted = aspiration(left, turns) * (rival ? RIVAL_ASPIRATION : 1);
  return 1 / (1 + Math.exp(1.5 * (Math.max(wanted, 1) - value)));
}

/** The partner's possible values, weighted by how well they explain its offers and refusals. */
function beliefs(view: View): { values: Amounts; chance: number }[] {
  const { pool, offers, turns } = view;
  const weighted = partnerValues(view, ownValues(view)).map((values) => {
    let chance = 1;
    for (const [index, kept] of offers.entries()) {
      if (index % 2 === mover(view)) {
        chance *= 1.05 - acceptance(worth(remainder(pool, kept), values), turns - index - 1, view);
      } else {
        const wasted = sum(kept, (count, kind) => (values[kind] === 0 ? count : 0));
        chance *= 0.02 + acceptance(worth(kept, values), turns - index, view) * 0.3 ** wasted;
      }
    }
    return { values, chance };
  });
  const total = sum(weighted, ({ chance }) => chance);
  return weighted.map(({ values, chance }) => ({ values, chance: chance / total }));
}

/**
 * What an offer to keep some items is worth. It infers what the partner values, plans backwards from
 * the deadline, and expects the partner to take `softness` points less than one who concedes steadily.
 */
function offerWorths(view: View, softness: number): (kept: Amounts) => number {
  const { pool } = view;
  const own = ownValues(view);
  const { shares } = possibilities(pool);
  const partners = beliefs(view);
  const prospect = (kept: Amounts, left: number, otherwise: number) => {
    const given = remainder(pool, kept);
    const taken = sum(
      partners,
      ({ values, chance }) => chance * acceptance(worth(given, values) + softness, left - 1, view),
    );
    return taken * worth(kept, own) + (1 - taken) * PATIENCE * otherwise;
  };
  const now = turnsLeft(view);
  // With the last move its own, it can still accept something; with the last offer, it cannot.
  let later = now % 2 === 1 ? Math.max(1, onOffer(view) / 2) : 0;
  for (let left = 2 + (now % 2); left < now; left += 2) {
    const otherwise = later;
    later = Math.max(...shares.map((kept) => prospect(kept, left, otherwise)));
  }
  return (kept) => prospect(kept, now, later);
}

/** What each move is worth to the seat to act, in points. */
export function moveWorths(view: View): (move: string) => number {
  const { shares, offers } = possibilities(view.pool);
  const ofOffer = offerWorths(view, 0);
  return (move) => {
    if (move === WALK) return 0;
    return move === ACCEPT ? onOffer(view) : ofOffer(at(shares, offers.indexOf(move)));
  };
}

export function planner(softness: number): Bot<View> {
  return ({ view, legal, random }) => {
    const { shares, offers } = possibilities(view.pool);
    const seen = shares.filter((_, index) => legal.includes(at(offers, index)));
    if (seen.length === 0) return legal.includes(ACCEPT) ? ACCEPT : at(legal, 0);
    const ofOffer = offerWorths(view, softness);
    const kept = bestOf(random, seen, ofOffer);
    return legal.includes(ACCEPT) && onOffer(view) >= ofOffer(kept) ? ACCEPT : offerOf(kept);
  };
}

export const bots = { random: randomBot, greedy, search: planner(0) };

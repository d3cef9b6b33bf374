import { at, type Random } from "@tiltyard/engine";
import { indexOfBest } from "../common/choice.ts";
import { sum } from "../common/numbers.ts";
import { inPlay } from "../common/poker.ts";
import { cardCode, rankOf } from "./cards.ts";
import { drawHolding, rangeOf } from "./range.ts";
import { strengthOf } from "./strength.ts";
import { Stub } from "./stub.ts";
import { contenders, raisedTo, toCall } from "./table.ts";
import { ownCards, type View } from "./view.ts";

/** Imagined deals for one decision. A count, not a clock, so that the bot repeats. */
const DEALS = 200;

/** Later bets and re-raises are not searched. They fall hardest on thin value, so chips are taxed. */
const CALL_TAX = 0.15;
const RAISE_TAX = 0.2;

/** Opponents fold a little less often than would let any two cards bluff them. */
const FOLDING = 0.9;

/** The largest raise that is tried, in pots. More wins no more from a fold, and risks more. */
const LARGEST = 2;

/** An opponent in one imagined deal. */
interface Rival {
  seat: number;
  strength: number;
  rank: number;
}

/** Deals each opponent cards that fit its bets, and the rest of the board. */
function imagineDeals(view: View, random: Random): { own: number; rivals: Rival[] }[] {
  const hand = inPlay(view);
  const [one, other] = ownCards(hand);
  const shown = hand.board.map(cardCode);
  const stub = new Stub([one, other, ...shown], random);
  const opponents = contenders(hand)
    .filter((seat) => seat !== hand.toAct)
    .map((seat) => ({ seat, range: rangeOf(view, seat) }));
  return Array.from({ length: DEALS }, () => {
    stub.putBack();
    const holdings = opponents.map(({ seat, range }) => ({
      seat,
      cards: drawHolding(range, shown, stub, random),
    }));
    const board = [...shown];
    while (board.length < 5) board.push(stub.draw());
    const rivals = holdings.map(({ seat, cards: [first, second] }) => ({
      seat,
      strength: strengthOf(first, second, shown),
      rank: rankOf(first, second, board),
    }));
    return { own: rankOf(one, other, board), rivals };
  });
}

/**
 * Tries each listed move on the same imagined deals. An opponent goes on with the better part of the
 * cards that it might hold, a smaller part for a higher price, and then the hand is shown down.
 */
export function bestMove(view: View, legal: readonly string[], random: Random): string {
  const hand = inPlay(view);
  const deals = imagineDeals(view, random);
  const pot = sum(hand.stakes);
  const mine = at(hand.bets, hand.toAct);
  const price = toCall(hand);
  const spreads = at(deals, 0).rivals.map(({ seat }, index) => ({
    seat,
    strengths: Float64Array.from(deals, ({ rivals }) => at(rivals, index).strength).sort(),
  }));

  function worth(move: string): number {
    if (move === "fold") return 0;
    const raised = raisedTo(move);
    const raising = raised !== undefined;
    const total = raised ?? mine + price;
    const cost = total - mine;
    if (total - hand.bet > LARGEST * (pot + price)) return -Infinity;
    const answers = spreads.map(({ seat, strengths }) => {
      const owed = Math.max(0, Math.min(total - at(hand.bets, seat), at(hand.stacks, seat)));
      const folding = (FOLDING * owed) / (pot + cost);
      return { owed, needed: at(strengths, Math.floor(folding * DEALS)) };
    });
    const won = sum(deals, ({ own, rivals }) => {
      let chips = pot + cost;
      let sharers = 1;
      for (const [index, { strength, rank }] of rivals.entries()) {
        const { owed, needed } = at(answers, index);
        if (strength < needed) continue;
        if (rank < own) return 0;
        if (rank === own) sharers++;
        chips += owed;
      }
      return chips / sharers;
    });
    const closing = !raising && (hand.board.length === 5 || cost === hand.stacks[hand.toAct]);
    const tax = raising ? RAISE_TAX : CALL_TAX;
    return won / DEALS - cost * (closing ? 1 : 1 + tax);
  }

  return at(legal, indexOfBest(legal.map(worth)));
}

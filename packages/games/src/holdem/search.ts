import { at, type Random } from "@tiltyard/engine";
import { indexOfBest } from "../common/choice.ts";
import type { Utility } from "../common/finish.ts";
import { sum } from "../common/numbers.ts";
import { inPlay } from "../common/poker.ts";
import { cardCode, rankOf } from "./cards.ts";
import { drawHolding, rangeOf } from "./range.ts";
import { strengthOf } from "./strength.ts";
import { Stub } from "./stub.ts";
import { contenders, raisedTo, toCall } from "./table.ts";
import { ownCards, type View } from "./view.ts";

interface Style {
  /** Imagined deals for one decision. A count, not a clock, so that the bot repeats. */
  deals: number;
  /** Later bets and re-raises are not searched. They fall hardest on thin value, so chips are taxed. */
  callTax: number;
  raiseTax: number;
  /** How often opponents fold, where 1 would just let any two cards bluff them. */
  folding: number;
  /** Of the chips won from here on. Without it, every chip counts the same. */
  utility?: Utility;
}

const CAUTIOUS: Style = { deals: 200, callTax: 0.15, raiseTax: 0.2, folding: 0.9 };

/** The largest raise that is tried, in pots. More wins no more from a fold, and risks more. */
const LARGEST = 2;

/** An opponent in one imagined deal. */
interface Rival {
  seat: number;
  strength: number;
  rank: number;
}

/** Deals each opponent cards that fit its bets, and the rest of the board. */
function imagineDeals(
  view: View,
  count: number,
  random: Random,
): { own: number; rivals: Rival[] }[] {
  const hand = inPlay(view);
  const [one, other] = ownCards(hand);
  const shown = hand.board.map(cardCode);
  const stub = new Stub([one, other, ...shown], random);
  const opponents = contenders(hand)
    .filter((seat) => seat !== hand.toAct)
    .map((seat) => ({ seat, range: rangeOf(view, seat) }));
  return Array.from({ length: count }, () => {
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
 * What each move wins from here on, in chips, on the same imagined deals. An opponent continues with the better part of the
 * cards that it might hold, a smaller part for a higher price, and then the hand is shown down.
 */
export function moveWorths(view: View, random: Random, style = CAUTIOUS): (move: string) => number {
  const hand = inPlay(view);
  const { utility } = style;
  const deals = imagineDeals(view, style.deals, random);
  const pot = sum(hand.stakes);
  const mine = at(hand.bets, hand.toAct);
  const price = toCall(hand);
  const spreads = at(deals, 0).rivals.map(({ seat }, index) => ({
    seat,
    strengths: Float64Array.from(deals, ({ rivals }) => at(rivals, index).strength).sort(),
  }));

  return (move) => {
    if (move === "fold") return utility?.(0) ?? 0;
    const raised = raisedTo(move);
    const raising = raised !== undefined;
    const total = raised ?? mine + price;
    const cost = total - mine;
    const answers = spreads.map(({ seat, strengths }) => {
      const owed = Math.max(0, Math.min(total - at(hand.bets, seat), at(hand.stacks, seat)));
      const folding = (style.folding * owed) / (pot + cost);
      return {
        owed,
        needed: at(strengths, Math.min(deals.length - 1, Math.floor(folding * deals.length))),
      };
    });
    const won = deals.map(({ own, rivals }) => {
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
    const tax = raising ? style.raiseTax : style.callTax;
    const paid = cost * (closing ? 1 : 1 + tax);
    if (!utility) return sum(won) / deals.length - paid;
    return sum(won, (chips) => utility(chips - paid)) / deals.length;
  };
}

/** Whether a move raises by more than is ever tried. */
export function isOverbet(view: View, move: string): boolean {
  const hand = inPlay(view);
  return (raisedTo(move) ?? 0) - hand.bet > LARGEST * (sum(hand.stakes) + toCall(hand));
}

export function bestMove(
  view: View,
  legal: readonly string[],
  random: Random,
  style = CAUTIOUS,
): string {
  const worth = moveWorths(view, random, style);
  const worths = legal.map((move) => (isOverbet(view, move) ? -Infinity : worth(move)));
  return at(legal, indexOfBest(worths));
}

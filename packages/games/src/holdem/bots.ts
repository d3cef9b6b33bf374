import { at, type Bot, pick, randomBot } from "@tiltyard/engine";
import { inPlay } from "../common/poker.ts";
import { cardCode } from "./cards.ts";
import { potRaise } from "./moves.ts";
import { bestMove } from "./search.ts";
import { strengthOf } from "./strength.ts";
import { raiseRange, toCall } from "./table.ts";
import { ownCards, type View } from "./view.ts";

/** Plays its cards at face value, with no thought for what the others hold. */
const greedy: Bot<View> = ({ view }) => {
  const hand = inPlay(view);
  const strength = strengthOf(...ownCards(hand), hand.board.map(cardCode));
  const range = raiseRange(hand);
  const price = toCall(hand);
  const raised = price > view.options.blind;
  if (typeof range !== "string" && strength >= (raised ? 0.85 : 0.7)) {
    return `raise ${Math.min(range.max, Math.max(range.min, potRaise(hand, 0.75)))}`;
  }
  if (price === 0) return "check";
  return strength >= 0.5 ? "call" : "fold";
};

const search: Bot<View> = ({ view, legal, random }) =>
  legal.length === 1 ? at(legal, 0) : bestMove(view, legal, random);

/** Searches, except that a share of decisions is made at random. */
function noisy(percent: number): Bot<View> {
  return (turn) => (turn.random.int(100) < percent ? pick(turn.random, turn.legal) : search(turn));
}

export const bots = { random: randomBot, greedy, search, noisy10: noisy(10), noisy30: noisy(30) };

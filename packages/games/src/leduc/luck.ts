import { at, cached, type Play } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { after, type Spot, START, showsBoard, spotAt } from "./betting.ts";
import { equilibrium, KNOWN_POLICIES } from "./bots.ts";
import {
  overRange,
  type Policy,
  rangeOf,
  UNSEEN,
  type Values,
  valueOfDeal,
  valuesOf,
  withNoise,
} from "./policy.ts";
import { forSeatZero, type Hand, positionOf, ranksOf, type State, zeroSum } from "./rules.ts";

/**
 * How an unknown agent is supposed to play. Any guess leaves the mean of luck at zero, and a closer
 * one removes more noise. This one loses little against agents from perfect to random.
 */
const TYPICAL = withNoise(equilibrium, 0.2);

/** The values of a hand between typical agents, or between one and a known policy. */
interface HandValues {
  values: Values;
  /** What position 0 expects before the deal. */
  undealt: number;
}

const handValues = new Map<string, HandValues>();

/** A seat whose odds are known, and the name that they go by. */
interface Known {
  seat: number;
  name: string;
  policy: Policy;
}

function handValuesOf(known: Known | undefined, hidden: number): HandValues {
  return cached(handValues, known ? `${known.name} ${hidden}` : "", () => {
    const values = valuesOf(
      [0, 1].map((position) => (known && position === hidden ? known.policy : TYPICAL)),
    );
    return { values, undealt: valueOfDeal(values) };
  });
}

/** Each hand that was dealt, with its betting as far as it went. */
function handsOf({ start, steps }: Play<State>): Hand[] {
  const hands: Hand[] = [];
  for (const { hand, last } of [start, ...steps.map((step) => step.after)]) {
    if (last) hands[last.number - 1] = last;
    if (hand) hands[hand.number - 1] = hand;
  }
  return hands;
}

/** Whether a policy could have made all of a seat's moves in a hand. */
function fits({ seat, policy }: Known, hand: Hand): boolean {
  const ranks = ranksOf(hand);
  const position = positionOf(hand, seat);
  const range = rangeOf(policy, position, spotAt(hand.line), UNSEEN, ranks[2]);
  return at(range, at(ranks, position)) > 0;
}

/**
 * Position 0's luck in one hand: every change in its expectation that no unknown agent chose. With a
 * known seat, expectations are taken over all the cards with which that seat would have bet the
 * same, so its card counts only as its moves and the showdown give it away.
 */
function luckIn(hand: Hand, known: Known | undefined): number {
  const [first, second, board] = ranksOf(hand);
  const hidden = known ? positionOf(hand, known.seat) : -1;
  const { values, undealt } = handValuesOf(known, hidden);
  const own = hidden === 0 ? second : first;
  function expected(spot: Spot, seen: number): number {
    if (!known) return values(spot, first, second, seen);
    const range = rangeOf(known.policy, hidden, spot, own, seen);
    return overRange(values, spot, hidden, range, own, seen);
  }

  let luck = expected(START, UNSEEN) - undealt;
  let spot = START;
  let seen = UNSEEN;
  for (const move of spotAt(hand.line).betting.flat()) {
    const next = after(spot, move);
    if (spot.mover === hidden) luck += expected(next, seen) - expected(spot, seen);
    if (showsBoard(next) && seen === UNSEEN) {
      luck += expected(next, board) - expected(next, UNSEEN);
      seen = board;
    }
    spot = next;
  }
  return spot.end ? luck + values(spot, first, second, seen) - expected(spot, seen) : luck;
}

export function luck(play: Play<State>): number[] {
  const hands = handsOf(play);
  // A log names its bots but proves nothing about them, so a name that the moves contradict is ignored.
  const known = Object.entries(KNOWN_POLICIES)
    .map(([name, policy]) => ({ seat: play.bots.indexOf(name), name, policy }))
    .find((bot) => bot.seat >= 0 && hands.every((hand) => fits(bot, hand)));
  return zeroSum(sum(hands, (hand) => forSeatZero(hand, luckIn(hand, known))));
}

import { at, type Bot, randomBot } from "@tiltyard/engine";
import { bestOf } from "../common/choice.ts";
import { sum } from "../common/numbers.ts";
import { atLeast, convolve, type Hand, handsOf, hitChance, unseen } from "./odds.ts";
import { FACES, LIAR, matching, nextSeat, readBid, type View } from "./rules.ts";

/** The bid that a move makes or challenges. */
function claimAtStake({ bids }: View, move: string): [count: number, face: number] {
  if (move !== LIAR) return readBid(move);
  const [, count, face] = at(bids, bids.length - 1);
  return [count, face];
}

/** Takes every bid at face value: it makes whichever claim its own dice leave most likely. */
const greedy: Bot<View> = ({ view, legal, random }) => {
  const { wild, counts } = view;
  const hand = view.hand ?? "";
  const holds = (count: number, face: number) =>
    atLeast(unseen(sum(counts) - hand.length, face, wild), count - matching(hand, face, wild));
  return bestOf(random, legal, (move) => {
    const chance = holds(...claimAtStake(view, move));
    return move === LIAR ? 1 - chance : chance;
  });
};

/** How much likelier a bid on a face becomes with each die that the bidder holds of it. */
const HONESTY = 2.2;

/** How sharply a seat turns to a challenge as a bid passes the count that it expects. */
const SHARPNESS = 3;

/** The hands that a seat may hold, weighted by the faces that it has bid on. */
function beliefs({ counts, bids, wild }: View, seat: number): Hand[] {
  const faces = new Set(bids.filter(([bidder]) => bidder === seat).map(([, , face]) => face));
  const weighted = handsOf(at(counts, seat)).map(({ dice, chance }) => {
    const appeal = FACES.map((face) => HONESTY ** matching(dice, face, wild));
    const all = sum(appeal);
    let weight = chance;
    for (const face of faces) weight *= at(appeal, face - 1) / all;
    return { dice, chance: weight };
  });
  const total = sum(weighted, ({ chance }) => chance);
  return weighted.map(({ dice, chance }) => ({ dice, chance: chance / total }));
}

function heldOf(hands: readonly Hand[], face: number, wild: boolean): number[] {
  const held = new Array<number>(at(hands, 0).dice.length + 1).fill(0);
  for (const { dice, chance } of hands) {
    const count = matching(dice, face, wild);
    held[count] = at(held, count) + chance;
  }
  return held;
}

/** Infers the other hands from the bids, then weighs a move against the next seat's reply, in dice. */
export function replyWorths(view: View): (move: string) => number {
  const { wild, counts, out } = view;
  const [me, hand] = [view.seat ?? 0, view.hand ?? ""];
  const next = nextSeat(out, me + 1);
  const rest = [...counts.keys()].filter((seat) => seat !== me && seat !== next && !out[seat]);
  const [nextHands, restHands] = [beliefs(view, next), rest.map((seat) => beliefs(view, seat))];
  const byFace = FACES.map((face) => ({
    mine: matching(hand, face, wild),
    theirs: heldOf(nextHands, face, wild),
    others: restHands.map((hands) => heldOf(hands, face, wild)).reduce(convolve, [1]),
  }));
  // A die that one rival loses is a gain shared with all the other rivals.
  const gain = 1 / (rest.length + 1);
  const challenged = (holds: number) => holds * gain - (1 - holds);

  return (move) => {
    const [count, face] = claimAtStake(view, move);
    const { mine, theirs, others } = at(byFace, face - 1);
    if (move === LIAR) return challenged(1 - atLeast(convolve(theirs, others), count - mine));
    const hidden = (sum(counts) - at(counts, next)) * hitChance(face, wild);
    return sum(theirs, (chance, held) => {
      const doubt = 1 / (1 + Math.exp(SHARPNESS * (held + hidden + 0.5 - count)));
      return chance * doubt * challenged(atLeast(others, count - mine - held));
    });
  };
}

export const search: Bot<View> = ({ view, legal, random }) =>
  bestOf(random, legal, replyWorths(view));

export const bots = { random: randomBot, greedy, search };

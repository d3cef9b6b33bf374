import { at, type Bot, cached } from "@tiltyard/engine";
import { bestOf } from "../common/choice.ts";
import { replyWorths, search } from "./bots.ts";
import { atLeast, handsOf, unseen } from "./odds.ts";
import { LIAR, matching, nextSeat, rankOf, readBid, type View } from "./rules.ts";

// Bids go by their rank. Each list over hands is in the order of `handsOf`.

/** How many bids above the standing one the rival is supposed to choose among. */
const REACH = 8;

/** How strongly the rival prefers a claim that is likelier to hold. */
const CARE = 6;

/** The share of the rival's bids that are supposed to say nothing about its dice. */
const BLUFFS = 0.15;

/** The chance that the rival credits a bidder with one more of the face than the odds give. */
const CREDIT = 0.4;

const countOf = (rank: number) => Math.floor(rank / 6) + 1;
const faceOf = (rank: number) => (rank % 6) + 1;

/** How a rival would answer one bid with each hand. */
interface Answers {
  challenges: Float64Array;
  /** For each of the next `REACH` bids. */
  raises: Float64Array[];
}

/** A rival with `size` dice who takes a claim the more readily the likelier it is to hold. */
class Rival {
  /** For each face from 1, how many dice of each hand count towards it. */
  readonly held: Uint8Array[];
  private readonly known = new Map<number, Answers>();

  constructor(
    size: number,
    private readonly hidden: number,
    private readonly wild: boolean,
  ) {
    this.held = [0, 1, 2, 3, 4, 5].map((rank) =>
      Uint8Array.from(handsOf(size), ({ dice }) => matching(dice, faceOf(rank), wild)),
    );
  }

  /** To the bid of this rank, or at -1 when it opens. */
  answers(rank: number): Answers {
    return cached(this.known, rank, () => {
      const appeal = (chance: number) => Math.exp(CARE * chance);
      const raises = Array.from({ length: REACH }, (_, step) =>
        this.chances(rank + 1 + step, 0).map((chance) => (chance > 0 ? appeal(chance) : 0.1)),
      );
      const doubts = (chance: number) => (chance > 1 - 1e-9 ? 0 : appeal(1 - chance));
      const challenges =
        rank < 0 ? at(raises, 0).map(() => 0) : this.chances(rank, CREDIT).map(doubts);
      for (const [hand, challenge] of challenges.entries()) {
        const total = raises.reduce((all, raise) => all + (raise[hand] ?? 0), challenge);
        for (const weights of [challenges, ...raises]) weights[hand] = (weights[hand] ?? 0) / total;
      }
      return { challenges, raises };
    });
  }

  private chances(rank: number, credit: number): Float64Array {
    const all = unseen(this.hidden, faceOf(rank), this.wild);
    const rest = unseen(this.hidden - 1, faceOf(rank), this.wild);
    return Float64Array.from(at(this.held, rank % 6), (held) => {
      const needed = countOf(rank) - held;
      return (1 - credit) * atLeast(all, needed) + credit * atLeast(rest, needed - 1);
    });
  }
}

const rivals = new Map<string, Rival>();

function times(one: Float64Array, other: Float64Array): Float64Array {
  const product = new Float64Array(one.length);
  for (let hand = 0; hand < one.length; hand++) {
    product[hand] = (one[hand] ?? 0) * (other[hand] ?? 0);
  }
  return product;
}

/** The weight of each hand of the rival's, after the bids that it has made. */
function beliefs({ bids, counts }: View, seat: number, rival: Rival): Float64Array {
  let weights = Float64Array.from(handsOf(at(counts, seat)), ({ chance }) => chance);
  let standing = -1;
  for (const [bidder, count, face] of bids) {
    const rank = rankOf(count, face);
    if (bidder === seat) {
      // A jump is read as if it came from just below.
      const from = Math.max(standing, rank - REACH);
      const likely = at(rival.answers(from).raises, rank - from - 1);
      const usual = BLUFFS * likely.reduce((most, chance) => Math.max(most, chance));
      weights = weights.map((weight, hand) => weight * ((likely[hand] ?? 0) + usual));
    }
    standing = rank;
  }
  const total = weights.reduce((all, weight) => all + weight);
  return weights.map((weight) => weight / total);
}

const isDuel = ({ out }: View) => out.filter((went) => went === 0).length <= 2;

/**
 * Against one rival, it looks at the answer to each bid and at its own answer to that. Values are
 * dice won less dice lost.
 */
export function moveWorths(view: View): (move: string) => number {
  const { counts, out, wild, bids } = view;
  if (!isDuel(view)) return replyWorths(view);
  const hand = view.hand ?? "";
  const seat = nextSeat(out, (view.seat ?? 0) + 1);
  const size = at(counts, seat);
  const make = () => new Rival(size, hand.length, wild);
  const rival = cached(rivals, `${size} ${hand.length} ${wild}`, make);

  /** What a challenge of a bid wins for its bidder, over hands that challenge with these odds. */
  function showdown(rank: number, weights: Float64Array, odds?: Float64Array): number {
    const needed = countOf(rank) - matching(hand, faceOf(rank), wild);
    const held = at(rival.held, rank % 6);
    let won = 0;
    for (let index = 0; index < held.length; index++) {
      const weight = (weights[index] ?? 0) * (odds ? (odds[index] ?? 0) : 1);
      won += (held[index] ?? 0) >= needed ? weight : -weight;
    }
    return won;
  }

  function ofBid(rank: number, weights: Float64Array): number {
    const { challenges, raises } = rival.answers(rank);
    let value = showdown(rank, weights, challenges);
    for (const [step, odds] of raises.entries()) {
      const raised = rank + 1 + step;
      const left = times(weights, odds);
      let best = -showdown(raised, left);
      for (let next = raised + 1; next <= raised + 6; next++) {
        best = Math.max(best, showdown(next, left, rival.answers(next).challenges));
      }
      value += best;
    }
    return value;
  }

  const weights = beliefs(view, seat, rival);
  const [, count = 0, face = 0] = bids.at(-1) ?? [];
  return (move) =>
    move === LIAR
      ? -showdown(rankOf(count, face), weights)
      : ofBid(rankOf(...readBid(move)), weights);
}

/** It misjudges each move by up to `noise`, which makes it bluff. */
export function planner(noise: number): Bot<View> {
  return (turn) => {
    const { view, legal, random } = turn;
    if (!isDuel(view)) return search(turn);
    const worth = moveWorths(view);
    return bestOf(random, legal, (move) => worth(move) + (noise * random.int(1000)) / 1000);
  };
}

import { at, cached, type Grade, type Judge } from "@tiltyard/engine";
import { estimatedGrade } from "../common/grade.ts";
import { sum } from "../common/numbers.ts";
import { handsOf } from "./odds.ts";
import { moveWorths } from "./planner.ts";
import { FACES, legalMoves, matching, type State, scores, view } from "./rules.ts";

/** How much one more die of a hand's best face adds to its chance of winning a roll. Fitted. */
const EDGE = 0.4;

/** The chance that `own` dice outlast `other` dice, if either side is as likely to lose each. */
function outlasts(own: number, other: number): number {
  if (own === 0 || other === 0) return own > other ? 1 : 0;
  let term = 0.5 ** other;
  let chance = 0;
  for (let lost = 0; lost < own; lost++) {
    chance += term;
    term *= (other + lost) / (2 * (lost + 1));
  }
  return chance;
}

/** For each seat, the mean of `measure` over its rivals. */
function overRivals(seats: number, measure: (seat: number, rival: number) => number): number[] {
  const all = Array.from({ length: seats }, (_, seat) => seat);
  return all.map(
    (seat) => sum(all, (rival) => (rival === seat ? 0 : measure(seat, rival))) / (seats - 1),
  );
}

function lead(state: State): number[] {
  if (state.turn === null) return scores(state);
  const { hands, out } = state;
  return overRivals(hands.length, (seat, rival) => {
    if (!out[seat] || !out[rival]) return outlasts(at(hands, seat).length, at(hands, rival).length);
    return 0.5 + Math.sign(at(out, seat) - at(out, rival)) / 2;
  });
}

function strength(hand: string, wild: boolean): number {
  return Math.max(...FACES.map((face) => matching(hand, face, wild)));
}

const usualStrengths = new Map<string, number>();

/** How far a hand's strength is above the exact mean of its size. */
function surprise(hand: string, wild: boolean): number {
  const usual = cached(usualStrengths, `${hand.length} ${wild}`, () =>
    sum(handsOf(hand.length), ({ dice, chance }) => chance * strength(dice, wild)),
  );
  return strength(hand, wild) - usual;
}

/**
 * Each surprise has a mean of zero, and is weighted only by the numbers of dice, which were settled
 * before the roll. So the sum has a mean of zero however the seats play.
 */
function luckOfRoll({ hands, wild }: State): number[] {
  const surprises = hands.map((hand) => surprise(hand, wild));
  const playing = hands.filter(Boolean).length;
  return overRivals(hands.length, (seat, rival) => {
    const [own, other] = [at(hands, seat).length, at(hands, rival).length];
    if (own === 0 || other === 0) return 0;
    const stake = outlasts(own, other - 1) - outlasts(own - 1, other);
    return EDGE * (2 / playing) ** 2 * stake * (at(surprises, seat) - at(surprises, rival));
  });
}

/** In dice, where to lose one in place of the rival counts 2. */
const BLUNDER = 0.8;

/** Judges a move by what its seat knew. A die is worth what the seat's lead would fall without it. */
function grade(state: State, seat: number, move: string): Grade {
  const seen = view(state, seat);
  const dice = moveWorths(seen);
  const own = at(state.hands, seat).length;
  const rivals = state.hands.filter((hand, other) => hand && other !== seat);
  const fall = sum(rivals, ({ length }) => outlasts(own, length) - outlasts(own - 1, length));
  const die = fall / (state.hands.length - 1);
  return estimatedGrade(move, legalMoves(seen), (one) => die * dice(one), die * BLUNDER);
}

export const judge: Judge<State> = {
  basis: "an estimate by search",
  grade,
  lead,
  luck({ start, steps }) {
    const rolled = steps.filter(({ before, after }) => after.roll !== before.roll);
    const lucks = [start, ...rolled.map(({ after }) => after)].map(luckOfRoll);
    return start.hands.map((_, seat) => sum(lucks, (luck) => at(luck, seat)));
  },
};

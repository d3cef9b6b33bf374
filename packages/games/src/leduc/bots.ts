import { at, type Bot, randomBot } from "@tiltyard/engine";
import { indexAt, indexOfBest } from "../common/choice.ts";
import { inPlay } from "../common/poker.ts";
import { type Spot, showsBoard } from "./betting.ts";
import { cellOf, memoized, type Policy, RANKS, UNSEEN, withNoise } from "./policy.ts";
import { worthOfMoves } from "./reply.ts";
import { rankOf, spotOf, type View } from "./rules.ts";
import { SOLUTION } from "./solution.ts";
import { SCALE } from "./solver.ts";

function always(spot: Spot, index: number): number[] {
  return spot.moves.map((_, move) => Number(move === index));
}

export const equilibrium: Policy = memoized((spot, own, board) =>
  at(SOLUTION[spot.line] ?? [], cellOf(spot, own, board)).map((odds) => odds / SCALE),
);

const uniform: Policy = ({ moves }) => moves.map(() => 1 / moves.length);

/** What a plain player does with the worst card, the middling and the best. */
const PREFERENCES = [
  ["check", "fold"],
  ["check", "call"],
  ["bet", "raise", "call"],
];

/** Plays its card at face value. */
const greedy = memoized((spot, own, board) => {
  const unpaired = RANKS.filter((rank) => rank !== board);
  const strength = showsBoard(spot) ? (own === board ? 2 : unpaired.indexOf(own)) : own;
  const move = spot.moves.findLastIndex((move) => at(PREFERENCES, strength).includes(move));
  return always(spot, move);
});

/** The opponent that the search expects: mostly sound, often plain, and sometimes lost. */
export const expected = withNoise((spot, own, board) => {
  const plain = greedy(spot, own, board);
  return equilibrium(spot, own, board).map((odds, move) => 0.7 * odds + 0.3 * at(plain, move));
}, 0.1);

const search = memoized((spot, own, board) => {
  const worths = worthOfMoves(expected, spot, own, board);
  return always(spot, indexOfBest(worths));
});

/** The bots whose odds the judge may rely on. The noisy ones stand in for agents, so are not here. */
export const KNOWN_POLICIES: Record<string, Policy> = {
  equilibrium,
  search,
  greedy,
  random: uniform,
};

/** Where the seat to act stands, in the terms of a policy. */
export function decisionOf(view: View): { spot: Spot; own: number; board: number } {
  const hand = inPlay(view);
  const own = rankOf(hand.cards[hand.toAct] ?? "");
  return { spot: spotOf(hand), own, board: hand.board ? rankOf(hand.board) : UNSEEN };
}

function playing(policy: Policy): Bot<View> {
  return ({ view, random }) => {
    const { spot, own, board } = decisionOf(view);
    const odds = policy(spot, own, board);
    // Half a step keeps the draw clear of every boundary, so rounding never picks a move of odds 0.
    return at(spot.moves, indexAt(odds, (random.int(SCALE) + 0.5) / SCALE));
  };
}

export const bots = {
  random: randomBot,
  greedy: playing(greedy),
  search: playing(search),
  equilibrium: playing(equilibrium),
  noisy10: playing(withNoise(equilibrium, 0.1)),
  noisy30: playing(withNoise(equilibrium, 0.3)),
};

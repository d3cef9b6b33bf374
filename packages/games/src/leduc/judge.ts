import { at, type Grade, type Judge } from "@tiltyard/engine";
import { inPlay } from "../common/poker.ts";
import { showsBoard, spotAt } from "./betting.ts";
import { equilibrium } from "./bots.ts";
import { luck } from "./luck.ts";
import { UNSEEN, valueOfDeal, valuesOf, withNoise } from "./policy.ts";
import { worthOfMoves } from "./reply.ts";
import { forSeatZero, ranksOf, type State, zeroSum } from "./rules.ts";
import { TREMBLE } from "./solver.ts";

/** A blunder gives away an ante or more. */
const BLUNDER = 1;

/** The tremble leaves something to believe after a move that the equilibrium never makes. */
const opponent = withNoise(equilibrium, 3 * TREMBLE);

const values = valuesOf([equilibrium, equilibrium]);

/** Judges a move by what its seat knew, so a sound call that runs into a pair loses nothing. */
function grade(state: State, _seat: number, move: string): Grade {
  const hand = inPlay(state);
  const spot = spotAt(hand.line);
  const ranks = ranksOf(hand);
  const board = showsBoard(spot) ? ranks[2] : UNSEEN;
  const worths = worthOfMoves(opponent, spot, at(ranks, spot.mover), board);
  const most = Math.max(...worths);
  // The stored solution cannot tell apart moves that are closer than this rounding.
  const loss = Math.round((most - at(worths, spot.moves.indexOf(move))) * 100) / 100;
  return {
    loss,
    best: loss === 0 ? move : at(spot.moves, worths.indexOf(most)),
    blunder: loss >= BLUNDER,
  };
}

function lead({ hands, hand, won }: State): number[] {
  if (!hand) return zeroSum(won);
  const spot = spotAt(hand.line);
  const [first, second, board] = ranksOf(hand);
  const now = values(spot, first, second, showsBoard(spot) ? board : UNSEEN);
  // The hands to come cancel in pairs. If one is left over, the other seat acts first in it.
  const later = ((hands - hand.number) % 2) * -valueOfDeal(values);
  return zeroSum(won + forSeatZero(hand, now + later));
}

export const judge: Judge<State> = { basis: "loss against the equilibrium", grade, lead, luck };

import { at, type Bot, levelBots } from "@tiltyard/engine";
import { bestOf } from "../common/choice.ts";
import { toFinishFirst } from "../common/finish.ts";
import { inPlay } from "../common/poker.ts";
import { decisionOf, expected } from "./bots.ts";
import { worthOfMoves } from "./reply.ts";
import type { View } from "./rules.ts";

/** The usual size of a hand's result, in chips. */
const SWING = 4;

/**
 * Searches the rest of the hand, and misjudges each move by up to `noise` chips, so that its moves do
 * not give its card away. It plays to finish the match ahead.
 */
function level(noise: number, overlookPercent: number, randomPercent: number) {
  const bot: Bot<View> = ({ view, legal, random }) => {
    const { spot, own, board } = decisionOf(view);
    const { toAct, number } = inPlay(view);
    const utility = toFinishFirst(view.totals, toAct, view.hands - number, SWING);
    const worths = worthOfMoves(expected, spot, own, board, utility);
    const chip = (utility(1) - utility(-1)) / 2;
    return bestOf(random, legal, (move) => {
      return at(worths, spot.moves.indexOf(move)) + (chip * noise * random.int(100)) / 100;
    });
  };
  return { bot, overlookPercent, randomPercent };
}

export const levels = levelBots([
  // Noise in chips, and the percentages of moves overlooked and of random moves.
  level(2, 28, 48),
  level(1.5, 15, 22),
  level(1, 6, 8),
  level(0.3, 1, 0),
]);

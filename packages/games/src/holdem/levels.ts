import { at, type Bot, levelBots } from "@tiltyard/engine";
import { toFinishFirst } from "../common/finish.ts";
import { inPlay } from "../common/poker.ts";
import { bestMove } from "./search.ts";
import type { View } from "./view.ts";

/** The usual size of a hand's result, in big blinds. */
const SWING = 4;

/** It raises more readily than `bot:search`, and expects more folds. */
const BOLD = { callTax: 0.1, raiseTax: 0.1, folding: 1.1 };

/** Tries its moves on so many imagined deals. It plays to finish the match ahead. */
function level(deals: number, overlookPercent: number, randomPercent: number) {
  const bot: Bot<View> = ({ view, legal, random }) => {
    if (legal.length === 1) return at(legal, 0);
    const { toAct, stakes } = inPlay(view);
    const { hands, blind } = view.options;
    const handsLeft = hands - 1 - (view.last?.number ?? 0);
    const ofHand = toFinishFirst(view.totals, toAct, handsLeft, SWING * blind);
    const utility = (chips: number) => ofHand(chips - at(stakes, toAct));
    return bestMove(view, legal, random, { ...BOLD, deals, utility });
  };
  return { bot, overlookPercent, randomPercent };
}

export const levels = levelBots([
  // Deals imagined, and the percentages of moves overlooked and of random moves.
  level(8, 35, 42),
  level(16, 16, 16),
  level(35, 6, 5),
  level(100, 1, 0),
]);

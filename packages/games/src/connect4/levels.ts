import { type Bot, levelBots } from "@tiltyard/engine";
import { lookAhead } from "./bots.ts";
import { BY_PARITY } from "./grid.ts";
import type { View } from "./rules.ts";
import { solve } from "./solver.ts";

/** It plays the solver's move once `work` positions prove a win or a draw. Until then it looks ahead. */
function level(depth: number, work: number, overlookPercent: number, randomPercent: number) {
  const guess = lookAhead(depth, BY_PARITY);
  const bot: Bot<View> = (turn) => {
    const solution = work > 0 ? solve(turn.view.state, work, "sign") : null;
    const sound = solution && solution.score >= 0 && turn.legal.includes(solution.best);
    return sound ? solution.best : guess(turn);
  };
  return { bot, overlookPercent, randomPercent };
}

export const levels = levelBots([
  // Plies past its own, positions to solve, and the percentages of moves overlooked and of random moves.
  level(0, 0, 60, 65),
  level(0, 0, 47, 42),
  level(1, 0, 33, 24),
  level(1, 0, 18, 10),
  level(2, 0, 10, 4),
  level(3, 0, 5, 1.5),
  level(4, 5000, 2, 0.5),
  level(5, 15_000, 1, 0.1),
  level(8, 40_000, 0.3, 0),
]);

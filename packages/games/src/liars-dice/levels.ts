import { type Level, levelBots } from "@tiltyard/engine";
import { planner } from "./planner.ts";
import type { View } from "./rules.ts";

function level(noise: number, overlookPercent: number, randomPercent: number): Level<View> {
  return { bot: planner(noise), overlookPercent, randomPercent };
}

export const levels = levelBots([
  // Noise in dice, and the percentages of moves overlooked and of random moves.
  level(2, 50, 75),
  level(2, 42, 55),
  level(1.6, 33, 39),
  level(1.2, 30, 25),
  level(0.8, 20, 13),
  level(0.5, 10, 4),
  level(0.1, 1, 0),
]);

import { type Level, levelBots } from "@tiltyard/engine";
import { planner } from "./bots.ts";
import { offerOf } from "./instances.ts";
import type { View } from "./rules.ts";

function level(softness: number, overlookPercent: number, randomPercent: number): Level<View> {
  return { bot: planner(softness), overlookPercent, randomPercent };
}

/** No offer is made three times running. */
function repeats({ offers }: View, move: string): boolean {
  return [offers.at(-2), offers.at(-4)].every((kept) => kept && offerOf(kept) === move);
}

export const levels = levelBots(
  [
    // The points that it holds out for beyond `bot:search`, and the percentages of moves overlooked and of random moves.
    level(0, 80, 70),
    level(0, 70, 48),
    level(0, 60, 29),
    level(0, 50, 14),
    level(0.2, 30, 5),
    level(0.5, 12, 1),
    level(1, 2, 0),
  ],
  repeats,
);

import { type Bot, levelBots } from "@tiltyard/engine";
import { uci } from "./board.ts";
import { listing } from "./listing.ts";
import type { View } from "./rules.ts";
import { chooseMove } from "./selective-search.ts";

/** A piece that went there and back, with no capture or pawn move since, does not go there again. */
function shuffles({ state: { fen, reversible } }: View, name: string): boolean {
  const [there, back] = [reversible.at(-4), reversible.at(-2)];
  if (!there || back !== there.slice(2) + there.slice(0, 2)) return false;
  const { moves, names } = listing(fen);
  const move = moves[names.indexOf(name)];
  return move !== undefined && uci(move) === there;
}

function level(work: number, noise: number, overlookPercent: number, randomPercent: number) {
  const bot: Bot<View> = ({ view, legal, random }) =>
    chooseMove(view.state, legal, { work, noise }, random);
  return { bot, overlookPercent, randomPercent };
}

export const levels = levelBots(
  [
    // Positions searched, noise in centipawns, and the percentages of moves overlooked and of random moves.
    level(0, 200, 50, 79),
    level(0, 200, 47, 66),
    level(0, 200, 42, 54),
    level(0, 170, 36, 43),
    level(0, 140, 30, 33),
    level(0, 110, 24, 24),
    level(100, 150, 50, 28),
    level(100, 150, 43, 21),
    level(120, 130, 37, 16),
    level(150, 110, 31, 12),
    level(150, 100, 25, 9),
    level(150, 100, 19, 6),
    level(200, 80, 15, 4),
    level(200, 60, 10, 2),
    level(250, 40, 6, 1),
    level(400, 25, 3.5, 0.5),
    level(650, 15, 2, 0.2),
    level(1200, 10, 1, 0),
    level(2400, 6, 0.5, 0),
    level(5500, 4, 0.2, 0),
  ],
  shuffles,
);

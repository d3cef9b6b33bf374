import type { AnyGame } from "./game.ts";
import { listNames } from "./input-error.ts";
import { levelNames } from "./levels.ts";
import type { GameOptions } from "./options.ts";

export interface BotRating {
  /** In Elo above `bot:random`. */
  rating: number;
  /** The standard error of the rating. The errors of the steps below it add up in it. */
  error: number;
  /** A level's only: the standard error of its gap to the level below, or to `bot:random`. */
  stepError?: number;
}

/** The ratings of a game's bots at two seats. docs/levels.md has the method. */
export interface Scale {
  /** Ratings compare only within one version. */
  version: string;
  /** A fingerprint of how the bots played when they were measured. */
  play: string;
  /** The options that it was measured with, defaults included. */
  options: GameOptions;
  /** Only where each seat earns for itself: the bots, one a seed in turn, that all were seated with. */
  partners?: string[];
  /** By the bot's name, without `bot:`. */
  bots: Record<string, BotRating>;
}

/** The names of the resolved options that are not as the scale was measured with. */
export function changedOptions(scale: Scale, options: GameOptions): string[] {
  const differs = (name: string) =>
    JSON.stringify(options[name]) !== JSON.stringify(scale.options[name]);
  return Object.keys({ ...scale.options, ...options }).filter(differs);
}

/** A game's bots in few words: `bot:random (0), bot:level1 to bot:level3 (150, 290, 410)`. */
export function describeBots(game: AnyGame, scale?: Scale): string {
  const levels = levelNames(game);
  const others = Object.keys(game.bots).filter((bot) => !levels.includes(bot));
  const groups = [...others.map((bot) => [bot]), levels].filter(({ length }) => length > 0);
  const described = groups.map((bots) => {
    const names = listNames(bots.map((bot) => `bot:${bot}`));
    return scale ? `${names} (${bots.map((bot) => scale.bots[bot]?.rating).join(", ")})` : names;
  });
  return described.join(", ");
}

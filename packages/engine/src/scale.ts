import type { AnyGame, Scale } from "./game.ts";
import { listNames } from "./input-error.ts";
import { levelNames } from "./levels.ts";
import type { GameOptions } from "./options.ts";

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

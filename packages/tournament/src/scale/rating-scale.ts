import { readFileSync } from "node:fs";
import {
  type AnyGame,
  changedOptions,
  digest,
  type GameOptions,
  genericWork,
  messageOf,
  playOnSeed,
  resolveOptions,
  type Scale,
  tryGame,
} from "@tiltyard/engine";
import { gameSource, threadCanLoad } from "@tiltyard/host";
import { readScale, storeScale } from "@tiltyard/store";
import { measureGap } from "./gap.ts";
import { measureScale } from "./measure.ts";

/** Raise it with any change to the generic bots or to how they are measured. */
const METHOD = 1;

/** Half of each step's 95% interval, in Elo, where the work allows it. */
const PRECISION = 30;

/** The moves that the generic search may apply to measure one step. */
const STEP_WORK = 10_000_000;

/** What one move of a plug-in's own bot is taken to cost. */
const UNKNOWN_WORK = 100;

export interface RatingScale extends Scale {
  /** The options that are not as they were measured. With any, the ratings are only a guide. */
  changed: string[];
}

/** Covers a plug-in's code and options, and by some random matches, what its code imports. */
function versionOf(game: AnyGame, options: GameOptions): string {
  const module = threadCanLoad(game) ? readFileSync(gameSource(game), "utf8") : "";
  const own = Object.entries({ ...game, ...game.bots, ...game.judge })
    .filter(([name]) => genericWork(name) === undefined && !["random", "parse"].includes(name))
    .map(([name, part]) => [name, typeof part === "object" ? null : String(part)]);
  const matches = ["1", "2", "3", "4"].map((seed) => {
    const { steps, result } = playOnSeed(game, options, seed, ["random", "random"]);
    return [steps, result];
  });
  return `${METHOD}-${digest([module.replaceAll("\r\n", "\n"), own, options, matches])}`;
}

/** As `ratingScale`, but it never measures, so a plug-in may have none yet. */
export function knownScale(game: AnyGame, given: GameOptions = {}): RatingScale | undefined {
  if (game.seats.min > 2) return undefined;
  const options = resolveOptions(game, given);
  tryGame(game, options, 2);
  const scale = game.plugIn ? readScale(versionOf(game, options)) : game.scale;
  return scale && { ...scale, changed: changedOptions(scale, options) };
}

/**
 * The ratings of a game's bots at two seats, or undefined if it needs more seats. A built-in game
 * ships one scale, for its default options. A plug-in's is measured with the given options on first
 * use, which holds up this thread for some seconds or minutes, and is then cached.
 */
export function ratingScale(
  game: AnyGame,
  given: GameOptions = {},
  notify: (message: string) => void = () => {},
): RatingScale | undefined {
  const known = knownScale(game, given);
  if (known || !game.plugIn || game.seats.min > 2) return known;
  const options = resolveOptions(game, given);
  notify(`Measuring the bots of ${game.name}. This is done once, and can take minutes.`);
  const costOf = (bot: string) => genericWork(bot) ?? UNKNOWN_WORK;
  const measured = measureScale(game, options, PRECISION, (pair, precision) => {
    const budget = { most: STEP_WORK * (PRECISION / precision) ** 2, costOf };
    return measureGap(game, options, pair, { precision, budget });
  });
  const scale = { version: versionOf(game, options), ...measured };
  try {
    storeScale(scale);
  } catch (error) {
    notify(`The ratings could not be cached, and will be measured again: ${messageOf(error)}`);
  }
  return { ...scale, changed: [] };
}

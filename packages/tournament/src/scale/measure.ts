import {
  type AnyGame,
  at,
  type BotRating,
  digest,
  type GameOptions,
  levelNames,
  playOnSeed,
  type Scale,
} from "@tiltyard/engine";
import { type Gap, partnersOf } from "./gap.ts";

/** Enough to tell which of two bots is the stronger, unless they are close. */
const ROUGH = 150;

/** Measures a gap until half of its 95% interval is `precision` Elo. */
export type Measure = (pair: readonly [string, string], precision: number) => Gap;

/**
 * Measures each step of the ladder from `bot:random` upward and adds the steps up. Each other bot is
 * then placed by the two levels that it lies between, and does not affect the steps.
 */
export function measureScale(
  game: AnyGame,
  options: GameOptions,
  precision: number,
  measure: Measure,
): Omit<Scale, "version"> {
  const ladder = ["random", ...levelNames(game)];
  const rungs: BotRating[] = [{ rating: 0, error: 0 }];
  for (let level = 1; level < ladder.length; level++) {
    const { gap, error } = measure([at(ladder, level - 1), at(ladder, level)], precision);
    const below = at(rungs, level - 1);
    const rating = below.rating + gap;
    rungs.push({ rating, error: Math.hypot(below.error, error), stepError: error });
  }

  function place(bot: string): BotRating {
    let [low, high] = [0, ladder.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      const { gap } = measure([at(ladder, middle), bot], Math.max(ROUGH, precision));
      if (gap > 0) low = middle;
      else high = middle;
    }
    const [lower, upper] = [low, high].map((level) => {
      const { gap, error } = measure([at(ladder, level), bot], 2 * precision);
      return { rating: at(rungs, level).rating + gap, error };
    }) as [BotRating, BotRating];
    const own = Math.hypot(lower.error, upper.error, at(rungs, high).stepError ?? 0) / 2;
    const rating = (lower.rating + upper.rating) / 2;
    return { rating, error: Math.hypot(at(rungs, low).error, own) };
  }

  const tenths = (elo: number) => Math.round(10 * elo) / 10;
  const bots = Object.keys(game.bots).map((bot) => {
    const { rating, error, stepError } = rungs[ladder.indexOf(bot)] ?? place(bot);
    const step = stepError === undefined ? {} : { stepError: tenths(stepError) };
    return [bot, { rating: Math.round(rating) + 0, error: tenths(error), ...step }];
  });
  const partners = partnersOf(game);
  const play = playFingerprint(game, options);
  return { play, options, ...(partners && { partners }), bots: Object.fromEntries(bots) };
}

/** A fingerprint of how the bots play: a scale holds for as long as this stays the same. */
export function playFingerprint(game: AnyGame, options: GameOptions): string {
  const bots = Object.keys(game.bots);
  return digest(
    bots.map((bot, index) => {
      const { steps } = playOnSeed(game, options, bot, [bot, at(bots, index >> 1)]);
      return [bot, steps.map(({ moves }) => moves)];
    }),
  ).slice(0, 8);
}

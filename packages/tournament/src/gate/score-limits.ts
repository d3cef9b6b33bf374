import { type AnyGame, InputError } from "@tiltyard/engine";

/** The sizes that a game's test works with, in its own units. */
export interface ScoreLimits {
  margin: number;
  /** The farthest from zero that a round's difference counts, unless `range` keeps it nearer. */
  cap: number;
  /**
   * A loss in one round that a pass must rule out, even past the cap: the worst match in `range`. It
   * is 0 if the cap was given, and undefined if nothing limits the scores.
   */
  worstLoss?: number;
  /** The lowest and the highest score of a match, where the game says. */
  range?: readonly [number, number];
}

const OUTCOME_MARGIN = 0.15;

/** One match's loss of this many of the game's margins counts in full. It is a hold'em forfeit. */
const MAX_LOSS = 100;

/** The default cap leaves at least this many margins, however large a margin is asked for. */
const MIN_CAP = 10;

/** What is `given` takes the place of the game's own. */
export function scoreLimitsOf(
  game: AnyGame,
  options: unknown,
  seats: number,
  given: { margin?: number; cap?: number } = {},
): ScoreLimits {
  if (game.scoring === "outcome") {
    return { margin: given.margin ?? OUTCOME_MARGIN, cap: 1, range: [0, 1], worstLoss: 0 };
  }
  const own = game.margin?.(options);
  const margin = given.margin ?? own;
  if (margin === undefined || !(margin > 0)) {
    throw new InputError(`${game.name} declares no margin. Give one with --margin.`);
  }
  // A round's difference is the mean of a match in each seat.
  const cap = given.cap ?? Math.max((MAX_LOSS * (own ?? margin)) / seats, MIN_CAP * margin);
  if (cap < 2 * margin) {
    throw new InputError(`The cap must be at least twice ${game.name}'s margin of ${margin}.`);
  }
  const range = game.range?.(options, seats);
  if (range && !(range[0] < range[1])) {
    throw new InputError(`${game.name}'s range must be its lowest score and then its highest.`);
  }
  if (given.cap !== undefined) return { margin, cap, range, worstLoss: 0 };
  if (!range) return { margin, cap };
  const [lowest, highest] = range;
  return { margin, cap, range, worstLoss: (lowest < 0 ? -lowest : highest - lowest) / seats };
}

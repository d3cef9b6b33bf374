import {
  type AnyGame,
  at,
  type GameOptions,
  InputError,
  playOnSeed,
  type Result,
} from "@tiltyard/engine";

export type Rewarder = (result: Result, luck?: readonly number[]) => number[];

const ROUNDING = 1e-9;

/** Random matches that size a missing range, and how many times their largest score it allows. */
const SAMPLE = { matches: 50, headroom: 10 };

/** Rewards stay proportional to scores. Finishing order would favour small wins and one ruinous loss. */
function assumedRange(game: AnyGame, options: GameOptions, seats: number): [number, number] {
  const bots = Array<string>(seats).fill("random");
  const scores = Array.from({ length: SAMPLE.matches }, (_, seed) => {
    return playOnSeed(game, options, String(seed), bots).result?.scores ?? [];
  });
  const limit = SAMPLE.headroom * Math.max(...scores.flat().map(Math.abs));
  return [-limit, limit];
}

/** Maps a game's scores onto 0 to 1. A seat that forfeits gets 0, so that giving up never pays. */
export function rewarder(
  game: AnyGame,
  options: GameOptions,
  seats: number,
  removeLuck: boolean,
): Rewarder {
  const [lowest = 0, highest = 0] =
    game.scoring === "outcome"
      ? [0, 1]
      : (game.range?.(options, seats) ?? assumedRange(game, options, seats));
  if (!(lowest < highest && Number.isFinite(highest - lowest))) {
    throw new InputError(
      `To turn scores into rewards, ${game.name} needs range(options, seats), which returns its lowest and its highest score.`,
    );
  }
  if (removeLuck && game.chance && !game.judge?.luck) {
    throw new InputError(
      `${game.name} has no measure of luck. Compare rollouts on one seed, which share theirs.`,
    );
  }
  return (result, luck) =>
    result.scores.map((score, seat) => {
      if (result.forfeits?.some((forfeit) => forfeit.seat === seat)) return 0;
      if (score < lowest - ROUNDING || score > highest + ROUNDING) {
        throw new InputError(
          `${game.name} gave a score of ${score}, outside its range of ${lowest} to ${highest}. Declare a wider one as range(options, seats).`,
        );
      }
      const share = (score - (luck ? at(luck, seat) : 0) - lowest) / (highest - lowest);
      // An unlucky win lies above the range, and clipping it would bias the mean. So with luck
      // removed, the range is the middle third, with its whole width to spare on either side.
      return Math.min(1, Math.max(0, luck ? (share + 1) / 3 : share));
    });
}

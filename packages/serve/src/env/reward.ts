import { type AnyGame, at, type GameOptions, InputError, type Result } from "@tiltyard/engine";

export type Rewarder = (result: Result, luck?: readonly number[]) => number[];

const ROUNDING = 1e-9;

/** Maps a game's scores onto 0 to 1. A seat that forfeits gets 0, so that giving up never pays. */
export function rewarder(
  game: AnyGame,
  options: GameOptions,
  seats: number,
  removeLuck: boolean,
): Rewarder {
  // Finishing order is no substitute for a range: it favours many small wins and one ruinous loss.
  const [lowest = 0, highest = 0] =
    game.scoring === "outcome" ? [0, 1] : (game.range?.(options, seats) ?? []);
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
          `${game.name} gave a score of ${score}, outside its range of ${lowest} to ${highest}. Widen its range.`,
        );
      }
      const share = (score - (luck ? at(luck, seat) : 0) - lowest) / (highest - lowest);
      // An unlucky win lies above the range, and clipping it would bias the mean. So with luck
      // removed, the range is the middle third, with its whole width to spare on either side.
      return Math.min(1, Math.max(0, luck ? (share + 1) / 3 : share));
    });
}

import {
  type AnyGame,
  at,
  type GameOptions,
  InputError,
  outcomeScores,
  type Result,
} from "@tiltyard/engine";

export type Rewarder = (result: Result, luck?: readonly number[]) => number[];

/** Maps a game's scores onto 0 to 1. A seat that forfeits gets 0, so that giving up never pays. */
export function rewarder(
  game: AnyGame,
  options: GameOptions,
  seats: number,
  removeLuck: boolean,
): Rewarder {
  const range = game.scoring === "outcome" ? [0, 1] : game.range?.(options, seats);
  if (!range && (game.scoring === "value" || removeLuck)) {
    throw new InputError(`${game.name} needs a range, to turn its scores into rewards.`);
  }
  if (removeLuck && game.chance && !game.judge?.luck) {
    throw new InputError(
      `${game.name} has no measure of luck. Compare rollouts on one seed, which share theirs.`,
    );
  }
  const [lowest = 0, highest = 1] = range ?? [];
  return (result, luck) => {
    const scores = range ? result.scores : outcomeScores(result.ranks.map((rank) => -rank));
    return scores.map((score, seat) => {
      if (result.forfeits?.some((forfeit) => forfeit.seat === seat)) return 0;
      const share = (score - (luck ? at(luck, seat) : 0) - lowest) / (highest - lowest || 1);
      // An unlucky win lies above the range, and clipping it would bias the mean. So with luck
      // removed, the range is the middle third, with its whole width to spare on either side.
      return Math.min(1, Math.max(0, luck ? (share + 1) / 3 : share));
    });
  };
}

import { at } from "../at.ts";
import { playOnSeed } from "../bots.ts";
import type { AnyGame } from "../game.ts";
import type { GameOptions } from "../options.ts";

export interface BotComparison {
  bot: string;
  /** The bot that it should be stronger than. */
  weaker: string;
  /** Whether it was shown to be. */
  stronger: boolean;
  rounds: number;
  /** The rounds in which it scored more, and less, than the weaker bot in its place. */
  better: number;
  worse: number;
}

/** Each pair of bots stops at either limit. Counting moves, not seconds, keeps the answer the same. */
const MOST = { rounds: 60, moves: 4000 };

/**
 * A sequential sign test: the likelihood ratio of winning this share of the untied rounds against
 * winning half. Between equal bots it ever reaches `ODDS` at most once in that many times.
 */
const SHARE = 0.75;
const ODDS = 20;

function compare(game: AnyGame, options: GameOptions, bot: string, weaker: string): BotComparison {
  const field = Array.from({ length: game.seats.min }, () => weaker);
  const found = { bot, weaker, stronger: false, rounds: 0, better: 0, worse: 0 };
  let moves = 0;

  function scores(names: readonly string[], seed: string): number[] {
    const referee = playOnSeed(game, options, seed, names);
    moves += referee.steps.length;
    return game.scores(referee.state);
  }

  while (!found.stronger && found.rounds < MOST.rounds && moves < MOST.moves) {
    const seed = `bots ${found.rounds++}`;
    // Against the weaker bot in the same place, so that it holds where seats gain together too.
    const gain = scores(field, seed).reduce(
      (sum, usual, seat) => sum + at(scores(field.with(seat, bot), seed), seat) - usual,
      0,
    );
    if (gain > 1e-9) found.better++;
    if (gain < -1e-9) found.worse++;
    found.stronger = (2 * SHARE) ** found.better * (2 - 2 * SHARE) ** found.worse >= ODDS;
  }
  return found;
}

/** Whether `greedy` is stronger than `random`, and `search` than `greedy`, at the fewest seats. */
export function compareBots(game: AnyGame, options: GameOptions): BotComparison[] {
  return [compare(game, options, "greedy", "random"), compare(game, options, "search", "greedy")];
}

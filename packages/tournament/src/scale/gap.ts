import {
  type AnyGame,
  at,
  deriveSeed,
  type GameOptions,
  playOnSeed,
  seededOpening,
} from "@tiltyard/engine";
import { rate, Samples, Z95 } from "@tiltyard/stats";
import { summarize } from "@tiltyard/store";
import { rotations } from "../round.ts";
import { compareAll } from "../standings/comparisons.ts";
import type { Seats } from "../standings/placings.ts";

/** Rounds between two looks at the error. */
const BATCH = 10;

/** A gap that is surely over this is measured no further: a clean sweep never gets a narrow interval. */
const FAR = 300;

/** When to stop playing two bots. */
export interface Effort {
  /** The half-width of the 95% interval to reach, in Elo. */
  precision: number;
  /** Stops sooner, once the moves of the two bots have cost this much by `costOf`. */
  budget?: { most: number; costOf(bot: string): number };
}

export interface Gap {
  /** In Elo, of the second bot over the first. */
  gap: number;
  error: number;
  rounds: number;
}

/** Where each seat earns for itself, two bots are compared by what they earn with these. */
export function partnersOf(game: AnyGame): string[] | undefined {
  return game.scoring === "value" ? ["greedy", "search"] : undefined;
}

/** Rates two bots against each other as the standings would, over seat-swapped rounds. */
export function measureGap(
  game: AnyGame,
  options: GameOptions,
  pair: readonly [string, string],
  { precision, budget }: Effort,
): Gap {
  const partners = partnersOf(game);
  const samples = new Samples();
  let spent = 0;

  function playRound(number: number): void {
    const seed = deriveSeed("scale", `${game.name} ${pair} round ${number}`);
    const opening = seededOpening(game, options, 2, seed);
    const field = partners ? [...pair, at(partners, number % partners.length)] : pair;
    const tables = partners ? [0, 1].map((agent) => [agent, 2]) : [[0, 1]];
    const matches = tables.flatMap(rotations).map((agents): Seats => {
      const bots = agents.map((agent) => at(field, agent));
      const referee = playOnSeed(game, options, seed, bots, opening);
      return summarize(referee, []).seats.map(({ agent: bot, rank, score, luck = 0 }, seat) => {
        spent += (referee.turn(seat) - 1) * (budget?.costOf(bot) ?? 0);
        return { agent: at(agents, seat), rank, score, luck, forfeit: false };
      });
    });
    samples.push(compareAll([{ scoring: game.scoring, matches }], field.length));
  }

  for (;;) {
    playRound(samples.length);
    const exhausted = budget !== undefined && spent >= budget.most && samples.length >= 2;
    if (samples.length % BATCH !== 0 && !exhausted) continue;
    const { rating, low, high } = rate(2, samples, { anchor: 0 }).player(1);
    const reach = Math.max(rating - low, high - rating);
    const far = low - 1500 > FAR || high - 1500 < -FAR;
    if (reach <= precision || far || exhausted) {
      return { gap: rating - 1500, error: reach / Z95, rounds: samples.length };
    }
  }
}

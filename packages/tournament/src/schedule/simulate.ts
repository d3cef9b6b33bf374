import { at, type Random } from "@tiltyard/engine";
import { ELO } from "@tiltyard/stats";
import type { SeatSummary } from "@tiltyard/store";
import { type PlayedMatch, type Round, type RoundSource, rotations } from "../round.ts";

const GRAIN = 2 ** 30;

/** Agents that are only a rating and a price. */
export interface World {
  rating(game: string, agent: string, table: readonly string[]): number;
  /** Dollars a match. */
  cost(game: string, agent: string): number;
  /** The games in which each seat earns for itself. */
  byScore?: readonly string[];
  random: Random;
}

/** Each seat performs at its rating plus Gumbel noise, which gives every pair the odds of Elo. */
export function drawRound(round: Round, world: World): PlayedMatch[] {
  const { game, number, stage } = round;
  const seed = `${game} ${stage} ${number}`;
  const id = `${seed} ${round.agents}`;
  const seatings = rotations(round.agents);
  const scoring = world.byScore?.includes(game) ? "value" : "outcome";
  const noise = () => -Math.log(-Math.log((world.random.int(GRAIN) + 0.5) / GRAIN));
  return seatings.map((agents, rotation) => {
    const shown = agents.map((agent) => world.rating(game, agent, agents) / ELO + noise());
    const seats = agents.map((agent, seat): SeatSummary => {
      const rank = 1 + shown.filter((other) => other > at(shown, seat)).length;
      const score = scoring === "value" ? at(shown, seat) : Number(rank === 1);
      return { agent, rank, score, moves: 0, usd: world.cost(game, agent) };
    });
    const label = { id, matches: seatings.length, number, stage };
    const place = { format: 1, file: "", at: 0, bytes: 0 } as const;
    return {
      ...place,
      id: `${id} ${rotation}`,
      game,
      scoring,
      seed,
      round: label,
      moves: 0,
      seats,
    };
  });
}

/**
 * Plays a schedule with drawn results, until it ends or a round would pass the budget. A run tries its
 * first round on any money at all, since only playing shows what an agent costs.
 */
export function* simulate(
  source: RoundSource,
  world: World,
  budget = Infinity,
): Generator<PlayedMatch[]> {
  let spent = 0;
  let limit = budget > 0 ? Infinity : 0;
  for (let round = source.next(); round; round = source.next()) {
    const matches = drawRound(round, world);
    for (const { seats } of matches) for (const { usd = 0 } of seats) spent += usd;
    if (spent > limit) return;
    limit = Math.max(0, budget);
    source.report({ round, matches });
    yield matches;
  }
}

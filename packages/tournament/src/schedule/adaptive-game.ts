// One game's part in an adaptive run: who has met whom, and at what cost.
import { cached } from "@tiltyard/engine";
import { type MatchSummary, playCost } from "@tiltyard/store";
import { summable } from "../rounding.ts";
import type { FixedScale } from "../standings/standings.ts";

/** A free seat still takes time, so it is priced at this share of the cheapest paid one. */
const FREE_SHARE = 0.05;

export interface AdaptiveGame {
  game: string;
  seats: number;
  /** Each seat earns for itself, so agents are compared by what they earn with the same partners. */
  byScore: boolean;
  scale?: FixedScale;
  /** Those to be rated in it. */
  agents: readonly string[];
  /** Dollars a match, before any is measured. Undefined where the agent's spending is not seen. */
  forecast(agent: string): number | undefined;
  /** The half-width at which an agent's rating is known well enough. */
  precision(agent: string): number;
}

/** The bots that a scale brings to its game. */
export function botsOf(scale: FixedScale | undefined): string[] {
  return [...Object.keys(scale?.levels ?? {}), ...(scale?.partners ?? [])];
}

/** What the finished matches of a game say. It is the same in whatever order they come. */
export class GameHistory {
  private readonly spent = new Map<string, { usd: number; seats: number }>();
  private readonly meetings = new Map<string, Map<string, number>>();
  /** Where each earns for itself, who has played on each seed. */
  private readonly onSeed = new Map<string, Set<string>>();

  constructor(readonly terms: AdaptiveGame) {}

  add({ seats, round }: MatchSummary): void {
    for (const seat of seats) {
      const sums = cached(this.spent, seat.agent, () => ({ usd: 0, seats: 0 }));
      sums.usd += summable(playCost(seat));
      sums.seats++;
    }
    const { byScore } = this.terms;
    const key = `${round?.stage} ${round?.number}`;
    const met = byScore ? cached(this.onSeed, key, () => new Set<string>()) : new Set<string>();
    for (const { agent } of seats) {
      if (met.has(agent)) continue;
      for (const other of met) {
        const [first, second] = other < agent ? [other, agent] : [agent, other];
        const counts = cached(this.meetings, first, () => new Map<string, number>());
        counts.set(second, (counts.get(second) ?? 0) + 1);
      }
      met.add(agent);
    }
  }

  /** How many agents one seed compares. */
  get size(): number {
    const { seats, byScore, scale } = this.terms;
    return byScore && !scale ? seats + 1 : seats;
  }

  /** The seats that an agent fills on one seed. */
  get seatsOnSeed(): number {
    return this.terms.seats * (this.size > this.terms.seats ? this.terms.seats : 1);
  }

  seedsOf(agent: string): number {
    return (this.spent.get(agent)?.seats ?? 0) / this.seatsOnSeed;
  }

  /** What two agents' meetings are worth, in two-seat matches. */
  matchesOf(one: string, other: string): number {
    const [first, second] = one < other ? [one, other] : [other, one];
    const count = this.meetings.get(first)?.get(second) ?? 0;
    return (2 * count) / (this.terms.byScore ? 1 : this.terms.seats) / (this.size - 1);
  }

  /** Dollars a match: as measured, or else as forecast. Undefined if it cannot be seen. */
  costOf(agent: string): number | undefined {
    const [sums, forecast] = [this.spent.get(agent), this.terms.forecast(agent)];
    return sums && (sums.usd > 0 || forecast !== undefined) ? sums.usd / sums.seats : forecast;
  }
}

/** Prices every seat above zero. An agent whose spending is not seen is taken to be an average payer. */
export function pricing(games: readonly GameHistory[]): (usd: number | undefined) => number {
  const paid = games
    .flatMap((game) => game.terms.agents.map((agent) => game.costOf(agent) ?? 0))
    .filter((usd) => usd > 0);
  if (paid.length === 0) paid.push(1);
  const average = paid.reduce((sum, usd) => sum + usd) / paid.length;
  const free = FREE_SHARE * Math.min(...paid);
  return (usd = average) => Math.max(usd, free);
}

// One game's part in an adaptive run: who has met whom, at what cost, and who is known well enough.
import { at, cached, type Random, sample } from "@tiltyard/engine";
import { type Choice, ELO, Planner, Z95 } from "@tiltyard/stats";
import type { MatchSummary } from "@tiltyard/store";
import { summable } from "../rounding.ts";
import type { FixedScale, Standing } from "../standings/standings.ts";
import { combinations, type Table } from "./tables.ts";

/** Rounds times the squared half-width that they give, against an even and well-known opponent. */
const EVEN_PLAY = 2 * (Z95 * ELO) ** 2;

/** After this many rounds, an agent is given up if they told this many times less than even play. */
const TRIAL_ROUNDS = 30;
const MOST_WASTE = 15;

/** Between two fits, an agent's rounds grow by this share at most. */
const GROWTH = 0.25;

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

/** The part of a row's half-width that play narrows, and how narrow that must be. */
function widthOf(row: Standing | undefined, precision: number) {
  if (!row || row.seeds === 0) return { own: Infinity, goal: precision };
  const { low, high, floor = 0 } = row;
  const less = (width: number) => Math.sqrt(Math.max(0, width ** 2 - floor ** 2));
  // Near the floor, the last few Elo would take any number of matches.
  return { own: less((high - low) / 2), goal: Math.max(less(precision), precision / 2) };
}

/** What the finished matches of a game say. It is the same in whatever order they come. */
export class GameHistory {
  private readonly spent = new Map<string, { usd: number; seats: number }>();
  private readonly meetings = new Map<string, Map<string, number>>();
  /** Where each earns for itself, who has played on each seed. */
  private readonly onSeed = new Map<string, Set<string>>();

  constructor(readonly terms: AdaptiveGame) {}

  add({ seats, round }: MatchSummary): void {
    for (const { agent, usd = 0 } of seats) {
      const sums = cached(this.spent, agent, () => ({ usd: 0, seats: 0 }));
      sums.usd += summable(usd);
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

interface Want {
  /** The planner's variance at which the precision should be reached. */
  variance: number;
  /** How many more rounds it may have before the next fit. */
  rounds: number;
}

/** Chooses a game's tables from one fit, as if each had the result that is expected. */
export class GameChooser {
  best?: Choice;
  private readonly names: string[];
  private readonly costs: number[];
  private readonly planner: Planner;
  private readonly wants = new Map<number, Want>();

  constructor(
    readonly history: GameHistory,
    standings: readonly Standing[],
    field: { absent: ReadonlySet<string>; anchor?: string; price(usd?: number): number },
  ) {
    const { agents, scale, seats, precision } = history.terms;
    const levels = new Map(Object.entries(scale?.levels ?? {}));
    const rows = new Map(standings.map((row) => [row.agent, row]));
    const names = [...agents.filter((agent) => !field.absent.has(agent)), ...levels.keys()].sort();
    this.names = names;
    this.costs = names.map(
      (name) => history.seatsOnSeed * field.price(levels.has(name) ? 0 : history.costOf(name)),
    );
    const ladder = [...levels.values()];
    const middle = ladder.reduce((sum, { rating }) => sum + rating, 0) / ladder.length;
    const contenders = names.map((name, player) => ({
      rating: levels.get(name)?.rating ?? rows.get(name)?.rating ?? (scale ? middle : 1500),
      fixed: levels.has(name),
      cost: at(this.costs, player),
    }));
    const meetings = names.flatMap((name, one) =>
      names.slice(0, one).map((rival, other) => {
        return { one, other, matches: history.matchesOf(name, rival) };
      }),
    );
    const anchor = names.indexOf(field.anchor ?? "");
    this.planner = new Planner(contenders, meetings, anchor < 0 ? undefined : anchor);

    for (const [player, name] of names.length > 1 ? names.entries() : []) {
      if (levels.has(name) || player === anchor) continue;
      const { own, goal } = widthOf(rows.get(name), precision(name));
      const rounds = history.seedsOf(name);
      const waste = (rounds * own ** 2) / EVEN_PLAY / (seats - 1);
      if (own <= goal || (rounds >= TRIAL_ROUNDS && waste > MOST_WASTE)) continue;
      const variance = this.planner.variance(player) * (goal / own) ** 2;
      this.wants.set(player, { variance, rounds: Math.max(1, GROWTH * rounds) });
      this.planner.want(player, true);
    }
    this.best = this.planner.best(history.size);
  }

  /**
   * Takes the best table, and gives the rounds that compare its agents on one seed. With `atRandom`
   * its dearest wanted agent meets any others that cost no more. `turn` picks a scale's partner.
   */
  take({ players: best }: Choice, turn: number, atRandom?: Random): Table[] {
    const players = (atRandom && this.drawn(best, atRandom)) ?? best;
    const { planner, wants, history } = this;
    planner.suppose(players);
    for (const [player, want] of wants) {
      if (players.includes(player)) want.rounds--;
      if (want.rounds > 0 && planner.variance(player) > want.variance) continue;
      wants.delete(player);
      planner.want(player, false);
    }
    this.best = planner.best(history.size);

    const table = players.map((player) => at(this.names, player));
    const { seats, scale } = history.terms;
    if (!scale?.partners) return combinations(table, seats);
    const others = scale.partners.filter((partner) => !table.includes(partner));
    const partners = others.length > 0 ? others : scale.partners;
    return table.map((agent) => [agent, at(partners, turn % partners.length)]);
  }

  private drawn(best: readonly number[], random: Random): number[] | undefined {
    const cost = (player: number) => at(this.costs, player);
    const wanted = best.filter((player) => this.wants.has(player));
    const [own] = wanted.sort((one, other) => cost(other) - cost(one));
    if (own === undefined) return undefined;
    const pool = [...this.names.keys()].filter((one) => one !== own && cost(one) <= cost(own));
    if (pool.length < best.length - 1) return undefined;
    return [own, ...sample(random, pool, best.length - 1)];
  }
}

// Decides who is not yet known well enough in one game, and chooses their tables.
import { at, type Random, sample } from "@tiltyard/engine";
import { type Choice, ELO, Planner, Z95 } from "@tiltyard/stats";
import type { Standing } from "../standings/standings.ts";
import type { GameHistory } from "./adaptive-game.ts";
import { combinations, type Table } from "./tables.ts";

/** Rounds times the squared half-width that they give, against an even and well-known opponent. */
const EVEN_PLAY_VARIANCE = 2 * (Z95 * ELO) ** 2;

/** After this many rounds, an agent is given up if they told this many times less than even play. */
const TRIAL_ROUNDS = 30;
const MAX_WASTE = 15;

/** Between two fits, an agent's rounds grow by this share at most. */
const GROWTH = 0.25;

/** A gap of this many Elo that this many matches have crossed is too wide to measure. */
const MAX_GAP = 700;
const GAP_MATCHES = 50;

/** The part of a row's half-width that play narrows, and how narrow that must be. */
function widthOf(row: Standing | undefined, precision: number) {
  if (!row || row.seeds === 0) return { own: Infinity, goal: precision };
  const { low, high, floor = 0 } = row;
  const less = (width: number) => Math.sqrt(Math.max(0, width ** 2 - floor ** 2));
  // Near the floor, the last few Elo would take any number of matches.
  return { own: less((high - low) / 2), goal: Math.max(less(precision), precision / 2) };
}

interface Field {
  absent: ReadonlySet<string>;
  anchor?: string;
  price(usd?: number): number;
}

/** Agents that are paired among themselves. */
interface Part {
  agents: readonly string[];
  /** They are not the whole field. */
  split: boolean;
}

/**
 * With no fixed scale, a rating is measured from the others, so one agent that loses every match
 * would leave all of them unknown. The field is split at such a gap, and each side is rated apart.
 */
function partsOf(history: GameHistory, standings: readonly Standing[], { absent }: Field): Part[] {
  const agents = history.terms.agents.filter((agent) => !absent.has(agent));
  const rows = standings.filter(({ agent, seeds }) => seeds > 0 && agents.includes(agent));
  if (history.terms.scale || rows.length < agents.length) return [{ agents, split: false }];
  rows.sort((one, other) => one.rating - other.rating);
  const names = rows.map(({ agent }) => agent);
  const parts: string[][] = [[]];
  for (const [place, { agent, rating }] of rows.entries()) {
    const crossings = () =>
      names
        .slice(0, place)
        .flatMap((below) => names.slice(place).map((above) => history.matchesOf(below, above)))
        .reduce((sum, matches) => sum + matches, 0);
    const gap = rating - (rows[place - 1]?.rating ?? rating);
    if (gap > MAX_GAP && crossings() >= GAP_MATCHES) parts.push([]);
    parts.at(-1)?.push(agent);
  }
  return parts.map((part) => ({ agents: part, split: parts.length > 1 }));
}

/** One for each part of a game's field. */
export function choosersOf(
  history: GameHistory,
  standings: readonly Standing[],
  field: Field,
): GameChooser[] {
  return partsOf(history, standings, field).map(
    (part) => new GameChooser(history, standings, field, part),
  );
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
    field: Field,
    part: Part,
  ) {
    const { scale, seats, precision } = history.terms;
    const levels = new Map(Object.entries(scale?.levels ?? {}));
    const rows = new Map(standings.map((row) => [row.agent, row]));
    const names = [...part.agents, ...levels.keys()].sort();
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
      // The printed intervals of a split field are as wide as its gap is unknown.
      const { own, goal } = part.split
        ? { own: Z95 * ELO * Math.sqrt(this.planner.variance(player)), goal: precision(name) }
        : widthOf(rows.get(name), precision(name));
      const rounds = history.seedsOf(name);
      const waste = (rounds * own ** 2) / EVEN_PLAY_VARIANCE / (seats - 1);
      if (own <= goal || (rounds >= TRIAL_ROUNDS && waste > MAX_WASTE)) continue;
      const variance = this.planner.variance(player) * (goal / own) ** 2;
      this.wants.set(player, { variance, rounds: Math.max(1, GROWTH * rounds) });
      this.planner.want(player, true);
    }
    this.best = this.planner.best(history.size);
  }

  /**
   * Takes the best table, and gives the rounds that compare its agents on one seed. With `atRandom`
   * its most expensive wanted agent meets any others that cost no more. `turn` picks a scale's partner.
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

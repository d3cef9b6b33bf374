import {
  type AgentIdentity,
  at,
  cached,
  InputError,
  type Scoring,
  unknownName,
} from "@tiltyard/engine";
import { isModel, isUnmetered } from "@tiltyard/host";
import { isFault, type MatchSummary } from "@tiltyard/store";
import { rounded, summable } from "../rounding.ts";
import { plural } from "../wording.ts";
import { acrossGames, equalWeights, partlyRated } from "./across-games.ts";
import { Evidence } from "./evidence.ts";
import { meanOfScales } from "./mean-of-scales.ts";
import { byCause, describeMissing, type MissingMatch } from "./missing.ts";
import { Placings, type Seats } from "./placings.ts";
import type { MissingResult, MissingResults } from "./scenarios.ts";
import {
  type FixedScale,
  type GameTable,
  type Pooling,
  STANDINGS_FORMAT,
  type Standings,
} from "./standings.ts";
import { tableOf } from "./table.ts";
import { UsageTotals } from "./usage.ts";

export interface TallyOptions {
  /** The entrants, who are listed even with no match. Pooling needs them. */
  agents?: readonly AgentIdentity[];
  /** Entrants that played some matches unmetered, whatever they are now. */
  unmetered?: readonly string[];
  by?: Pooling;
  /** The agent, or the pool, whose rating is fixed at 1500. */
  anchor?: string;
  /** The results chose the pairings. */
  adaptive?: boolean;
  /** By game, the fixed scale that its table is on. An anchor takes their place. */
  scales?: Record<string, FixedScale>;
}

interface Entrant {
  number: number;
  usage: UsageTotals;
}

interface GameSums {
  number: number;
  scoring: Scoring;
  matches: number;
  /** The extremes of its scores so far. */
  lowest: number;
  highest: number;
  usageByAgent: Map<string, UsageTotals>;
  figures: Map<string, { sum: number; count: number }>;
}

/** The row that an agent belongs to. Only models have a strategy, so the others stay apart. */
function poolOf(agent: AgentIdentity, by: Pooling | undefined): string {
  if (by === "model") return agent.spec;
  // An imported player is unmetered, and has a spec that `isModel` does not know.
  if (by === undefined || isUnmetered(agent) || !isModel(agent)) return agent.name;
  return String(agent.settings?.strategy ?? "no strategy");
}

function byName<Value>(entries: ReadonlyMap<string, Value>): [string, Value][] {
  return [...entries].sort(([one], [other]) => (one < other ? -1 : 1));
}

/** Takes finished matches one at a time, in any order, and gives the standings so far. */
export class Tally {
  private readonly pools = new Map<string, string>();
  private readonly unmetered = new Set<string>();
  private readonly entrants = new Map<string, Entrant>();
  private readonly games = new Map<string, GameSums>();
  private readonly incomplete = new Map<string, MatchSummary[]>();
  private readonly placings = new Placings();
  private readonly total = new UsageTotals();
  private readonly anchor: string | null;
  private readonly by: Pooling | null;
  private readonly adaptive: boolean;
  private readonly scales: Map<string, FixedScale>;
  private moves = 0;

  constructor({ agents, unmetered, by, anchor, adaptive = false, scales = {} }: TallyOptions = {}) {
    for (const agent of agents ?? []) {
      const pool = poolOf(agent, by);
      this.pools.set(agent.name, pool);
      this.entrant(pool);
      if (isUnmetered(agent) || unmetered?.includes(agent.name)) this.unmetered.add(pool);
    }
    this.adaptive = adaptive;
    this.scales = new Map(anchor === undefined ? Object.entries(scales) : []);
    this.by = by ?? null;
    this.anchor = anchor === undefined ? null : this.rowOf(anchor.normalize());
    if (agents) this.checkAnchor();
  }

  /** A match that is not `rated` counts only in usage and plain means. */
  add(match: MatchSummary, rated = true): void {
    const game = this.game(match);
    game.matches++;
    this.moves += match.moves;
    for (const seat of match.seats) {
      const name = this.rowOf(seat.agent);
      cached(game.usageByAgent, name, () => new UsageTotals()).add(seat);
      this.entrant(name).usage.add(seat);
      this.total.add(seat);
      game.lowest = Math.min(game.lowest, seat.score);
      game.highest = Math.max(game.highest, seat.score);
    }
    for (const [name, value] of match.figures ? Object.entries(match.figures) : []) {
      const figure = cached(game.figures, name, () => ({ sum: 0, count: 0 }));
      figure.sum += summable(value);
      figure.count++;
    }
    if (!rated) return;
    const round = this.completedBy(match);
    // Agents that remember get a seed for each match. Earnings are compared within a sample, so
    // the matches of all such rounds of one number are taken as one.
    const merged = match.scoring === "value" && round.some(({ seed }) => seed !== match.seed);
    const shared = merged ? `round ${match.round?.stage} ${match.round?.number}` : undefined;
    for (const played of round) this.place(shared ?? played.seed, played);
  }

  /** No claim or rank is given that the `missing` matches could overturn. */
  standings(missing: readonly MissingMatch[] = []): Standings {
    this.checkAnchor();
    const entrants = byName(this.entrants);
    const names = entrants.map(([name]) => name);
    const games = byName(this.games).map(([game, sums]) => ({
      game,
      ...sums,
      evidence: new Evidence(names.length, sums.scoring),
    }));
    const overall = new Evidence(names.length, null);
    const alone = games.length === 1;

    const places: number[] = [];
    for (const [place, [, { number }]] of entrants.entries()) places[number] = place;
    for (const byGame of this.placings.bySeed(places)) {
      for (const { number, scoring, evidence } of games) {
        const matches = byGame[number];
        if (matches) evidence.add([{ scoring, matches }]);
      }
    }
    const weights = alone ? [] : games.map(({ evidence }) => evidence.weights());
    const factors = equalWeights(weights, (agent) => this.isOfScale(at(names, agent)));
    for (const byGame of alone ? [] : this.placings.bySeed(places)) {
      const onSeed = games.flatMap(({ number, scoring }, index) => {
        const matches = byGame[number];
        return matches ? { scoring, matches, factors: factors[index] } : [];
      });
      overall.add(onSeed);
    }
    const factorsOf = (name: string) => factors[games.findIndex(({ game }) => game === name)];

    const table = (
      evidence: Evidence,
      usageOf: (name: string) => UsageTotals | undefined,
      lost: readonly MissingMatch[],
      repeats = 0,
      scale?: FixedScale,
    ) => {
      const { anchor, adaptive, unmetered } = this;
      const lacking = this.missingResultsOf(
        lost,
        names,
        evidence === overall ? factorsOf : undefined,
      );
      const rows = tableOf(evidence, {
        names,
        anchor,
        scale,
        adaptive,
        lacking,
        usageOf,
        unmetered,
      });
      const repeated = `Not rated: ${plural(repeats, "match")} that repeated another, move for move.`;
      const notes = [...byCause(lost).map(describeMissing), ...rows.notes];
      if (repeats > 0) notes.push(repeated);
      const { forfeited } = evidence.roles;
      if (forfeited > 0) {
        notes.push(
          `Rated only for the agents that forfeited or resigned: ${plural(forfeited, "match")}.`,
        );
      }
      return { ...rows, notes };
    };
    const everyone = (name: string) => this.entrant(name).usage;
    const tables = games.map(({ game, scoring, matches, figures, ...sums }): GameTable => {
      const means = byName(figures).map(([name, { sum, count }]) => [
        name,
        rounded(sum / count, 4),
      ]);
      const scale = this.scales.get(game);
      const rows = table(
        sums.evidence,
        alone ? everyone : (name) => sums.usageByAgent.get(name),
        missing.filter((match) => alone || match.game === game),
        this.placings.repeats[sums.number],
        scale,
      );
      return {
        game,
        scoring,
        matches,
        ...(scale && { scale: scale.version }),
        figures: Object.fromEntries(means),
        ...rows,
        ...sums.evidence.roles.read(names, rows.standings, [sums.lowest, sums.highest]),
      };
    });
    const pooled = alone ? at(tables, 0) : table(overall, everyone, missing);
    const onScales = tables.length > 1 && tables.every(({ scale }) => scale);
    const { standings, head_to_head, notes } = onScales
      ? meanOfScales(pooled, tables, (agent) => this.isOfScale(agent))
      : pooled;
    const by_game = games.length > 1 ? acrossGames(standings, tables) : [];
    const partly = partlyRated(by_game.filter(({ agent }) => !this.isOfScale(agent)));
    const { cost_usd, abandoned_usd, unknown_price } = this.total.read(false);
    return {
      format: STANDINGS_FORMAT,
      matches: games.reduce((sum, { matches }) => sum + matches, 0),
      unrated: [...this.incomplete.values()].reduce((sum, { length }) => sum + length, 0),
      repeated: this.placings.repeats.reduce((sum, count) => sum + count, 0),
      missing: byCause(missing),
      not_begun: 0,
      moves: this.moves,
      cost_usd,
      ...(abandoned_usd && { abandoned_usd }),
      unknown_price,
      unmetered: standings.some((row) => row.unmetered),
      anchor: this.anchor,
      by: this.by,
      standings,
      head_to_head,
      notes: [...notes, ...partly],
      games: tables,
      by_game,
    };
  }

  /** A bot that a game's scale brings, which plays only where it is needed. */
  private isOfScale(name: string): boolean {
    return [...this.scales.values()].some(
      ({ levels, partners }) => Object.hasOwn(levels, name) || partners?.includes(name),
    );
  }

  private missingResultsOf(
    missing: readonly MissingMatch[],
    names: readonly string[],
    factorsOf?: (game: string) => MissingResult["factors"],
  ): MissingResults {
    const numbers = new Map(names.map((name, number) => [name, number]));
    const numberOf = (agent: string) => numbers.get(this.rowOf(agent)) ?? [];
    const gaps: MissingResult[] = [];
    const waiting = new Map<string, Seats[]>();
    for (const [index, match] of missing.entries()) {
      const sums = this.games.get(match.game);
      const agents = match.agents.flatMap(numberOf);
      if (!sums || new Set(agents).size < 2) continue;
      const { scoring, lowest, highest } = sums;
      const round = match.round ?? String(index);
      const doubted = match.absent?.flatMap(numberOf) ?? agents;
      const [absent, factors] = [!!match.absent, factorsOf?.(match.game)];
      gaps.push({ round, scoring, agents, doubted, absent, lowest, highest, factors });
      const finished = (this.incomplete.get(round) ?? []).map(({ seats }) =>
        seats.map((seat) => {
          const { agent, rank, score, luck = 0 } = seat;
          return {
            agent: names.indexOf(this.rowOf(agent)),
            rank,
            score,
            luck,
            forfeit: isFault(seat),
            part: this.placings.partOf(sums.number, seat),
          };
        }),
      );
      waiting.set(round, finished);
    }
    return { gaps, waiting };
  }

  /** The agent's name, or that of its pool. */
  rowOf(agent: string): string {
    return this.pools.get(agent) ?? agent;
  }

  private checkAnchor(): void {
    if (this.anchor === null || this.entrants.has(this.anchor)) return;
    throw new InputError(unknownName("anchor", this.anchor, [...this.entrants.keys()]));
  }

  private entrant(name: string): Entrant {
    return cached(this.entrants, name, () => ({
      number: this.entrants.size,
      usage: new UsageTotals(),
    }));
  }

  private game({ game, scoring }: MatchSummary): GameSums {
    return cached(this.games, game, () => ({
      number: this.games.size,
      scoring,
      matches: 0,
      lowest: scoring === "outcome" ? 0 : Infinity,
      highest: scoring === "outcome" ? 1 : -Infinity,
      usageByAgent: new Map(),
      figures: new Map(),
    }));
  }

  /** Holds a match back until its round is complete, since half a round favours a seat. */
  private completedBy(match: MatchSummary): MatchSummary[] {
    if (!match.round) return [match];
    const { id, matches } = match.round;
    const round = cached(this.incomplete, id, () => []);
    if (round.push(match) < matches) return [];
    this.incomplete.delete(id);
    return round;
  }

  private place(seed: string, match: MatchSummary): void {
    const agents = match.seats.map(({ agent }) => this.entrant(this.rowOf(agent)).number);
    // An agent against itself, or a match inside one pool, compares nobody.
    if (agents.every((agent) => agent === agents[0])) return;
    this.placings.add(seed, match, this.game(match).number, agents);
  }
}

import {
  type AgentIdentity,
  at,
  cached,
  InputError,
  type Scoring,
  unknownName,
} from "@tiltyard/engine";
import { rounded, summable } from "../rounding.ts";
import type { MatchSummary } from "../summary.ts";
import { Evidence, type Played } from "./evidence.ts";
import { Placings } from "./placings.ts";
import { type GameTable, type Pooling, STANDINGS_FORMAT, type Standings } from "./standings.ts";
import { tableOf } from "./table.ts";
import { isUnmetered, Meter } from "./usage.ts";

interface TallyOptions {
  /** The entrants, who are listed even with no match. Pooling needs them. */
  agents?: readonly AgentIdentity[];
  by?: Pooling;
  /** The agent, or the pool, whose rating is fixed at 1500. */
  anchor?: string;
}

interface Entrant {
  number: number;
  meter: Meter;
}

interface GameSums {
  number: number;
  scoring: Scoring;
  matches: number;
  meters: Map<string, Meter>;
  figures: Map<string, { sum: number; count: number }>;
}

/** The row that an agent belongs to. Only models have a strategy, so the others stay apart. */
function poolOf({ name, spec, settings }: AgentIdentity, by: Pooling | undefined): string {
  if (by === "model") return spec;
  if (by === undefined || /^(bot|exec|uci|remote|human)\b/.test(spec)) return name;
  return String(settings?.strategy ?? "no strategy");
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
  private readonly total = new Meter();
  private readonly anchor: string | null;
  private readonly by: Pooling | null;
  private moves = 0;

  constructor({ agents, by, anchor }: TallyOptions = {}) {
    for (const agent of agents ?? []) {
      const pool = poolOf(agent, by);
      this.pools.set(agent.name, pool);
      this.entrant(pool);
      if (isUnmetered(agent.spec)) this.unmetered.add(pool);
    }
    this.by = by ?? null;
    this.anchor = anchor === undefined ? null : this.rowOf(anchor.normalize());
    if (agents) this.checkAnchor();
  }

  add(match: MatchSummary): void {
    const game = this.game(match);
    game.matches++;
    this.moves += match.moves;
    for (const seat of match.seats) {
      const name = this.rowOf(seat.agent);
      cached(game.meters, name, () => new Meter()).add(seat);
      this.entrant(name).meter.add(seat);
      this.total.add(seat);
    }
    for (const [name, value] of match.figures ? Object.entries(match.figures) : []) {
      const figure = cached(game.figures, name, () => ({ sum: 0, count: 0 }));
      figure.sum += summable(value);
      figure.count++;
    }
    for (const rated of this.completedBy(match)) this.place(rated);
  }

  standings(): Standings {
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
      const onSeed: Played[] = [];
      for (const { number, scoring, evidence } of games) {
        const matches = byGame[number];
        if (!matches) continue;
        onSeed.push({ scoring, matches });
        evidence.add([{ scoring, matches }]);
      }
      if (!alone) overall.add(onSeed);
    }

    const table = (evidence: Evidence, meterOf: (name: string) => Meter | undefined) =>
      tableOf(evidence, {
        names,
        anchor: this.anchor,
        usageOf: (name) => meterOf(name)?.read(this.unmetered.has(name)),
      });
    const everyone = (name: string) => this.entrant(name).meter;
    const tables = games.map(({ game, scoring, matches, figures, meters, evidence }): GameTable => {
      const means = byName(figures).map(([name, { sum, count }]) => [
        name,
        rounded(sum / count, 4),
      ]);
      const rows = table(evidence, alone ? everyone : (name) => meters.get(name));
      return { game, scoring, matches, figures: Object.fromEntries(means), ...rows };
    });
    const { standings, head_to_head, notes } = alone ? at(tables, 0) : table(overall, everyone);
    const { cost_usd, unknown_price } = this.total.read(false);
    return {
      format: STANDINGS_FORMAT,
      matches: games.reduce((sum, { matches }) => sum + matches, 0),
      unrated: [...this.incomplete.values()].reduce((sum, { length }) => sum + length, 0),
      moves: this.moves,
      cost_usd,
      unknown_price,
      anchor: this.anchor,
      by: this.by,
      standings,
      head_to_head,
      notes,
      games: tables,
    };
  }

  private rowOf(agent: string): string {
    return this.pools.get(agent) ?? agent;
  }

  private checkAnchor(): void {
    if (this.anchor === null || this.entrants.has(this.anchor)) return;
    throw new InputError(unknownName("anchor", this.anchor, [...this.entrants.keys()]));
  }

  private entrant(name: string): Entrant {
    return cached(this.entrants, name, () => ({ number: this.entrants.size, meter: new Meter() }));
  }

  private game({ game, scoring }: MatchSummary): GameSums {
    return cached(this.games, game, () => ({
      number: this.games.size,
      scoring,
      matches: 0,
      meters: new Map(),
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

  private place(match: MatchSummary): void {
    const agents = match.seats.map(({ agent }) => this.entrant(this.rowOf(agent)).number);
    // An agent against itself, or a match inside one pool, compares nobody.
    if (agents.every((agent) => agent === agents[0])) return;
    this.placings.add(match, this.game(match).number, agents);
  }
}

import { digest, seededChance } from "@tiltyard/engine";
import type { Batch, MatchSummary } from "@tiltyard/store";
import type { Round, RoundResult } from "../round.ts";
import type { Standings } from "../standings/standings.ts";
import { Tally, type TallyOptions } from "../standings/tally.ts";
import { type AdaptiveGame, botsOf, GameHistory, pricing } from "./adaptive-game.ts";
import { choosersOf, type GameChooser } from "./game-chooser.ts";
import type { Schedule } from "./schedule.ts";
import { seating } from "./tables.ts";

/** One pairing in this many has its opponents drawn at random. */
const RANDOM_EVERY = 10;

/** A batch ends where a round is worth less than this share of its first. */
const MIN_WORTH = 0.6;

export interface AdaptiveOptions {
  games: readonly AdaptiveGame[];
  /** As the run's standings are tallied, so that it stops on the intervals that it prints. */
  tally: TallyOptions;
  seed: string;
}

/** What a run's folder holds, and how a new batch is added to it. */
export interface AdaptiveHistory {
  matches: readonly MatchSummary[];
  batches: readonly Batch[];
  isBegun(round: Round): boolean;
  record(batch: Batch): void;
}

/**
 * Chooses rounds in batches. A batch is chosen only when all before it are complete, from the set of
 * their results, so timing does not matter. It is recorded before it is played, and a resumed run first
 * completes the recorded ones, which may have been chosen for other agents.
 */
export class AdaptiveSchedule implements Schedule {
  readonly stages = [];
  private readonly tally: Tally;
  private readonly games: Map<string, GameHistory>;
  private readonly digest: string;
  private readonly absent = new Set<string>();
  private known = new Set<string>();
  private record: AdaptiveHistory["record"] = () => {};
  /** In reverse order. */
  private waiting: Round[] = [];
  private inPlay = 0;
  private stage = 0;
  private chosen = 0;
  private ended = false;

  constructor(private readonly terms: AdaptiveOptions) {
    this.tally = new Tally(terms.tally);
    const games = terms.games.toSorted((one, other) => (one.game < other.game ? -1 : 1));
    this.games = new Map(games.map((game) => [game.game, new GameHistory(game)]));
    this.digest = digest(
      games.map(({ game, agents, precision }) => [
        game,
        agents.toSorted().map((agent) => [agent, precision(agent)]),
      ]),
    );
  }

  resume({ matches, batches, isBegun, record }: AdaptiveHistory): void {
    for (const match of matches) this.learn(match);
    this.known = new Set(matches.map(({ id }) => id));
    this.record = record;
    const seated = new Set(
      this.terms.games.flatMap(({ agents, scale }) => [...agents, ...botsOf(scale)]),
    );
    for (const { terms, stage, rounds } of batches) {
      this.stage = stage;
      this.chosen += new Set(rounds.map(({ number }) => number)).size;
      const playable = rounds
        .map((round) => ({ ...round, stage }))
        .filter(
          ({ game, agents }) => this.games.has(game) && agents.every((one) => seated.has(one)),
        );
      // What was chosen for other terms is completed only where money may be in it.
      const begun = new Set(playable.filter(isBegun).map(({ number }) => number));
      for (const round of playable) {
        if (terms === this.digest || begun.has(round.number)) this.waiting.push(round);
      }
    }
    this.waiting.reverse();
    // A folder may have lost its record, and a seed must not be played twice.
    for (const { round } of matches) this.stage = Math.max(this.stage, round?.stage ?? 0);
  }

  next(): Round | undefined {
    if (this.waiting.length === 0 && this.inPlay === 0 && !this.ended) this.choose();
    const round = this.waiting.pop();
    if (round) this.inPlay++;
    return round;
  }

  report({ matches, absent = [] }: RoundResult): undefined {
    this.inPlay--;
    for (const agent of absent) this.absent.add(agent);
    for (const match of matches) if (!this.known.has(match.id)) this.learn(match);
  }

  mayPlay(): boolean {
    return !this.ended;
  }

  standings(): Standings {
    return this.tally.standings();
  }

  private learn(match: MatchSummary): void {
    this.tally.add(match);
    this.games.get(match.game)?.add(match);
  }

  private choose(): void {
    const tables = this.standings().games;
    const histories = [...this.games.values()];
    const field = {
      absent: this.absent,
      anchor: this.terms.tally.anchor,
      price: pricing(histories),
    };
    const choosers = histories.flatMap((history) => {
      const table = tables.find(({ game }) => game === history.terms.game);
      return choosersOf(history, table?.standings ?? [], field);
    });
    const stage = this.stage + 1;
    const random = seededChance(this.terms.seed)(`pairings ${stage}`);
    const worthOf = ({ best }: GameChooser) => best?.worth ?? 0;
    const least = MIN_WORTH * Math.max(...choosers.map(worthOf));
    const rounds: Batch["rounds"] = [];
    for (let number = 1; ; number++) {
      const chooser = choosers.reduce((most, one) => (worthOf(one) > worthOf(most) ? one : most));
      if (!chooser.best || !(worthOf(chooser) > least)) break;
      const turn = ++this.chosen;
      const seated = chooser.take(chooser.best, turn, turn % RANDOM_EVERY ? undefined : random);
      const { game, seats } = chooser.history.terms;
      for (const table of seated) {
        const agents = [...seating(table, seats, turn)];
        rounds.push({ game, number, agents, sharers: seated.length });
      }
    }
    this.ended = rounds.length === 0;
    if (this.ended) return;
    this.record({ terms: this.digest, stage, rounds });
    this.stage = stage;
    this.waiting = rounds.map((round) => ({ ...round, stage })).reverse();
  }
}

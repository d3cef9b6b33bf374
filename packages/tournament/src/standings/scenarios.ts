import { at, cached, type Scoring } from "@tiltyard/engine";
import {
  type AdjustedMeans,
  adjustMeans,
  type RatingOptions,
  type Ratings,
  rate,
  ratesHigher,
} from "@tiltyard/stats";
import type { Played } from "./comparisons.ts";
import { Evidence } from "./evidence.ts";
import type { Seats } from "./placings.ts";

/** A missing match, with its agents by number. */
export interface MissingResult {
  /** The matches of one round share it. */
  round: string;
  scoring: Scoring;
  agents: readonly number[];
  /** Those whose results it leaves in doubt: the absent, or else all who were seated. */
  doubted: readonly number[];
  absent: boolean;
  /** The scores that it is taken to lie between. */
  lowest: number;
  highest: number;
  factors?: Played["factors"];
}

/** What a table lacks: its missing matches, and by round the finished ones that wait for them. */
export interface MissingResults {
  gaps: readonly MissingResult[];
  waiting: ReadonlyMap<string, readonly Seats[]>;
}

/**
 * The rounds that leave `loser` or `winner` in doubt, played out as badly as they can go for the one
 * and as well as they can for the other.
 */
function withExtremeResults(
  { gaps, waiting }: MissingResults,
  loser?: number,
  winner?: number,
): Played[] {
  const rounds = new Map<string, Played & { matches: Seats[] }>();
  for (const { round, scoring, agents, doubted, lowest, highest, factors } of gaps) {
    const [loses, wins] = [loser, winner].map((one) => doubted.find((agent) => agent === one));
    if (loses === undefined && wins === undefined) continue;
    const against = loses === undefined ? lowest : highest;
    const rest = scoring === "value" ? (lowest + highest) / 2 : against;
    const seats = agents.map((agent) => {
      const [rank, score] =
        agent === loses ? [3, lowest] : agent === wins ? [1, highest] : [2, rest];
      return { agent, rank, score, luck: 0, forfeit: false };
    });
    // A round alone holds no other agent with the same partners, so it is rated by finishing order.
    const finished = waiting.get(round) ?? [];
    const played = () => ({ scoring: "payoff" as const, matches: [...finished], factors });
    cached(rounds, round, played).matches.push(seats);
  }
  return [...rounds.values()];
}

/** How many supposed fits are kept for reuse. Each is as large as the table's own. */
const CACHED_FITS = 16;

/** A table's fits, each made when it is first asked for. */
interface Fits {
  ratings(): Ratings;
  ratesHigher(one: number, other: number): boolean;
  means(): AdjustedMeans;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

/** Fits the evidence as it stands, and as it would with the missing matches played out. */
export class Scenarios {
  readonly known: Fits;
  private readonly supposed = new Map<string, Fits>();
  private readonly missing = new Map<number, number>();
  private readonly absent = new Set<number>();

  constructor(
    private readonly evidence: Evidence,
    private readonly lacking: MissingResults,
    private readonly options: RatingOptions,
  ) {
    this.known = this.fits();
    for (const { doubted, absent } of lacking.gaps) {
      for (const agent of new Set(doubted)) {
        this.missing.set(agent, this.missed(agent) + 1);
        if (absent) this.absent.add(agent);
      }
    }
  }

  /** How many missing matches leave an agent's results in doubt. */
  missed(agent: number | undefined): number {
    return agent === undefined ? 0 : (this.missing.get(agent) ?? 0);
  }

  /** The fits if `loser` lost all its missing matches, and `winner` won all of its own. */
  suppose(loser?: number, winner?: number): Fits {
    const [loses, wins] = [loser, winner].map((agent) => (this.missed(agent) ? agent : undefined));
    if (loses === undefined && wins === undefined) return this.known;
    return cached(this.supposed, `${loses} ${wins}`, () => {
      const [oldest = ""] = this.supposed.keys();
      if (this.supposed.size >= CACHED_FITS) this.supposed.delete(oldest);
      const more = new Evidence(this.evidence.records.length, this.evidence.scoring);
      for (const round of withExtremeResults(this.lacking, loses, wins)) more.add([round]);
      return this.fits(more);
    });
  }

  /**
   * Takes agents in their known order, and says which of them the missing matches could move. An
   * absent one then goes last, so that the others keep their ranks among those who played.
   */
  rank(order: readonly number[]): { order: number[]; doubtful: Set<number> } {
    const movable = this.movable(order);
    const left = [...movable].filter((agent) => this.absent.has(agent));
    if (left.length === 0) return { order: [...order], doubtful: movable };
    const away = order.filter((agent) => left.includes(agent));
    const present = order.filter((agent) => !left.includes(agent));
    return { order: [...present, ...away], doubtful: new Set([...away, ...this.movable(present)]) };
  }

  isAbsent(agent: number): boolean {
    return this.absent.has(agent);
  }

  private movable(order: readonly number[]): Set<number> {
    const movable = new Set<number>();
    for (const [place, agent] of this.missing.size > 0 ? order.entries() : []) {
      for (const step of this.missed(agent) ? [-1, 1] : []) {
        for (let next = place + step; next >= 0 && next < order.length; next += step) {
          const other = at(order, next);
          if (movable.has(agent) && movable.has(other)) continue;
          if (step > 0 ? this.staysAbove(agent, other) : this.staysAbove(other, agent)) break;
          movable.add(agent).add(other);
        }
      }
    }
    return movable;
  }

  private staysAbove(upper: number, lower: number): boolean {
    const { ratesHigher, means } = this.suppose(upper, lower);
    if (this.evidence.scoring !== "value") return ratesHigher(upper, lower);
    const { groups } = this.known.means();
    const mean = (agent: number) => means().estimate(agent)?.mean ?? 0;
    return groups[upper] !== groups[lower] || mean(upper) > mean(lower);
  }

  private fits(more?: Evidence): Fits {
    const { samples, scores, records, scoring } = this.evidence;
    const all = {
      *[Symbol.iterator]() {
        yield* samples;
        yield* more?.samples ?? [];
      },
    };
    return {
      ratings: once(() => rate(records.length, more ? all : samples, this.options)),
      ratesHigher: (one, other) => ratesHigher(records.length, all, this.options, [one, other]),
      means: once(() =>
        adjustMeans(
          records.length,
          more ? scores.plus(more.scores) : scores,
          scoring !== "value",
          scoring === "payoff",
        ),
      ),
    };
  }
}

import { type Estimate, SequentialTest } from "@tiltyard/stats";
import { isFault, type MatchSummary } from "@tiltyard/store";
import type { Pairing } from "./pairing.ts";

type Played = readonly (readonly MatchSummary[])[];

/** A gate's 5% of false regressions: from scores, and from each of the two rates. */
const FALSE_ALARMS = { scores: 0.04, rate: 0.005 };

/** An excess of forfeits, or of losses past the cap, delays a pass until it is known to be less. */
const RATE_MARGIN = 0.1;

export const WORSE = "is worse";

/** What the test of one game's scores works with. */
interface ScoreTestOptions {
  margin: number;
  /** 0, or the margin if the candidate must be better. */
  target: number;
  /** The farthest from zero that a difference counts. */
  bound: number;
  /** How many games share the rate of false regressions. */
  games: number;
}

export function scoreTest({ games, ...terms }: ScoreTestOptions): SequentialTest {
  return new SequentialTest({ ...terms, falseAlarms: FALSE_ALARMS.scores / games });
}

/** Tests whether something bad happens to the candidate more often than to the baseline. */
class RateTest {
  readonly test: SequentialTest;
  private sum = 0;

  constructor(
    /** Follows "The candidate". */
    readonly claim: string,
    games: number,
  ) {
    const falseAlarms = FALSE_ALARMS.rate / games;
    this.test = new SequentialTest({ margin: RATE_MARGIN, falseAlarms, bound: 1 });
  }

  add(difference: number): void {
    this.sum += difference;
    this.test.add(difference);
  }

  get inDoubt(): boolean {
    return this.sum < -1e-9 && this.test.finding() !== "pass";
  }
}

/** What the rounds of one game show about the candidate. */
export class GateEvidence {
  /** Rounds that only repeated earlier ones move for move, and how many of the latest did. */
  repeats = 0;
  repeatsRunning = 0;
  /**
   * A repeat is no new sample. But without the repeats, an agent that always loses in one way and
   * wins in many would look good. So a finding needs both tests.
   */
  private readonly distinct: SequentialTest;
  private readonly all: SequentialTest;
  private readonly forfeits: RateTest;
  private readonly pastCap: RateTest;
  private readonly seen = new Set<string>();
  private uncappedSum = 0;
  /** The part of that sum which lies past the cap. */
  private cutOff = 0;

  constructor(
    private readonly pairing: Pairing,
    readonly terms: ScoreTestOptions,
  ) {
    const { games } = terms;
    this.distinct = scoreTest(terms);
    this.all = scoreTest(terms);
    this.forfeits = new RateTest("forfeits more often than the baseline", games);
    this.pastCap = new RateTest("loses more than the cap more often than it gains as much", games);
  }

  get rounds(): number {
    return this.all.rounds;
  }

  get bound(): number {
    return this.terms.bound;
  }

  add(played: Played): void {
    const difference = this.pairing.difference(played);
    const repeat = this.isRepeat(played);
    this.repeats += Number(repeat);
    this.repeatsRunning = repeat ? this.repeatsRunning + 1 : 0;
    if (!repeat) this.distinct.add(difference);
    this.all.add(difference);
    this.uncappedSum += difference;
    this.forfeits.add(this.pairing.rateDifference(played, isFault));
    const isPast = Math.abs(difference) > this.bound * (1 + 1e-9);
    if (isPast) this.cutOff += difference - Math.sign(difference) * this.bound;
    this.pastCap.add(isPast && !repeat ? Math.sign(difference) : 0);
  }

  /** What is proven against the candidate, in words that follow "The candidate". */
  regression(): string | undefined {
    if (this.terms.target === 0 && this.fallsShort) return WORSE;
    return this.rates.find(({ test }) => test.finding() === "regression")?.claim;
  }

  /** The mean is proven to be below the target. */
  get fallsShort(): boolean {
    return this.scores === "regression" && this.uncappedSum < this.terms.target * this.rounds;
  }

  /** What the cap has cut from the losses so far, beyond the gains, is taken out of the margin. */
  get passes(): boolean {
    if (this.scores !== "pass" || this.rates.some((rate) => rate.inDoubt)) return false;
    const { target, margin } = this.terms;
    return this.cutOff >= 0 || this.all.rejects(target - margin - this.cutOff / this.rounds, 1);
  }

  estimate(): Estimate & { low: number; high: number } {
    const all = this.all.estimate();
    if (this.repeats === 0) return all;
    const { mean, low, high } = this.distinct.estimate();
    return { mean, low: Math.min(low, all.low), high: Math.max(high, all.high) };
  }

  /** How many more rounds any finding needs, however they go. */
  minRoundsLeft(): number {
    const rates = this.rates.map(({ test }) => test.minRoundsTo("regression"));
    return Math.min(this.all.minRoundsTo("pass"), this.all.minRoundsTo("regression"), ...rates);
  }

  expectedRoundsLeft(): number {
    const doubts = this.rates.filter((rate) => rate.inDoubt).map(({ test }) => test);
    return Math.max(...[this.distinct, ...doubts].map((test) => test.expectedRoundsLeft()));
  }

  private get rates(): RateTest[] {
    return [this.forfeits, this.pastCap];
  }

  private get scores() {
    const finding = this.all.finding();
    return finding === this.distinct.finding() ? finding : undefined;
  }

  private isRepeat(played: Played): boolean {
    const keys = played.flatMap((matches, lineup) =>
      matches.map(({ play }, rotation) => play && `${lineup} ${rotation} ${play}`),
    );
    const repeat = keys.every((key) => key && this.seen.has(key));
    for (const key of keys) if (key) this.seen.add(key);
    return repeat;
  }
}

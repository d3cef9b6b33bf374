import { type Estimate, SequentialTest } from "@tiltyard/stats";

export interface ScoreTestOptions {
  margin: number;
  /** 0, or the margin if the candidate must be better. */
  target: number;
  /** The farthest from zero that a difference counts. */
  bound: number;
  /** The most probability of a false regression. */
  falseAlarms: number;
}

export interface RoundDifference {
  difference: number;
  /** Its matches only repeat earlier ones, move for move. */
  repeat: boolean;
}

/**
 * Tests the mean difference with and without the rounds that repeat. A repeat is no new sample. But
 * without the repeats, an agent that always loses in one way and wins in many would look good.
 */
export class ScoreTests {
  readonly all: SequentialTest;
  readonly distinct: SequentialTest;

  constructor(
    readonly options: ScoreTestOptions,
    earlier: readonly RoundDifference[] = [],
  ) {
    this.all = new SequentialTest(options);
    this.distinct = new SequentialTest(options);
    for (const round of earlier) this.add(round);
  }

  add({ difference, repeat }: RoundDifference): void {
    this.all.add(difference);
    if (!repeat) this.distinct.add(difference);
  }

  /** What both tests find. */
  finding() {
    const finding = this.all.finding();
    return finding === this.distinct.finding() ? finding : undefined;
  }

  estimate(): Estimate & { low: number; high: number } {
    const all = this.all.estimate();
    if (this.distinct.rounds === this.all.rounds) return all;
    const { mean, low, high } = this.distinct.estimate();
    return { mean, low: Math.min(low, all.low), high: Math.max(high, all.high) };
  }
}

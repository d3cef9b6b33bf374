import { Bettor, initialStats, type RunningStats, statsAfter } from "./bettor.ts";
import { boundary } from "./distributions.ts";

/** Of a wrong pass, and beyond each end of the interval. A simulation can show it to be under 5%. */
const ERROR_RATE = 0.04;

/** The first bets expect differences of at most this many margins. It affects only speed. */
const FIRST_SPREAD = 10;

/** The most rounds that `minRoundsTo` looks ahead. */
const MAX_LOOKAHEAD = 64;

interface TestOptions {
  /** The drop in the mean that counts as worse. */
  margin: number;
  /** The mean that a drop is measured from. With the margin here, a pass proves a mean above 0. */
  target?: number;
  /** The most probability of a regression where there is no drop. */
  falseAlarms: number;
  /** A difference farther from zero counts as this far, which is what makes the test exact. */
  bound: number;
}

type Finding = "pass" | "regression";

/**
 * Decides from one difference a round whether a mean has dropped. It passes on rejecting "worse by
 * the margin", and finds a regression on rejecting "no worse". It may be asked after every round.
 */
export class SequentialTest {
  private readonly history: { stats: RunningStats; difference: number }[] = [];
  private readonly forPass: Bettor;
  private readonly forRegression: Bettor;
  readonly target: number;
  private stats: RunningStats;

  constructor(private readonly options: TestOptions) {
    this.target = options.target ?? 0;
    this.forPass = new Bettor(this.target - options.margin, 1, options.margin);
    this.forRegression = new Bettor(this.target, -1, options.margin);
    this.stats = initialStats(
      options.bound,
      Math.min(options.bound, FIRST_SPREAD * options.margin),
    );
  }

  get rounds(): number {
    return this.history.length;
  }

  add(uncapped: number): void {
    const { stats } = this;
    const difference = Math.max(-stats.bound, Math.min(stats.bound, uncapped));
    this.forPass.settle(stats, difference);
    this.forRegression.settle(stats, difference);
    this.history.push({ stats, difference });
    this.stats = statsAfter(stats, difference);
  }

  /**
   * A drop that is proven is a regression, even if it is also proven to be within the margin.
   * But a proven gain passes, even if it is also proven to be short of the target.
   */
  finding(): Finding | undefined {
    const [toPass, toRegression] = this.shortfalls();
    if (toPass <= 0 && this.target >= this.options.margin) return "pass";
    return toRegression <= 0 ? "regression" : toPass <= 0 ? "pass" : undefined;
  }

  /** How many more rounds a finding needs, even if every one goes as far as it can that way. */
  minRoundsTo(finding: Finding): number {
    const [toPass, toRegression] = this.shortfalls();
    const [bettor, shortfall] =
      finding === "pass" ? [this.forPass, toPass] : [this.forRegression, toRegression];
    return Math.max(1, this.roundsAtBest(bettor, shortfall));
  }

  /** About how many more rounds a finding would take. */
  expectedRoundsLeft(): number {
    const { stats } = this;
    const [toPass, toRegression] = this.shortfalls();
    const typical = Math.min(
      toPass / Math.max(0, this.forPass.expectedGrowth(stats)),
      toRegression / Math.max(0, this.forRegression.expectedGrowth(stats)),
    );
    // Half-way between the claims neither wealth drifts, and it is noise that ends the test.
    const byNoise = (toPass * toRegression * stats.variance) / this.options.margin ** 2;
    const unchanged = toPass / this.forPass.expectedGrowth({ ...stats, mean: this.target });
    const rounds = Math.ceil(Math.min(typical, Math.max(byNoise, unchanged)));
    return Math.max(1, rounds);
  }

  /** The mean difference, with a 90% interval: each end is a test like the two that decide. */
  estimate(): { mean: number; low: number; high: number } {
    const { mean, bound } = this.stats;
    const end = (side: 1 | -1) =>
      boundary(mean, -side * bound, (claim) => !this.rejects(claim, side));
    return { mean, low: end(1), high: end(-1) };
  }

  /** Whether the mean is shown to be above (1) or below (-1) a claim. */
  rejects(claim: number, side: 1 | -1): boolean {
    const bettor = new Bettor(claim, side, this.options.margin);
    for (const { stats, difference } of this.history) bettor.settle(stats, difference);
    return bettor.logWealth >= -Math.log(ERROR_RATE);
  }

  /** How far the log of each wealth is from a finding. */
  private shortfalls(): [toPass: number, toRegression: number] {
    return [
      Math.log(1 / ERROR_RATE) - this.forPass.logWealth,
      Math.log(1 / this.options.falseAlarms) - this.forRegression.logWealth,
    ];
  }

  private roundsAtBest(bettor: Bettor, shortfall: number): number {
    const best = bettor.side * this.stats.bound;
    let rounds = 0;
    for (let { stats } = this, left = shortfall; left > 0 && rounds < MAX_LOOKAHEAD; rounds++) {
      left -= bettor.growth(stats, best);
      stats = statsAfter(stats, best);
    }
    return rounds;
  }
}

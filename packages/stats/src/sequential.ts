import { Bettor, firstOutlook, type Outlook, outlookAfter } from "./bettor.ts";
import { boundary } from "./distributions.ts";
import type { Estimate } from "./means.ts";

/**
 * Of each of the two wrong verdicts. The promise is 5%: the rest is room for the error of an
 * estimated scale, and lets a simulation show the promise to hold.
 */
const ERROR_RATE = 0.04;

/** A test with no known bound finds nothing until it has seen this many rounds of its scale. */
const WARM_UP = 20;

/** The most rounds that `fewestMore` looks ahead. */
const FORESIGHT = 64;

interface TestTerms {
  /** The drop in the mean that counts as worse. */
  margin: number;
  /** How many tests share the rate of false alarms. */
  tests: number;
  /** How far from zero a difference can be. Without it, that is estimated. */
  bound?: number;
}

type Finding = "pass" | "regression";

/**
 * Decides from one difference a round whether a mean has dropped. It passes on rejecting "worse by
 * the margin", and finds a regression on rejecting "no worse". It may be asked after every round.
 */
export class SequentialTest {
  private readonly history: { outlook: Outlook; difference: number }[] = [];
  private readonly forPass: Bettor;
  private readonly forRegression: Bettor;
  private outlook: Outlook;

  constructor(private readonly terms: TestTerms) {
    this.forPass = new Bettor(-terms.margin, 1, terms.margin);
    this.forRegression = new Bettor(0, -1, terms.margin);
    this.outlook = firstOutlook(terms.bound ?? terms.margin);
  }

  get rounds(): number {
    return this.history.length;
  }

  /**
   * `swing` is how far a round could go, judging by what has been seen of the game. It keeps a test
   * with no bound from trusting a calm stretch: agents that mostly play alike can still differ by
   * a rare large loss.
   */
  add(difference: number, swing = 0): void {
    const reach = this.terms.bound ?? Math.max(this.outlook.reach, swing, Math.abs(difference));
    // A bet may rest only on earlier rounds, but the first has no other guide to the scale.
    const outlook = this.rounds === 0 ? firstOutlook(reach) : this.outlook;
    this.forPass.settle(outlook, difference);
    this.forRegression.settle(outlook, difference);
    this.history.push({ outlook, difference });
    this.outlook = outlookAfter(outlook, difference, reach);
  }

  /** A drop that is proven is a regression, even if it is also proven to be within the margin. */
  finding(): Finding | undefined {
    if (this.rounds < this.warmUp) return undefined;
    const [toPass, toRegression] = this.shortfalls();
    return toRegression <= 0 ? "regression" : toPass <= 0 ? "pass" : undefined;
  }

  /** How many more rounds are needed even if every one goes as far as it can, one way or the other. */
  fewestMore(): number {
    const [toPass, toRegression] = this.shortfalls();
    const fastest = Math.min(
      this.roundsAtBest(this.forPass, toPass),
      this.roundsAtBest(this.forRegression, toRegression),
    );
    return Math.max(1, this.warmUp - this.rounds, fastest);
  }

  /** About how many more rounds a finding would take. */
  likelyMore(): number {
    const { outlook } = this;
    const [toPass, toRegression] = this.shortfalls();
    const usual = Math.min(
      toPass / Math.max(0, this.forPass.usualGrowth(outlook)),
      toRegression / Math.max(0, this.forRegression.usualGrowth(outlook)),
    );
    // Half-way between the claims neither wealth drifts, and it is noise that ends the test.
    const byNoise = (toPass * toRegression * outlook.variance) / this.terms.margin ** 2;
    const unchanged = toPass / this.forPass.usualGrowth({ ...outlook, mean: 0 });
    const rounds = Math.ceil(Math.min(usual, Math.max(byNoise, unchanged)));
    return Math.max(1, this.warmUp - this.rounds, rounds);
  }

  /** The mean difference, with a 90% interval: each end is a test like the two that decide. */
  estimate(): Estimate {
    const { mean, reach } = this.outlook;
    if (this.rounds < this.warmUp) return { mean, low: null, high: null };
    const end = (side: 1 | -1) =>
      boundary(mean, -side * reach, (claim) => {
        const bettor = new Bettor(claim, side, this.terms.margin);
        for (const { outlook, difference } of this.history) bettor.settle(outlook, difference);
        return bettor.logWealth < -Math.log(ERROR_RATE);
      });
    return { mean, low: end(1), high: end(-1) };
  }

  private get warmUp(): number {
    return this.terms.bound === undefined ? WARM_UP : 0;
  }

  /** How far the log of each wealth is from a finding. */
  private shortfalls(): [toPass: number, toRegression: number] {
    return [
      Math.log(1 / ERROR_RATE) - this.forPass.logWealth,
      Math.log(this.terms.tests / ERROR_RATE) - this.forRegression.logWealth,
    ];
  }

  private roundsAtBest(bettor: Bettor, shortfall: number): number {
    const best = bettor.side * this.outlook.reach;
    let rounds = 0;
    for (let { outlook } = this, left = shortfall; left > 0 && rounds < FORESIGHT; rounds++) {
      left -= bettor.growth(outlook, best);
      outlook = outlookAfter(outlook, best);
    }
    return rounds;
  }
}

import { Bettor, firstOutlook, type Outlook, outlookAfter } from "./bettor.ts";
import { boundary } from "./distributions.ts";

/** Of a wrong pass, and beyond each end of the interval. A simulation can show it to be under 5%. */
const ERROR_RATE = 0.04;

/** The first bets expect differences of at most this many margins. It bears only on speed. */
const FIRST_SPREAD = 10;

/** The most rounds that `fewestTo` looks ahead. */
const FORESIGHT = 64;

interface TestTerms {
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
  private readonly history: { outlook: Outlook; difference: number }[] = [];
  private readonly forPass: Bettor;
  private readonly forRegression: Bettor;
  readonly target: number;
  private outlook: Outlook;

  constructor(private readonly terms: TestTerms) {
    this.target = terms.target ?? 0;
    this.forPass = new Bettor(this.target - terms.margin, 1, terms.margin);
    this.forRegression = new Bettor(this.target, -1, terms.margin);
    this.outlook = firstOutlook(terms.bound, Math.min(terms.bound, FIRST_SPREAD * terms.margin));
  }

  get rounds(): number {
    return this.history.length;
  }

  add(uncapped: number): void {
    const { outlook } = this;
    const difference = Math.max(-outlook.reach, Math.min(outlook.reach, uncapped));
    this.forPass.settle(outlook, difference);
    this.forRegression.settle(outlook, difference);
    this.history.push({ outlook, difference });
    this.outlook = outlookAfter(outlook, difference);
  }

  /**
   * A drop that is proven is a regression, even if it is also proven to be within the margin.
   * But a proven gain passes, even if it is also proven to be short of the target.
   */
  finding(): Finding | undefined {
    const [toPass, toRegression] = this.shortfalls();
    if (toPass <= 0 && this.target >= this.terms.margin) return "pass";
    return toRegression <= 0 ? "regression" : toPass <= 0 ? "pass" : undefined;
  }

  /** How many more rounds a finding needs, even if every one goes as far as it can that way. */
  fewestTo(finding: Finding): number {
    const [toPass, toRegression] = this.shortfalls();
    const [bettor, shortfall] =
      finding === "pass" ? [this.forPass, toPass] : [this.forRegression, toRegression];
    return Math.max(1, this.roundsAtBest(bettor, shortfall));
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
    const unchanged = toPass / this.forPass.usualGrowth({ ...outlook, mean: this.target });
    const rounds = Math.ceil(Math.min(usual, Math.max(byNoise, unchanged)));
    return Math.max(1, rounds);
  }

  /** The mean difference, with a 90% interval: each end is a test like the two that decide. */
  estimate(): { mean: number; low: number; high: number } {
    const { mean, reach } = this.outlook;
    const end = (side: 1 | -1) =>
      boundary(mean, -side * reach, (claim) => !this.rejects(claim, side));
    return { mean, low: end(1), high: end(-1) };
  }

  /** Whether the mean is shown to be above (1) or below (-1) a claim. */
  rejects(claim: number, side: 1 | -1): boolean {
    const bettor = new Bettor(claim, side, this.terms.margin);
    for (const { outlook, difference } of this.history) bettor.settle(outlook, difference);
    return bettor.logWealth >= -Math.log(ERROR_RATE);
  }

  /** How far the log of each wealth is from a finding. */
  private shortfalls(): [toPass: number, toRegression: number] {
    return [
      Math.log(1 / ERROR_RATE) - this.forPass.logWealth,
      Math.log(1 / this.terms.falseAlarms) - this.forRegression.logWealth,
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

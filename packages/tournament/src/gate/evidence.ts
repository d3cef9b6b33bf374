import { type Estimate, SequentialTest } from "@tiltyard/stats";
import { isFault, type MatchSummary } from "@tiltyard/store";
import type { Pairing } from "./pairing.ts";
import { type RoundDifference, type ScoreTestOptions, ScoreTests } from "./score-tests.ts";

type Played = readonly (readonly MatchSummary[])[];

/** How a gate's 5% of false regressions is shared among its tests. */
const FALSE_ALARMS = { capped: 0.04, uncapped: 0.005, forfeits: 0.005 };

/** An excess of forfeits delays a pass until it is known to be less than this share of matches. */
const FORFEIT_MARGIN = 0.1;

/**
 * Where nothing limits the scores, a round this many times the largest so far is taken to be possible.
 * At 3, a lognormal tail gets over 5% of wrong passes. At 3.5, rare all-ins get under 80% of right ones.
 */
const UNSEEN_TAIL = 3.3;

interface EvidenceOptions extends Omit<ScoreTestOptions, "falseAlarms"> {
  /** The loss in a round that a pass must rule out. Undefined where nothing limits the scores. */
  worstLoss?: number;
  /** How many games share the rate of false regressions. */
  games: number;
}

/** What the rounds of one game show about the candidate. */
export class GateEvidence {
  /** Rounds that only repeated earlier ones move for move, and how many of the latest did. */
  repeats = 0;
  repeatsRunning = 0;
  private readonly capped: ScoreTests;
  /**
   * Capped losses could pass a worse agent, and capped gains could fail an unchanged one. So each of
   * these has a bound that holds all of its kind. It is `capped` itself while the cap does so.
   */
  private fullLosses: ScoreTests;
  private fullGains: ScoreTests;
  private readonly forfeits: SequentialTest;
  private forfeitLead = 0;
  private readonly history: RoundDifference[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly pairing: Pairing,
    private readonly terms: EvidenceOptions,
  ) {
    const { worstLoss = 0, games } = terms;
    this.capped = new ScoreTests({ ...terms, falseAlarms: FALSE_ALARMS.capped / games });
    this.fullLosses = this.widenedTo(worstLoss, this.capped);
    this.fullGains = this.capped;
    const falseAlarms = FALSE_ALARMS.forfeits / games;
    this.forfeits = new SequentialTest({ margin: FORFEIT_MARGIN, falseAlarms, bound: 1 });
  }

  get rounds(): number {
    return this.history.length;
  }

  get bound(): number {
    return this.terms.bound;
  }

  /** The options of the slowest test that a pass needs. Its bound is the largest loss allowed for. */
  get widest(): ScoreTestOptions {
    return this.fullLosses.options;
  }

  /** The cap in the test that decides whether the candidate falls short. */
  get shortfallBound(): number {
    return this.forShortfall.options.bound;
  }

  add(played: Played): void {
    const round = { difference: this.pairing.difference(played), repeat: this.isRepeat(played) };
    this.repeats += Number(round.repeat);
    this.repeatsRunning = round.repeat ? this.repeatsRunning + 1 : 0;
    const tail = this.terms.worstLoss === undefined ? UNSEEN_TAIL : 1;
    this.fullLosses = this.widenedTo(-tail * round.difference, this.fullLosses);
    this.fullGains = this.widenedTo(tail * round.difference, this.fullGains);
    this.history.push(round);
    for (const tests of new Set([this.capped, this.fullLosses, this.fullGains])) tests.add(round);
    const lead = this.pairing.rateDifference(played, isFault);
    this.forfeitLead += lead;
    this.forfeits.add(lead);
  }

  get forfeitsMore(): boolean {
    return this.forfeits.finding() === "regression";
  }

  /** The mean is proven to be below the target. */
  get fallsShort(): boolean {
    return this.forShortfall.finding() === "regression";
  }

  get passes(): boolean {
    const scoresPass = this.capped.finding() === "pass" && this.fullLosses.finding() === "pass";
    return scoresPass && !this.forfeitsInDoubt;
  }

  /** Each end comes from the tests that the verdict on that side rests on. */
  estimate(): Estimate & { low: number; high: number } {
    const capped = this.capped.estimate();
    const of = (tests: ScoreTests) => (tests === this.capped ? capped : tests.estimate());
    const low = Math.min(capped.low, of(this.fullLosses).low);
    return { mean: of(this.fullRounds).mean, low, high: of(this.forShortfall).high };
  }

  /** How many more rounds any finding needs, however they go. */
  minRoundsLeft(): number {
    return Math.min(
      this.capped.all.minRoundsTo("pass"),
      this.forShortfall.all.minRoundsTo("regression"),
      this.forfeits.minRoundsTo("regression"),
    );
  }

  expectedRoundsLeft(): number {
    const tests = [this.capped.distinct, this.fullLosses.distinct];
    if (this.forfeitsInDoubt) tests.push(this.forfeits);
    return Math.max(...tests.map((test) => test.expectedRoundsLeft()));
  }

  private get fullRounds(): ScoreTests {
    const { fullLosses, fullGains } = this;
    return fullLosses.options.bound > fullGains.options.bound ? fullLosses : fullGains;
  }

  /** A drop may show only once the losses count in full. */
  private get forShortfall(): ScoreTests {
    return this.fullRounds.finding() === "regression" ? this.fullRounds : this.fullGains;
  }

  private get forfeitsInDoubt(): boolean {
    return this.forfeitLead < -1e-9 && this.forfeits.finding() !== "pass";
  }

  /** The same tests if their bound holds `bound`, and else wider ones on the rounds so far. */
  private widenedTo(bound: number, tests: ScoreTests): ScoreTests {
    if (bound <= tests.options.bound * (1 + 1e-9)) return tests;
    const falseAlarms = FALSE_ALARMS.uncapped / this.terms.games;
    return new ScoreTests({ ...this.terms, bound, falseAlarms }, this.history);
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

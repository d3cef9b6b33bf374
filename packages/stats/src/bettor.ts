/** What is known before a round, and so may set the size of the bet on it. */
export interface RunningStats {
  rounds: number;
  mean: number;
  variance: number;
  /** How far from zero a difference can be. */
  bound: number;
}

/** The statistics before any round. One pseudo-observation of this `spread` keeps the first bets modest. */
export function initialStats(bound: number, spread: number): RunningStats {
  return { rounds: 0, mean: 0, variance: spread ** 2 / 2, bound };
}

export function statsAfter(before: RunningStats, difference: number): RunningStats {
  const rounds = before.rounds + 1;
  const mean = before.mean + (difference - before.mean) / rounds;
  const squaredError = (difference - before.mean) * (difference - mean);
  const variance = (before.variance * rounds + squaredError) / (rounds + 1);
  return { rounds, mean, variance, bound: before.bound };
}

/** No bet risks more than this share of the wealth. */
const MAX_AT_RISK = 0.9;

/**
 * Tests a claim about a mean by betting against it, from a wealth of 1. If the claim is true each
 * bet is fair, so by Ville's inequality the wealth ever reaches 1/p with probability at most p,
 * however often it is looked at.
 */
export class Bettor {
  logWealth = 0;

  constructor(
    /** The mean that is claimed. */
    private readonly claim: number,
    /** 1 bets that the mean is higher, and -1 that it is lower. */
    readonly side: 1 | -1,
    /** The distance from the claim that bets are sized for, until the data show a greater one. */
    private readonly gap: number,
  ) {}

  /** Kelly's stake, which makes wealth grow fastest. */
  private stake({ rounds, mean, variance, bound }: RunningStats): number {
    const shown = this.side * (mean - this.claim) - Math.sqrt(variance / rounds);
    const gap = Math.max(shown, this.gap);
    const worstLoss = Math.max(0, bound + this.side * this.claim);
    return Math.min(gap / (variance + gap * gap), MAX_AT_RISK / worstLoss);
  }

  /** What a round would add to the log of the wealth. */
  growth(stats: RunningStats, difference: number): number {
    return Math.log1p(this.stake(stats) * this.side * (difference - this.claim));
  }

  settle(stats: RunningStats, difference: number): void {
    this.logWealth += this.growth(stats, difference);
  }

  /** What one round adds on average, if the rounds continue as they have. */
  expectedGrowth(stats: RunningStats): number {
    const stake = this.stake(stats);
    const gain = Math.max(-MAX_AT_RISK, stake * this.side * (stats.mean - this.claim));
    return Math.log1p(gain) - (stake * stake * stats.variance) / 2;
  }
}

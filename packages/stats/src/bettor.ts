/** What is known before a round, and so may set the size of the bet on it. */
export interface Outlook {
  rounds: number;
  mean: number;
  variance: number;
  /** How far from zero a difference can be. */
  reach: number;
}

/** The outlook before any round. One made-up round of this `spread` keeps the first bets modest. */
export function firstOutlook(reach: number, spread: number): Outlook {
  return { rounds: 0, mean: 0, variance: spread ** 2 / 2, reach };
}

export function outlookAfter(before: Outlook, difference: number): Outlook {
  const rounds = before.rounds + 1;
  const mean = before.mean + (difference - before.mean) / rounds;
  const surprise = (difference - before.mean) * (difference - mean);
  const variance = (before.variance * rounds + surprise) / (rounds + 1);
  return { rounds, mean, variance, reach: before.reach };
}

/** No bet risks more than this share of the wealth. */
const MOST_AT_RISK = 0.9;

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
  private stake({ rounds, mean, variance, reach }: Outlook): number {
    const shown = this.side * (mean - this.claim) - Math.sqrt(variance / rounds);
    const gap = Math.max(shown, this.gap);
    const worstLoss = Math.max(0, reach + this.side * this.claim);
    return Math.min(gap / (variance + gap * gap), MOST_AT_RISK / worstLoss);
  }

  /** What a round would add to the log of the wealth. */
  growth(outlook: Outlook, difference: number): number {
    return Math.log1p(this.stake(outlook) * this.side * (difference - this.claim));
  }

  settle(outlook: Outlook, difference: number): void {
    this.logWealth += this.growth(outlook, difference);
  }

  /** What one round adds on average, if the rounds go on as they have. */
  usualGrowth(outlook: Outlook): number {
    const stake = this.stake(outlook);
    const gain = Math.max(-MOST_AT_RISK, stake * this.side * (outlook.mean - this.claim));
    return Math.log1p(gain) - (stake * stake * outlook.variance) / 2;
  }
}

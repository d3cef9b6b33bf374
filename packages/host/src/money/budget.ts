import type { Payer, SpendingFile } from "@tiltyard/store";

export const DEFAULT_BUDGET = 10;

/** Sums of dollars are off by less than this. */
const ROUNDING = 1e-9;

/** Money set aside for one call. */
export interface Reservation {
  /** Frees the reservation and counts what the call cost. Call it once. */
  settle(usd: number): void;
}

/** Where a match's calls get their money: a budget, or a rule in front of one. */
export interface Funding {
  /**
   * Waits while other reservations are in the way. Null means that the cap cannot cover it. `match`
   * is the id of the match that the call is for.
   */
  reserve(usd: number, signal?: AbortSignal, match?: string): Promise<Reservation | null>;
}

/** A payer's part of a budget. */
export interface Share extends Payer {
  /** The most that this payer's calls in flight may hold together, given what they hold now. */
  limit?(reserved: number): number;
}

interface Request {
  usd: number;
  share?: Share;
  resolve(reservation: Reservation | null): void;
  reject(error: unknown): void;
}

function samePayer(one?: Payer, other?: Payer): boolean {
  return one?.caller === other?.caller && one?.practice === other?.practice;
}

/** A hard cap: what is spent, plus what is reserved for the calls in flight, never passes it. */
export class Budget implements Funding {
  private readonly file?: SpendingFile;
  /** What is spent, where there is no file to count it. */
  private counted = 0;
  private heldTotal = 0;
  /** Whether some call has cost more than was reserved for it. */
  private overran = false;
  private readonly held = new Set<Request>();
  private readonly waiting = new Set<Request>();
  private readonly commitments = new Map<string, { estimate(): number; caller?: string }>();

  /**
   * `earlier` is what was spent before, or the file in which several processes count together. A
   * reservation is written there before its call, so one that never settles counts in full.
   */
  constructor(
    readonly cap: number,
    earlier: number | SpendingFile = 0,
    /** Told when the cap is passed, which takes a call that cost more than its reservation. */
    private readonly notify?: (message: string, level: "warn") => void,
  ) {
    if (typeof earlier === "number") this.counted = earlier;
    else this.file = earlier;
  }

  /** Leaves out this process's calls in flight, and counts those of others in full. */
  get spent(): number {
    return this.file ? this.file.total - this.heldTotal : this.counted;
  }

  /** What this process's calls in flight can cost at most. */
  get reserved(): number {
    return this.heldTotal;
  }

  /** What is neither spent nor committed, and so can go to a new match. */
  get available(): number {
    return this.cap - this.spent - this.committed();
  }

  /** Notes what a match in play is expected to cost. It holds back new matches, and no call. */
  commit(match: string, estimate: () => number, caller?: string): void {
    this.commitments.set(match, { estimate, caller });
  }

  /** False if the match had no commitment. */
  uncommit(match: string): boolean {
    return this.commitments.delete(match);
  }

  /** Dollars committed to the matches in play: those of one caller, or all. */
  committed(caller?: string): number {
    let usd = 0;
    for (const one of this.commitments.values()) {
      if (caller === undefined || one.caller === caller) usd += one.estimate();
    }
    return usd;
  }

  /** Counts money that an earlier process reserved or spent. A negative amount corrects that. */
  charge(usd: number): void {
    if (this.file) this.file.add(usd);
    else this.counted += usd;
    this.grant();
  }

  reserve(usd: number, signal?: AbortSignal): Promise<Reservation | null> {
    return this.reserveFor(undefined, usd, signal);
  }

  /** Reserves within both the cap and the share's limit. */
  async reserveFor(
    share: Share | undefined,
    usd: number,
    signal?: AbortSignal,
  ): Promise<Reservation | null> {
    if (usd === 0) return { settle() {} };
    signal?.throwIfAborted();
    let abort = () => {};
    const answer = new Promise<Reservation | null>((resolve, reject) => {
      const request = { usd, share, resolve, reject };
      abort = () => {
        this.waiting.delete(request);
        reject(signal?.reason);
        this.grant();
      };
      signal?.addEventListener("abort", abort);
      this.waiting.add(request);
      this.grant();
    });
    return answer.finally(() => signal?.removeEventListener("abort", abort));
  }

  /**
   * Serves in order of arrival, so that a large call is not starved by small ones. A payer that
   * waits at its own limit holds up nobody else.
   */
  private grant(): void {
    const atLimit: (Share | undefined)[] = [];
    for (const request of this.waiting) {
      const { usd, share } = request;
      if (atLimit.some((payer) => samePayer(payer, share))) continue;
      try {
        const { spent } = this;
        const own = share?.limit ? this.reservedBy(share) : 0;
        const limit = share?.limit?.(own) ?? Infinity;
        const possible = usd <= limit && spent + usd <= this.cap;
        if (possible && own + usd > limit) {
          atLimit.push(share);
          continue;
        }
        if (possible && spent + this.heldTotal + usd > this.cap) return;
        request.resolve(possible ? this.hold(request) : null);
      } catch (error) {
        request.reject(error);
      }
      this.waiting.delete(request);
    }
  }

  private reservedBy(payer: Payer): number {
    const own = [...this.held].filter(({ share }) => samePayer(share, payer));
    return own.reduce((sum, { usd }) => sum + usd, 0);
  }

  private hold(request: Request): Reservation | null {
    const { usd, share } = request;
    // Written first and checked second, so that two processes cannot both take the last dollar.
    this.file?.add(usd, share);
    if (this.file && this.file.total > this.cap + ROUNDING) {
      this.file.add(-usd, share);
      return null;
    }
    this.held.add(request);
    this.heldTotal += usd;
    return { settle: (cost) => this.settle(request, cost) };
  }

  private settle(request: Request, cost: number): void {
    if (!this.held.delete(request)) return;
    // A trace of rounding with nothing held would keep the last call waiting for ever.
    this.heldTotal = this.held.size > 0 ? this.heldTotal - request.usd : 0;
    this.overran ||= cost > request.usd;
    try {
      if (this.file) this.file.add(cost - request.usd, request.share);
      else this.counted += cost;
    } finally {
      this.grant();
    }
    if (this.overran && cost > 0 && this.spent > this.cap) {
      this.notify?.(
        `The cap of $${this.cap} was passed: $${this.spent.toFixed(4)} is spent, because a server charged more for a call than was reserved for it. No more paid calls will start.`,
        "warn",
      );
    }
  }
}

export const DEFAULT_BUDGET = 10;

/** Money set aside for one call. */
export interface Reservation {
  /** Frees the reservation and counts what the call cost. Call it once. */
  settle(usd: number): void;
}

/** Whoever grants money: the budget itself or, on a queue's worker, a line to it. */
export interface Purse {
  /**
   * Waits while other reservations are in the way. Null means that the cap cannot cover it. `match`
   * is the id of the match that the call is for.
   */
  reserve(usd: number, signal?: AbortSignal, match?: string): Promise<Reservation | null>;
}

interface Waiter {
  usd: number;
  answer(reservation: Reservation | null): void;
}

/** A hard cap: what is spent, plus what is reserved for the calls in flight, never passes it. */
export class Budget implements Purse {
  /** What the calls in flight can cost at most. */
  reserved = 0;
  /** Whether some call has cost more than was reserved for it. */
  private overran = false;
  private readonly held = new Set<Waiter>();
  private readonly waiting = new Set<Waiter>();

  constructor(
    readonly cap: number,
    /** Includes what earlier lives of the log, run or data folder spent. */
    public spent = 0,
    /** Told when the cap is passed, which takes a call that cost more than its reservation. */
    private readonly notify?: (message: string) => void,
  ) {}

  reserve(usd: number, signal?: AbortSignal): Promise<Reservation | null> {
    if (usd === 0) return Promise.resolve({ settle() {} });
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => {
        this.waiting.delete(waiter);
        reject(signal?.reason);
        this.grant();
      };
      const waiter: Waiter = {
        usd,
        answer(reservation) {
          signal?.removeEventListener("abort", abort);
          resolve(reservation);
        },
      };
      signal?.addEventListener("abort", abort);
      this.waiting.add(waiter);
      this.grant();
    });
  }

  /** Serves in order of arrival, so that a large call is not starved by small ones. */
  private grant(): void {
    for (const waiter of this.waiting) {
      const possible = this.spent + waiter.usd <= this.cap;
      if (possible && this.spent + this.reserved + waiter.usd > this.cap) return;
      this.waiting.delete(waiter);
      waiter.answer(possible ? this.hold(waiter) : null);
    }
  }

  private hold(holder: Waiter): Reservation {
    this.held.add(holder);
    this.reserved += holder.usd;
    return { settle: (usd) => this.settle(holder, usd) };
  }

  private settle(holder: Waiter, usd: number): void {
    if (!this.held.delete(holder)) return;
    // A trace of rounding with nothing held would keep the last call waiting for ever.
    this.reserved = this.held.size > 0 ? this.reserved - holder.usd : 0;
    this.spent += usd;
    this.overran ||= usd > holder.usd;
    if (this.overran && usd > 0 && this.spent > this.cap) {
      this.notify?.(
        `The cap of $${this.cap} was passed: $${this.spent.toFixed(4)} is spent, because a server charged more for a call than was reserved for it. No more paid calls will start.`,
      );
    }
    this.grant();
  }
}

import { join } from "node:path";
import { cached } from "@tiltyard/engine";
import { Budget, type Reservation } from "@tiltyard/host";
import { Journal } from "@tiltyard/store";
import { z } from "zod";

/** Sums of dollars are off by less than this. */
const ROUNDING = 1e-9;

const entrySchema = z.object({
  usd: z.number(),
  caller: z.string().optional(),
  practice: z.boolean().optional(),
});

/** Whose match a call is made in, and whether that is practice. */
export interface Payer {
  caller: string;
  practice: boolean;
}

/**
 * The spending cap of a data folder, over its whole life and every process that uses it. Each
 * reservation is written before its call and corrected after, so one that never settles counts in full.
 */
export class Ledger {
  private readonly journal: Journal<z.infer<typeof entrySchema>>;
  /** Makes this process's calls wait for one another's reservations. */
  private readonly budget: Budget;
  private sum = 0;
  private readonly byCaller = new Map<string, { all: number; practice: number }>();
  /** The part of the sum that this process has reserved and not settled. */
  private open = 0;

  constructor(
    folder: string,
    readonly cap: number,
    notify?: (message: string) => void,
  ) {
    this.journal = new Journal(join(folder, "spending.jsonl"), entrySchema);
    this.budget = new Budget(cap, 0, notify);
  }

  /** Dollars spent or reserved. */
  get total(): number {
    this.catchUp();
    return this.sum;
  }

  /** The total without this process's calls in flight. */
  get settled(): number {
    return this.total - this.open;
  }

  /** Dollars spent or reserved in one caller's matches, and in its practice alone. */
  spentBy(caller: string): { all: number; practice: number } {
    this.catchUp();
    return this.byCaller.get(caller) ?? { all: 0, practice: 0 };
  }

  async reserve(usd: number, signal?: AbortSignal, payer?: Payer): Promise<Reservation | null> {
    if (usd === 0) return this.budget.reserve(0);
    this.budget.spent = this.settled;
    const held = await this.budget.reserve(usd, signal);
    if (!held) return null;
    const whose = payer && { caller: payer.caller, practice: payer.practice };
    try {
      this.journal.append({ usd, ...whose });
    } catch (error) {
      held.settle(0);
      throw error;
    }
    this.open += usd;
    const settle = (cost: number) => {
      this.open -= usd;
      held.settle(cost);
      this.journal.append({ usd: cost - usd, ...whose });
    };
    // Written first and checked second, so that two processes cannot both take the last dollar.
    if (this.total <= this.cap + ROUNDING) return { settle };
    settle(0);
    return null;
  }

  private catchUp(): void {
    this.journal.catchUp(
      ({ usd, caller, practice }) => {
        this.sum += usd;
        if (caller === undefined) return;
        const spent = cached(this.byCaller, caller, () => ({ all: 0, practice: 0 }));
        spent.all += usd;
        if (practice) spent.practice += usd;
      },
      () => {
        this.sum = 0;
        this.byCaller.clear();
      },
    );
  }
}

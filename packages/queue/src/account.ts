import { type Line, spending } from "@tiltyard/engine";
import type { Budget, Reservation } from "@tiltyard/host";

interface Held extends Reservation {
  usd: number;
}

/** Keeps the budget in step with the log of a match that a worker plays. */
export class Account {
  /** Granted, and not yet in the log. */
  private granted: Held[] = [];
  /** In the log and not yet settled, by seat. */
  private readonly open = new Map<number, Held>();

  /** `counted` are the lines whose cost the budget already holds. */
  constructor(
    private readonly budget: Budget,
    counted: readonly Line[],
  ) {
    budget.spent -= spending(counted).usd;
    this.hear(counted);
  }

  /** Waits while other reservations are in the way. False means that the cap cannot cover it. */
  async grant(usd: number, signal: AbortSignal): Promise<boolean> {
    const reservation = await this.budget.reserve(usd, signal);
    if (signal.aborted) reservation?.settle(0);
    else if (reservation) this.granted.push({ ...reservation, usd });
    return reservation !== null;
  }

  hear(lines: readonly Line[]): void {
    for (const line of lines) {
      if (line.type === "reserve") {
        this.settle(line.seat);
        const index = this.granted.findIndex(({ usd }) => usd === line.usd);
        const [grant] = index < 0 ? [] : this.granted.splice(index, 1);
        this.open.set(line.seat, grant ?? this.inherit(line.usd));
      } else if (line.type === "call") {
        this.settle(line.seat, line.counted_usd ?? line.cost_usd ?? 0);
      } else if (line.type === "release") {
        this.settle(line.seat, 0);
      }
    }
  }

  /** Once an attempt is over, its unused grants are free and its open calls count in full. */
  closeAttempt(): void {
    for (const grant of this.granted.splice(0)) grant.settle(0);
    for (const seat of this.open.keys()) this.settle(seat);
  }

  /** A reservation that an earlier coordinator granted counts as spent until it settles. */
  private inherit(usd: number): Held {
    this.budget.spent += usd;
    return { usd, settle: (cost) => this.charge(cost - usd) };
  }

  private charge(usd: number): void {
    this.budget.spent += usd;
  }

  private settle(seat: number, cost?: number): void {
    const held = this.open.get(seat);
    this.open.delete(seat);
    if (held) held.settle(cost ?? held.usd);
    else this.charge(cost ?? 0);
  }
}

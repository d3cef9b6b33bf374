import { type Line, reservationKey } from "@tiltyard/engine";
import { type Budget, OVERRUN_MARGIN, type Reservation } from "@tiltyard/host";

interface Grant extends Reservation {
  usd: number;
}

/** The most that a call of a run has cost, of those that passed their reservation. */
export interface Overrun {
  usd: number;
}

/** The run's reservations for one match that a worker plays. The match's log settles them. */
export class Grants {
  /** Granted, and not yet in the log. */
  private readonly unused: Grant[] = [];
  /** In the log and not yet settled, by `reservationKey`. */
  private readonly open = new Map<string, Grant>();

  /** `counted` are the lines whose cost the budget already holds, open calls in full. */
  constructor(
    private readonly budget: Budget,
    counted: readonly Line[],
    private readonly overrun: Overrun = { usd: 0 },
  ) {
    for (const line of counted) {
      if (line.type === "reserve") this.open.set(reservationKey(line), this.inherited(line.usd));
      else if (line.type === "call" || line.type === "release")
        this.open.delete(reservationKey(line));
    }
  }

  /** Waits while other reservations are in the way. False means that the cap cannot cover it. */
  async grant(usd: number, signal: AbortSignal): Promise<boolean> {
    // A worker knows only its own calls, and may not have seen what its server can charge.
    const needed = () => (usd > 0 ? Math.max(usd, OVERRUN_MARGIN * this.overrun.usd) : 0);
    const reserved = needed();
    const reservation = await this.budget.reserve(reserved, signal);
    if (reservation && needed() > reserved) {
      reservation.settle(0);
      return this.grant(usd, signal);
    }
    if (signal.aborted) reservation?.settle(0);
    else if (reservation) this.unused.push({ ...reservation, usd });
    return reservation !== null;
  }

  /** Counts the lines that the worker has added to the log. */
  record(lines: readonly Line[]): void {
    for (const line of lines) {
      if (line.type === "reserve") {
        this.settle(reservationKey(line));
        const index = this.unused.findIndex(({ usd }) => usd === line.usd);
        const [grant] = index < 0 ? [] : this.unused.splice(index, 1);
        if (!grant) this.budget.charge(line.usd);
        this.open.set(reservationKey(line), grant ?? this.inherited(line.usd));
      } else if (line.type === "call") {
        this.settle(reservationKey(line), line.counted_usd ?? line.cost_usd ?? 0);
      } else if (line.type === "release") {
        this.settle(reservationKey(line), 0);
      }
    }
  }

  /** Once an attempt is over, its unused grants are free and its open calls count in full. */
  closeAttempt(): void {
    for (const grant of this.unused.splice(0)) grant.settle(0);
    for (const key of this.open.keys()) this.settle(key);
  }

  /** A reservation that an earlier coordinator granted counts as spent until it settles. */
  private inherited(usd: number): Grant {
    return { usd, settle: (cost) => this.budget.charge(cost - usd) };
  }

  private settle(key: string, cost?: number): void {
    const grant = this.open.get(key);
    this.open.delete(key);
    if (grant && cost && cost > grant.usd) this.overrun.usd = Math.max(this.overrun.usd, cost);
    if (grant) grant.settle(cost ?? grant.usd);
    else if (cost) this.budget.charge(cost);
  }
}

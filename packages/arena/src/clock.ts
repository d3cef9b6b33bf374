/** The longest delay that a timer accepts. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Seats whose time ends within this many milliseconds of each other run out together. */
const SLACK = 5;

/** Times each seat's open turn, and reports those that run past their limit. */
export class Clocks {
  private readonly limits = new Map<number, number>();
  private readonly opened = new Map<number, number>();
  /** The usual limit of each seat whose agent has yet to come. */
  private readonly awaited = new Map<number, number>();
  /** For each seat whose clock is paused: since when, and how many pauses have yet to end. */
  private readonly paused = new Map<number, { since: number; count: number }>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly expire: (seats: number[]) => void) {}

  /** Puts a seat on the clock from now. Seats without a limit are timed, but never run out. */
  limit(seat: number, seconds: number): void {
    this.limits.set(seat, seconds * 1000);
    if (this.opened.has(seat)) this.opened.set(seat, performance.now());
    this.arm();
  }

  /** Like `limit`, but the agent has at least `grace` seconds to connect and first look. */
  expect(seat: number, seconds: number, grace: number): void {
    this.awaited.set(seat, seconds);
    this.limit(seat, Math.max(seconds, grace));
  }

  arrive(seat: number): void {
    const seconds = this.awaited.get(seat);
    if (seconds === undefined) return;
    this.awaited.delete(seat);
    this.limit(seat, seconds);
  }

  /** Stops a seat's clock until the function that it returns is called, once. Pauses may overlap. */
  pause(seat: number): () => void {
    const pause = this.paused.get(seat) ?? { since: performance.now(), count: 0 };
    pause.count++;
    this.paused.set(seat, pause);
    this.arm();
    return () => {
      if (--pause.count > 0) return;
      if (this.opened.has(seat)) this.opened.set(seat, performance.now() - this.elapsed(seat));
      this.paused.delete(seat);
      this.arm();
    };
  }

  elapsed(seat: number): number {
    const now = this.paused.get(seat)?.since ?? performance.now();
    return Math.max(0, Math.round(now - (this.opened.get(seat) ?? now)));
  }

  /** Follows the seats that owe a move. `moved` starts afresh even if it is to act again. */
  follow(toMove: readonly number[], moved?: number): void {
    const now = performance.now();
    for (const seat of this.opened.keys()) {
      if (seat === moved || !toMove.includes(seat)) this.opened.delete(seat);
    }
    for (const seat of toMove) if (!this.opened.has(seat)) this.opened.set(seat, now);
    if (this.limits.size > 0) this.arm();
  }

  private left(seat: number): number {
    if (this.paused.has(seat)) return Infinity;
    return (this.limits.get(seat) ?? Infinity) - this.elapsed(seat);
  }

  private arm(): void {
    clearTimeout(this.timer);
    const seats = [...this.opened.keys()];
    const soonest = Math.min(...seats.map((seat) => this.left(seat)));
    if (soonest === Infinity) return;
    this.timer = setTimeout(
      () => {
        const late = seats.filter((seat) => this.left(seat) <= SLACK);
        if (late.length > 0) this.expire(late);
        else this.arm();
      },
      Math.min(soonest, LONGEST_DELAY),
    );
  }
}

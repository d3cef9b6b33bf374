import { LIMITS } from "@tiltyard/arena";
import { refuse } from "./refuse.ts";

/** Counts calls in fixed windows. Clearing the counts at each window's end bounds its memory. */
export class RateLimiter {
  private readonly counts = new Map<string, number>();
  private ends = 0;

  /** Counts a call, and refuses it if it is one too many. */
  check(caller: string): Response | undefined {
    const now = performance.now();
    if (now >= this.ends) {
      this.counts.clear();
      this.ends = now + LIMITS.window * 1000;
    }
    const count = (this.counts.get(caller) ?? 0) + 1;
    this.counts.set(caller, count);
    if (count <= LIMITS.calls) return;
    const headers = { "retry-after": String(Math.ceil((this.ends - now) / 1000)) };
    return refuse(429, `At most ${LIMITS.calls} calls in ${LIMITS.window} seconds.`, { headers });
  }
}

import { faultOf, ProviderFault } from "./fault.ts";

/** The longest delay that a timer accepts. */
export const MAX_TIMER_DELAY = 2 ** 31 - 1;

/** A provider that has sent nothing for this long, or for half the clock, is not streaming. */
const LONGEST_PAUSE = 60_000;

/** The model was still writing or thinking when its turn's time ran out. This fault is the agent's. */
export class OutOfTime extends Error {
  override name = "OutOfTime";
}

/**
 * The time of one turn. It runs only from the first piece of a reply to the last, so neither a
 * queue, here or at the provider, nor a failed attempt can cost a model the match.
 */
export class TurnClock {
  private used = 0;
  private latest = 0;
  private readonly limit: number;

  constructor(
    private readonly seconds: number,
    /** Milliseconds to wait for a reply to begin, where that is longer than the clock. */
    private readonly queueing = 0,
  ) {
    this.limit = Math.min(seconds * 1000, MAX_TIMER_DELAY);
  }

  /** Refunds the time of the latest call, whose reply was discarded for the provider's fault. */
  refund(): void {
    this.used -= this.latest;
  }

  /** Runs one call. It throws OutOfTime, a ProviderFault, or the reason of `outer`. */
  async time<Value>(
    outer: AbortSignal,
    call: (signal: AbortSignal, onChunk: () => void) => Promise<Value>,
  ): Promise<Value> {
    outer.throwIfAborted();
    const controller = new AbortController();
    const interrupt = () => controller.abort(outer.reason);
    const silence = () =>
      controller.abort(new ProviderFault("silence", `no whole reply in ${this.seconds} s`));
    let timer = setTimeout(silence, Math.max(this.limit, this.queueing));
    let first: number | undefined;
    const onChunk = () => {
      first ??= performance.now();
      const left = this.limit - this.used - (performance.now() - first);
      if (left < 0) controller.abort(new OutOfTime(`still writing after ${this.seconds} s`));
      clearTimeout(timer);
      timer = setTimeout(silence, Math.max(left, Math.min(LONGEST_PAUSE, this.limit / 2)));
    };
    outer.addEventListener("abort", interrupt);
    try {
      const value = await call(controller.signal, onChunk);
      this.latest = first === undefined ? 0 : performance.now() - first;
      this.used += this.latest;
      return value;
    } catch (error) {
      controller.signal.throwIfAborted();
      const fault = faultOf(error);
      // An error in the middle of a reply does not undo what was written, or its price.
      if (first !== undefined) fault.details.rejected = false;
      throw fault;
    } finally {
      clearTimeout(timer);
      outer.removeEventListener("abort", interrupt);
    }
  }
}

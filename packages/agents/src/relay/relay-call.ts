import { billOf } from "../bill.ts";
import { quote } from "../explain.ts";
import { ProviderFault } from "../fault.ts";
import type { Completion } from "../model.ts";
import type { Reservation } from "../model-client.ts";
import type { Pricing } from "../prices.ts";
import { redact, redactCompletion } from "../redact.ts";
import { type RetryOptions, withRetries } from "../retry.ts";
import { FLEX_WAIT } from "../retry-delay.ts";
import { separateThinking } from "../thinking.ts";
import { TurnClock } from "../turn-clock.ts";
import { type ProgramRequest, RelayAttempt, type ReplySink } from "./exchange.ts";
import { promptsOf, type WireFormat } from "./request.ts";
import { packReply } from "./stored-reply.ts";

/** Milliseconds that a provider has to begin its reply, however short the clock. */
const MIN_WAIT = 30_000;

interface RelayOptions extends RetryOptions {
  format: WireFormat;
  /** Of the request as the program made it. */
  digest: string;
  pricing: Pricing;
  /** The most that one attempt can cost. */
  worst: number;
  /** Seconds for which a model may write one reply. */
  clock: number;
  /** Aborts a call that is in flight. */
  cancel: AbortSignal;
  reserve(system: string | undefined): Promise<Reservation>;
  sink: ReplySink;
}

/** A call's outcome. After a fault the program may have had part of the reply. */
export type Relayed = ({ completion: Completion; text: string } | { fault: ProviderFault }) & {
  /** Sends what is left of the reply. */
  flush(): void;
};

/**
 * Makes a program's model call as ModelClient makes the loop's: reserved, retried and recorded.
 * Throws OutOfTime for a model that is still writing after `clock`.
 */
export async function relayCall(
  request: Required<ProgramRequest>,
  options: RelayOptions,
): Promise<Relayed> {
  const { endpoint, format, pricing, worst, signal, sink } = options;
  const { system, prompt } = redact(promptsOf(request.body), endpoint.key);
  let exchange: RelayAttempt;
  const flush = () => exchange.flush();

  async function attempt(): Promise<Relayed> {
    const reservation = await options.reserve(system);
    if (signal.aborted) await reservation.release("The call was never made.");
    signal.throwIfAborted();

    exchange = new RelayAttempt(endpoint, format, sink);
    const clock = new TurnClock(options.clock, endpoint.tier === "flex" ? FLEX_WAIT : MIN_WAIT);
    const start = performance.now();
    let received: Completion;
    try {
      received = await clock.time(options.cancel, (deadline, onChunk) =>
        exchange.run(request, deadline, onChunk),
      );
    } catch (error) {
      const fault = error instanceof ProviderFault ? error : undefined;
      if (fault?.details.rejected) await reservation.release(quote(fault, endpoint));
      else reservation.abandon();
      // A reply cannot start again once the program has some of it.
      if (fault && exchange.started) return { fault, flush };
      throw error;
    }
    const completion = redactCompletion(received, endpoint.key);
    // A key that a reply quotes may be split over the events of its stream.
    const quotesKey = JSON.stringify(completion) !== JSON.stringify(received);
    const reusable = completion.reply.stop !== "aborted" && !quotesKey;
    const native = reusable ? packReply(options.digest, exchange.type, exchange.text) : undefined;
    await reservation.record({
      prompt,
      reply: { ...separateThinking(completion.reply), native, repairs: undefined },
      ...billOf(JSON.stringify(request.body).length, completion, pricing, worst),
      ms: Math.round(performance.now() - start),
      served: completion.served,
    });
    return { completion, text: exchange.text, flush };
  }

  return withRetries(options, attempt).catch((error) => {
    if (error instanceof ProviderFault) return { fault: error, flush };
    throw error;
  });
}

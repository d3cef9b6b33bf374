import { setTimeout as sleep } from "node:timers/promises";
import type { CallLimit } from "./call-limit.ts";
import { quote } from "./explain.ts";
import { ProviderFault } from "./fault.ts";
import type { Endpoint } from "./model.ts";
import { retryDelay } from "./retry-delay.ts";

export interface RetryOptions {
  endpoint: Endpoint;
  limit: CallLimit;
  /** Ends every wait, and lets no new attempt start. */
  signal: AbortSignal;
  notify?(message: string): void;
}

/** The slot comes before the attempt's money, so that no reservation sits idle in a queue. */
async function tryInSlot<Value>(
  { limit, signal }: RetryOptions,
  attempt: () => Promise<Value>,
): Promise<Value | ProviderFault> {
  const release = await limit.take(signal);
  try {
    const value = await attempt();
    release("answered");
    return value;
  } catch (error) {
    release(error instanceof ProviderFault && error.kind === "busy" ? "busy" : "failed");
    if (error instanceof ProviderFault) return error;
    throw error;
  }
}

/** Makes each attempt within the provider's limit. Throws a ProviderFault once retries are used up. */
export async function withRetries<Value>(
  options: RetryOptions,
  attempt: () => Promise<Value>,
): Promise<Value> {
  const { endpoint, limit, signal, notify } = options;
  let { answered } = limit;
  for (let tries = 1; ; tries++) {
    const outcome = await tryInSlot(options, attempt);
    if (!(outcome instanceof ProviderFault)) return outcome;
    // A provider that answers other calls is only rate limiting, so this call keeps retrying.
    if (outcome.kind === "busy" && limit.answered > answered) tries = Math.min(tries, 3);
    answered = limit.answered;
    const delay = retryDelay(outcome, tries, endpoint.tier);
    if (delay === null) throw outcome;
    notify?.(`retrying in ${(delay / 1000).toFixed(1)} s (${quote(outcome, endpoint)})`);
    await sleep(delay, undefined, { signal });
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { CallLimit } from "./call-limit.ts";
import { quote } from "./explain.ts";
import { type FaultKind, ProviderFault } from "./fault.ts";
import type { Endpoint } from "./model.ts";

/** Rate limits are counted by the minute, so a busy provider is given about that long. */
const TRIES: Partial<Record<FaultKind, number>> = { unreachable: 6, outage: 6, busy: 8 };

const FIRST_BACKOFF = 500;
const LONGEST_BACKOFF = 30_000;

/** A provider that asks for a longer wait is not retried, and the match resumed later. */
const LONGEST_ASKED = 120_000;

/** Milliseconds for which the flex tier may queue a call, or ask to wait before a retry. */
export const FLEX_WAIT = 900_000;

/** The flex tier rejects calls whenever it has no capacity, so it is given about half an hour. */
const FLEX_TRIES = 80;

/** The one retry policy: milliseconds to wait after that many attempts, or null to give up. */
function retryDelay(
  { kind, circumstances }: ProviderFault,
  tries: number,
  tier?: "flex",
): number | null {
  const { retryAfter, status, rejected } = circumstances;
  const noRoom = kind === "busy" || (kind === "outage" && (status === 503 || status === 408));
  const patient = tier === "flex" && noRoom && rejected;
  if (tries >= (patient ? FLEX_TRIES : (TRIES[kind] ?? 1))) return null;
  if ((retryAfter ?? 0) > (patient ? FLEX_WAIT : LONGEST_ASKED)) return null;
  // The jitter keeps calls that failed together from retrying together.
  const jitter = Math.random() / 2;
  if (retryAfter !== undefined) return retryAfter * (1 + jitter / 2);
  return Math.min(FIRST_BACKOFF * 2 ** (tries - 1), LONGEST_BACKOFF) * (1 - jitter);
}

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

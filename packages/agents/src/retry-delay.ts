import type { FaultKind, ProviderFault } from "./fault.ts";

/** Rate limits are counted by the minute, so a busy provider is given about that long. */
const TRIES: Partial<Record<FaultKind, number>> = { unreachable: 6, outage: 6, busy: 8 };

const FIRST_BACKOFF = 500;
const LONGEST_BACKOFF = 30_000;

/** A provider that asks for a longer wait is not retried, and the match resumed later. */
const MAX_RETRY_AFTER = 120_000;

/** Milliseconds for which the flex tier may queue a call, or ask to wait before a retry. */
export const FLEX_WAIT = 900_000;

/** The flex tier rejects calls whenever it has no capacity, so it is given about half an hour. */
const FLEX_TRIES = 80;

/** The one retry policy: milliseconds to wait after that many attempts, or null to give up. */
export function retryDelay(
  { kind, details }: ProviderFault,
  tries: number,
  tier?: "flex",
): number | null {
  const { retryAfter, status, rejected } = details;
  const noRoom = kind === "busy" || (kind === "outage" && (status === 503 || status === 408));
  const waitsForFlex = tier === "flex" && noRoom && rejected;
  if (tries >= (waitsForFlex ? FLEX_TRIES : (TRIES[kind] ?? 1))) return null;
  if ((retryAfter ?? 0) > (waitsForFlex ? FLEX_WAIT : MAX_RETRY_AFTER)) return null;
  // The jitter keeps calls that failed together from retrying together.
  const jitter = Math.random() / 2;
  if (retryAfter !== undefined) return retryAfter * (1 + jitter / 2);
  return Math.min(FIRST_BACKOFF * 2 ** (tries - 1), LONGEST_BACKOFF) * (1 - jitter);
}

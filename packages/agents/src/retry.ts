import type { FaultKind, ProviderFault } from "./fault.ts";

/** Rate limits are counted by the minute, so a busy provider is given about that long. */
const TRIES: Partial<Record<FaultKind, number>> = { unreachable: 6, outage: 6, busy: 8 };

const FIRST_BACKOFF = 500;
const LONGEST_BACKOFF = 30_000;

/** A provider that asks for a longer wait is better left, and the match resumed later. */
const LONGEST_ASKED = 120_000;

/** The one retry policy: milliseconds to wait after so many tries, or null to give up. */
export function retryDelay({ kind, circumstances }: ProviderFault, tries: number): number | null {
  const { retryAfter } = circumstances;
  if (tries >= (TRIES[kind] ?? 1) || (retryAfter ?? 0) > LONGEST_ASKED) return null;
  // The jitter keeps calls that failed together from coming back together.
  const jitter = Math.random() / 2;
  if (retryAfter !== undefined) return retryAfter * (1 + jitter / 2);
  return Math.min(FIRST_BACKOFF * 2 ** (tries - 1), LONGEST_BACKOFF) * (1 - jitter);
}

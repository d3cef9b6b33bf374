/** A result is used again for this many times as long as it took to make. */
const REUSE = 9;

/** Calls `make` only as often as keeps it to a tenth of the time. In between, gives its last result. */
export function throttled<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let latest: { value: Value; until: number } | undefined;
  let took = 0;
  return async () => {
    const start = Date.now();
    if (latest && start < latest.until) return latest.value;
    const value = await make();
    const before = took;
    took = Date.now() - start;
    // One slow call, such as the first, which starts a thread, says little about the next.
    latest = { value, until: Date.now() + REUSE * Math.min(before, took) };
    return value;
  };
}

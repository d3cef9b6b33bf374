/** A result is used again for this many times as long as it took to make. */
const REUSE = 9;

/** Calls `make` only as often as keeps it to a tenth of the time. In between, gives its last result. */
export function throttled<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let latest: { value: Value; until: number } | undefined;
  return async () => {
    const start = Date.now();
    if (latest && start < latest.until) return latest.value;
    const value = await make();
    latest = { value, until: Date.now() + REUSE * (Date.now() - start) };
    return value;
  };
}

/** Starts some work, and stops waiting for it if the signal fires. The work itself is left to finish. */
export async function untilAborted<Value>(
  signal: AbortSignal | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  signal?.throwIfAborted();
  let abort = () => {};
  return new Promise<Value>((resolve, reject) => {
    abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    work().then(resolve, reject);
  }).finally(() => signal?.removeEventListener("abort", abort));
}

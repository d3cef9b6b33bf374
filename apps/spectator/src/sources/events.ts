import type { Listener } from "./source.ts";

const RETRY_MS = 2000;
const POLL_MS = 1000;
/** How long a poll stays open after its first update, to hear whether that was the last. */
const LINGER_MS = 100;
/** A browser gives all its tabs six connections to a host. The other three are for moves and polls. */
const STREAMS = 3;

/** Takes one of the streams that the tabs share, until the signal fires. False if none is free. */
async function takeStream(signal: AbortSignal): Promise<boolean> {
  for (let index = 0; index < STREAMS; index++) {
    const taken = await new Promise<boolean>((resolve) => {
      const hold = (lock: Lock | null) => {
        resolve(lock !== null);
        if (!lock || signal.aborted) return;
        return new Promise((release) => signal.addEventListener("abort", release));
      };
      // Plain HTTP from another machine has no locks.
      if (!navigator.locks) return resolve(false);
      navigator.locks
        .request(`tiltyard stream ${index}`, { ifAvailable: true }, hold)
        .catch(() => resolve(false));
    });
    if (taken) return true;
  }
  return false;
}

/** Follows server-sent events until there are no more. A tab that gets no stream polls for them. */
export function followEvents<Update>(
  path: string,
  query: Record<string, string>,
  listener: Listener<Update>,
): () => void {
  const stopped = new AbortController();
  let events: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout>;
  let [after, streaming] = ["", false];
  const disconnect = () => {
    events?.close();
    clearTimeout(timer);
  };
  const reconnectIn = (milliseconds: number) => {
    disconnect();
    timer = setTimeout(connect, milliseconds);
  };
  const stop = () => {
    disconnect();
    stopped.abort();
  };
  async function connect(): Promise<void> {
    streaming ||= await takeStream(stopped.signal);
    if (stopped.signal.aborted) return;
    events = new EventSource(`${path}?${new URLSearchParams({ ...query, after })}`);
    events.onopen = () => listener.onFailure(undefined);
    events.onmessage = ({ data, lastEventId }) => {
      after = lastEventId;
      listener.update(JSON.parse(data));
      if (streaming) return;
      clearTimeout(timer);
      timer = setTimeout(reconnectIn, LINGER_MS, POLL_MS);
    };
    events.addEventListener("end", ({ data }) => {
      stop();
      listener.onFailure(JSON.parse(data) ?? undefined);
    });
    // The browser's own retry gives up for good on an error page, as a proxy sends in a restart.
    events.onerror = () => {
      listener.onFailure("The connection is lost. Trying again…");
      reconnectIn(RETRY_MS);
    };
  }
  void connect();
  return stop;
}

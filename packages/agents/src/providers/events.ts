import { createParser } from "eventsource-parser";
import { brokenStream } from "../fault.ts";

/** Milliseconds to wait for a finished reply's count of tokens, and for a closed one's body to end. */
const GRACE = { finished: 3000, closed: 250 };

/** One wire format's reading of a stream. */
export interface EventReader {
  /** Takes the data of one event, and its name if it has one. */
  take(data: string, name?: string): void;
  /** `thinking` may be hidden. Once `finished`, only a count can follow; once `closed`, nothing. */
  readonly phase: "waiting" | "thinking" | "writing" | "finished" | "closed";
}

/**
 * Reads server-sent events until the reply is whole, whether or not the server then closes the
 * body. While a model thinks, a keep-alive is all that may show that it is still at work.
 * `open` makes the request, and gives null if there is no stream to read.
 */
export async function readEvents(
  open: (signal: AbortSignal) => Promise<AsyncIterable<Uint8Array> | null>,
  reader: EventReader,
  signal: AbortSignal,
  onChunk: () => void,
): Promise<void> {
  const hangUp = new AbortController();
  signal.addEventListener("abort", () => hangUp.abort(signal.reason));
  const body = await open(hangUp.signal);
  if (!body) return;
  const chunks = body[Symbol.asyncIterator]();
  let timer: NodeJS.Timeout | undefined;
  const isWhole = () => reader.phase === "finished" || reader.phase === "closed";
  const parser = createParser({
    onEvent({ data, event }) {
      if (reader.phase === "closed" || data.trim() === "") return;
      reader.take(data.trim(), event);
      clearTimeout(timer);
      const grace: number | undefined = Reflect.get(GRACE, reader.phase);
      if (grace) timer = setTimeout(() => hangUp.abort(), grace).unref();
    },
  });
  const decoder = new TextDecoder();

  // Reading continues to the end in the background, which keeps the connection reusable.
  async function read(closed: () => void): Promise<void> {
    // A connection that breaks after the reply's end has lost nothing.
    const next = () => chunks.next().catch((error) => (isWhole() ? null : Promise.reject(error)));
    for (let chunk = await next(); chunk && !chunk.done; chunk = await next()) {
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      if (reader.phase === "thinking") onChunk();
      if (reader.phase === "closed") closed();
    }
    if (!isWhole()) throw brokenStream();
  }
  await new Promise<void>((resolve, reject) => {
    read(resolve)
      .then(resolve, (error) => {
        reject(error);
        hangUp.abort();
      })
      .finally(() => clearTimeout(timer));
  });
}

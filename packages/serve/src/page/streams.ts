import { LIMITS } from "@tiltyard/arena";
import { InputError } from "@tiltyard/engine";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";

/** Proxies drop a connection that stays silent. */
const HEARTBEAT_MS = 20_000;

/** What one stream follows. */
export interface Topic {
  /** Calls back when there may be news. Returns the function that stops it. */
  watch(changed: () => void): () => void;
  /** What is new since the last call, if anything. A page that reconnects sends `id` back. */
  next(): Promise<{ json?: string; id?: number; last?: boolean }>;
}

const CLOSED = "The host has stopped. This is the last that it sent.";

/** The open streams of server-sent events. */
export class Streams {
  /** For each stream, the function that has it look for news. */
  private readonly open = new Set<() => void>();
  private closing = false;

  /** An InputError from the topic ends the stream with its message. */
  answer(context: Context, subscribe: () => Topic): Response {
    if (this.open.size >= LIMITS.publicWaits) return context.text("Too many are watching.", 429);
    return streamSSE(context, async (stream) => {
      let [wake, stale] = [() => {}, true];
      const changed = () => {
        stale = true;
        wake();
      };
      const end = (message: string | null) =>
        stream.writeSSE({ event: "end", data: JSON.stringify(message) });
      // Each turn waits for its write, so a slow reader gets fewer updates and holds no queue.
      const follow = async (topic: Topic) => {
        while (!stream.aborted) {
          const { closing } = this;
          stale = false;
          const { json, id, last } = await topic.next();
          if (json) await stream.writeSSE({ data: json, id: id?.toString() });
          if (last || closing) return end(last ? null : CLOSED);
          if (stale) continue;
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        }
      };
      const heartbeat = setInterval(() => stream.write(":\n\n"), HEARTBEAT_MS);
      stream.onAbort(changed);
      let unwatch = () => {};
      try {
        const topic = subscribe();
        unwatch = topic.watch(changed);
        this.open.add(changed);
        await follow(topic);
      } catch (error) {
        // Another error's words may name the host's files.
        await end(error instanceof InputError ? error.message : "The host had an internal error.");
      } finally {
        clearInterval(heartbeat);
        unwatch();
        this.open.delete(changed);
      }
    });
  }

  /** Has each stream send what is left to send, and tell its page not to come back. */
  finish(): void {
    this.closing = true;
    for (const changed of this.open) changed();
  }
}

// Loaded on first use, so that a command starts without BullMQ.
import type { Workers } from "@tiltyard/tournament";
import type * as Worker from "./worker.ts";

/** Plays the matches of a queue server's runs until `signal` fires. */
export const runWorker: typeof Worker.runWorker = async (options) =>
  (await import("./worker.ts")).runWorker(options);

/** The workers of the queue server at a URL, for a run to be played on. None without a URL. */
export function queueWorkers(url: string | undefined): Workers | undefined {
  if (url === undefined) return;
  return async (notify) => {
    const { connect } = await import("./connection.ts");
    const { QueueExecutor } = await import("./queue-executor.ts");
    const connection = await connect(url, notify);
    return { executor: (run) => new QueueExecutor(connection, run), close: connection.close };
  };
}

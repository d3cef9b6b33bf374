// Loaded on first use, so that a command starts without BullMQ.
import type * as Worker from "./worker.ts";

/** Plays the matches of a queue server's runs until `signal` fires. */
export const runWorker: typeof Worker.runWorker = async (options) =>
  (await import("./worker.ts")).runWorker(options);

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Stopped } from "@tiltyard/tournament";
import { connect } from "./connection.ts";
import { Taker, type TakerOptions } from "./taker.ts";
import { Workshop, type WorkshopOptions } from "./workshop.ts";

/** Milliseconds for which a worker that is told to stop tries to hand its matches back. */
const PATIENCE = 5000;

const OUT_OF_MONEY: Stopped = {
  cause: "budget",
  message: "This worker's --budget cannot cover another call. Its matches are left to others.",
};

export interface WorkerOptions extends Omit<WorkshopOptions, "signal" | "notify">, TakerOptions {
  /** The URL of the queue server. */
  queue: string;
}

export interface WorkerReport {
  /** How many it finished. */
  matches: number;
  /** Why it stopped, if it was not told to. */
  stopped?: Stopped;
}

/** Plays matches until `signal` fires. Bad input, and a provider that is not ready, throw at once. */
export async function runWorker(options: WorkerOptions): Promise<WorkerReport> {
  const { signal, notify } = options;
  const stop = signal.aborted ? Promise.resolve() : once(signal, "abort");
  const workshop = new Workshop(options);
  await workshop.check();
  const connection = await connect(options.queue, notify);
  const taker = new Taker(workshop, connection, options);
  const patience = stop.then(() => sleep(PATIENCE, undefined, { ref: false }));
  try {
    notify?.(`Waiting for matches of ${[...workshop.names, "the built-in bots"].join(", ")}.`);
    await Promise.race([taker.run(), patience]);
    return { matches: taker.finished, stopped: workshop.outOfMoney ? OUT_OF_MONEY : undefined };
  } finally {
    await Promise.race([taker.close(), patience]);
    connection.close();
    await workshop.close();
  }
}

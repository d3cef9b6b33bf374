import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Stopped } from "@tiltyard/tournament";
import { connect } from "./connection.ts";
import { type ConsumerOptions, JobConsumer } from "./job-consumer.ts";
import { MatchRunner, type RunnerOptions } from "./match-runner.ts";

/** Milliseconds for which a worker that is told to stop tries to hand its matches back. */
const SHUTDOWN_TIMEOUT = 5000;

const OUT_OF_MONEY: Stopped = {
  cause: "budget",
  message: "This worker's --budget cannot cover another call. Its matches are left to others.",
};

export interface WorkerOptions extends Omit<RunnerOptions, "signal" | "notify">, ConsumerOptions {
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
  const runner = new MatchRunner(options);
  await runner.check();
  const connection = await connect(options.queue, notify);
  const consumer = new JobConsumer(runner, connection, options);
  const timeout = stop.then(() => sleep(SHUTDOWN_TIMEOUT, undefined, { ref: false }));
  try {
    notify?.(
      `Waiting for matches of ${[...runner.names, "the built-in bots"].join(", ")}.`,
      "info",
    );
    await Promise.race([consumer.run(), timeout]);
    return { matches: consumer.finished, stopped: runner.outOfMoney ? OUT_OF_MONEY : undefined };
  } finally {
    await Promise.race([consumer.close(), timeout]);
    connection.close();
    await runner.close();
  }
}

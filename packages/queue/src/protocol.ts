// What a coordinator and its workers keep on the queue server, beside BullMQ's own keys.
import { z } from "zod";

/** It carries the protocol's version, so that incompatible versions never share a key. */
export const PREFIX = "tiltyard1";

export const KEYS = {
  /** A set of the runs that may have a coordinator. */
  runs: `${PREFIX}:runs`,
  /** A hash that expires with its coordinator: its `epoch`, and what each of its queues needs. */
  run: (run: string) => `${PREFIX}:run:${run}`,
  /** Seconds for each turn, as the run's coordinator now has them. It expires with `run`. */
  clock: (run: string) => `${PREFIX}:clock:${run}`,
  /**
   * A hash: the `epoch` that posted it, the `attempt` number, its `holder`, how it
   * `ended`, and each request for money, `ask:N`, with its answer, `grant:N`.
   */
  match: (match: string) => `${PREFIX}:match:${match}`,
  /** The text of the match's log. */
  log: (match: string) => `${PREFIX}:log:${match}`,
};

/** A message only says that a key has changed. The keys are polled as well, since messages get lost. */
export const CHANNELS = {
  /** Names a queue that has jobs. */
  work: `${PREFIX}:work`,
  /** These name a match that has changed. */
  run: KEYS.run,
  worker: (worker: string) => `${PREFIX}:worker:${worker}`,
};

/** What a worker must have to take a queue's jobs. Every worker has the built-in bots. */
export const needsSchema = z.object({
  game: z.string(),
  version: z.int(),
  /** What the run calls each agent, by its `agentKey`. */
  agents: z.record(z.string(), z.string()),
});

export type Needs = z.infer<typeof needsSchema>;

/** Null when the match has its result. */
export const endedSchema = z
  .object({ cause: z.enum(["interrupted", "budget", "provider", "host"]), message: z.string() })
  .nullable();

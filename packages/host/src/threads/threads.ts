import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { AnyGame } from "@tiltyard/engine";
import { gameSource, threadCanLoad } from "../specs/games.ts";
import { perform, type TASKS, type TaskMessage, type TaskName, type TaskReply } from "./tasks.ts";

/** A task that runs longer is taken to be stuck, and its thread is ended. */
const LONGEST_TASK = 120_000;
const LONGEST_IDLE = 30_000;

interface Job {
  message: TaskMessage;
  lane: string;
  signal?: AbortSignal;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  job?: Job;
  /** Ends the thread when it has been stuck, or idle, for too long. */
  timer?: NodeJS.Timeout;
}

interface Conditions {
  game?: AnyGame;
  /** Tells apart tasks of one name and game that differ in cost, such as two bots. */
  lane?: string;
  signal?: AbortSignal;
}

/**
 * Runs slow work off the thread that serves matches. Work of one kind waits in one lane, and a lane
 * with nothing running gets a thread even when all the cores are taken: so a slow bot delays only
 * its own matches.
 */
export class Threads {
  private readonly threads = new Set<Thread>();
  private readonly lanes = new Map<string, Job[]>();

  /** When not `enabled`, tasks run on the calling thread. */
  constructor(readonly enabled: boolean) {}

  async run<Name extends TaskName>(
    name: Name,
    input: Parameters<(typeof TASKS)[Name]>[0],
    { game, lane: kind, signal }: Conditions = {},
  ): Promise<ReturnType<(typeof TASKS)[Name]>> {
    const source = game && gameSource(game);
    const portable = !game || threadCanLoad(game);
    const value =
      this.enabled && portable
        ? await this.post({ name, input, source }, `${name} ${source} ${kind}`, signal)
        : perform(name, input, game);
    return value as ReturnType<(typeof TASKS)[Name]>;
  }

  async close(): Promise<void> {
    const waiting = [...this.lanes.values()].flat();
    this.lanes.clear();
    const error = new Error("The arena is closing.");
    for (const job of waiting) job.reject(error);
    await Promise.all([...this.threads].map((thread) => this.end(thread, error)));
  }

  private post(message: TaskMessage, lane: string, signal?: AbortSignal): Promise<unknown> {
    let abort = () => {};
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      // Work in hand is left to finish: a new thread costs more than most moves do.
      abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      const jobs = this.lanes.get(lane) ?? [];
      jobs.push({ message, lane, signal, resolve, reject });
      this.lanes.set(lane, jobs);
      this.dispatch();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  private running(lane: string): number {
    return [...this.threads].filter(({ job }) => job?.lane === lane).length;
  }

  private dispatch(): void {
    const byNeed = [...this.lanes].sort(
      ([one], [other]) => this.running(one) - this.running(other),
    );
    for (const [lane, jobs] of byNeed) {
      for (let job = jobs[0]; job; job = jobs[0]) {
        if (!job.signal?.aborted) {
          const thread = this.threadFor(lane);
          if (!thread) break;
          this.give(thread, job);
        }
        jobs.shift();
      }
      if (jobs.length === 0) this.lanes.delete(lane);
    }
  }

  private threadFor(lane: string): Thread | undefined {
    const running = this.running(lane);
    if (running >= availableParallelism()) return;
    const idle = [...this.threads].find(({ job }) => !job);
    const needed = running === 0 || this.threads.size < availableParallelism();
    return idle ?? (needed ? this.start() : undefined);
  }

  private start(): Thread {
    const worker = new Worker(new URL("./arena.worker.js", import.meta.url));
    const thread: Thread = { worker };
    worker.on("error", (error) => void this.end(thread, error));
    worker.on("exit", () => void this.end(thread, new Error("A thread ended in mid-task.")));
    worker.on("message", (reply: TaskReply) => {
      if ("error" in reply) thread.job?.reject(new Error(reply.error));
      else thread.job?.resolve(reply.value);
      this.give(thread, undefined);
      this.dispatch();
    });
    this.threads.add(thread);
    return thread;
  }

  private give(thread: Thread, job: Job | undefined): void {
    thread.job = job;
    clearTimeout(thread.timer);
    thread.timer = setTimeout(
      () => this.end(thread, new Error(`It thought for over ${LONGEST_TASK / 1000} seconds.`)),
      job ? LONGEST_TASK : LONGEST_IDLE,
    ).unref();
    if (job) thread.worker.postMessage(job.message);
  }

  private async end(thread: Thread, error: unknown): Promise<void> {
    if (!this.threads.delete(thread)) return;
    clearTimeout(thread.timer);
    thread.job?.reject(error);
    this.dispatch();
    await thread.worker.terminate();
  }
}

import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import type { WorkerOptions } from "node:worker_threads";
import type { AnyGame } from "@tiltyard/engine";
import pLimit, { type LimitFunction } from "p-limit";
import type { Pool } from "workerpool";
import { gameSource, threadCanLoad } from "../specs/games.ts";
import { untilAborted } from "./until-aborted.ts";

/** Loaded with the first thread, so that a command that needs none starts without it. */
let library: typeof import("workerpool") | undefined;

const IDLE_MILLISECONDS = 30_000;
/** A thread that crashed while idle never confirms that it has ended. */
const CLOSE_MILLISECONDS = 1000;

/** Functions whose inputs and outputs are plain data. */
export type Tasks = Record<string, (input: never, game: AnyGame) => unknown>;

interface PoolOptions<Known> extends Pick<WorkerOptions, "workerData" | "resourceLimits"> {
  /** A script that calls `serveTasks`. */
  script: URL;
  /** How many threads share the work. By default one for each core. */
  size?: number;
  /** The same tasks, to run on the calling thread if `size` is 0 or no thread can load the game. */
  inline?: Known;
  /** A task that takes more seconds than this fails, and its thread is ended. By default 120. */
  timeout?: number | null;
}

interface TaskOptions {
  game?: AnyGame;
  /** Separates tasks of one name and game that differ in cost, such as two bots. */
  group?: string;
  signal?: AbortSignal;
}

/**
 * Runs slow work on threads, which start as they are needed. The groups of tasks that have work
 * share the threads equally, and each gets at least one, so a slow bot delays only its own matches.
 */
export class ThreadPool<Known extends Tasks> {
  readonly size: number;
  private readonly groups = new Map<string, { limit: LimitFunction; tasks: number }>();
  private pool?: Pool;
  private idle?: NodeJS.Timeout;
  private closed = false;

  constructor(private readonly options: PoolOptions<Known>) {
    this.size = options.size ?? availableParallelism();
  }

  async run<Name extends keyof Known & string>(
    name: Name,
    input: Parameters<Known[Name]>[0],
    { game, group, signal }: TaskOptions = {},
  ): Promise<ReturnType<Known[Name]>> {
    type Output = ReturnType<Known[Name]>;
    const inline = this.options.inline?.[name];
    if (inline && (this.size === 0 || (game && !threadCanLoad(game)))) {
      return inline(input, game as AnyGame) as Output;
    }
    const source = game && gameSource(game);
    const task = () => this.execute(name, [input, source], signal);
    // A task that has begun is left to finish, since a new thread costs more than most moves do.
    return untilAborted(signal, () =>
      this.enqueue(`${name} ${source} ${group}`, task),
    ) as Promise<Output>;
  }

  /** Ends the threads. Every task that has not finished fails. */
  close(): Promise<void> {
    this.closed = true;
    return this.endThreads();
  }

  private enqueue(key: string, task: () => Promise<unknown>): Promise<unknown> {
    const group = this.groups.get(key) ?? { limit: pLimit(1), tasks: 0 };
    if (group.tasks++ === 0) {
      this.groups.set(key, group);
      this.rebalance();
    }
    return group.limit(task).finally(() => {
      if (--group.tasks > 0) return;
      this.groups.delete(key);
      this.rebalance();
    });
  }

  private rebalance(): void {
    const share = Math.ceil(this.size / this.groups.size);
    for (const { limit } of this.groups.values()) limit.concurrency = share;
    clearTimeout(this.idle);
    if (this.groups.size > 0) return;
    this.idle = setTimeout(() => this.endThreads(), IDLE_MILLISECONDS).unref();
  }

  private async execute(name: string, params: unknown[], signal?: AbortSignal): Promise<unknown> {
    const { script, workerData, resourceLimits, timeout = 120 } = this.options;
    library ??= (await import("workerpool")).default;
    signal?.throwIfAborted();
    if (this.closed) throw new Error("The thread pool is closed.");
    this.pool ??= library.pool(fileURLToPath(script), {
      workerType: "thread",
      // The groups' limits decide how many threads are needed.
      maxWorkers: Number.MAX_SAFE_INTEGER,
      // A thread has nothing to clean up, and a stuck one would not answer.
      workerTerminateTimeout: 1,
      workerThreadOpts: { workerData, resourceLimits },
    });
    const task = this.pool.exec(name, params);
    try {
      return await (timeout === null ? task : task.timeout(timeout * 1000));
    } catch (error) {
      if (this.closed) throw new Error("The thread pool is closed.");
      if (error instanceof library.Promise.TimeoutError) {
        throw new Error(`It ran for over ${timeout} seconds.`);
      }
      if (!(error instanceof library.TerminateError)) throw error;
      throw error.cause ?? new Error("A thread exited during a task.");
    }
  }

  private async endThreads(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await pool?.terminate(true, CLOSE_MILLISECONDS).catch(() => {});
  }
}

import { messageOf, oneLine } from "@tiltyard/engine";
import type { HostOptions } from "@tiltyard/host";
import { randomSecret } from "@tiltyard/store";
import { type Job, Worker } from "bullmq";
import type { Connection } from "./connection.ts";
import type { MatchRunner } from "./match-runner.ts";
import { MatchStore } from "./match-store.ts";
import { CHANNELS, KEYS, type Needs, needsSchema, PREFIX } from "./protocol.ts";

const DEFAULT_CONCURRENCY = 8;
const DEFAULT_LEASE = 30;
/** Milliseconds between polls of the server, in case a message was lost. */
const POLL_INTERVAL = 1000;

export interface ConsumerOptions extends Pick<HostOptions, "notify"> {
  signal: AbortSignal;
  /** Matches in play at once. */
  concurrency?: number;
  /** Seconds without a heartbeat after which its matches may be given to other workers. */
  lease?: number;
}

interface Source {
  worker: Worker;
  store: MatchStore;
}

/**
 * Takes jobs from every queue that it can serve, in turn. It fetches them itself, since BullMQ limits
 * each queue on its own and this limit is over all of them.
 */
export class JobConsumer {
  finished = 0;
  private readonly sources = new Map<string, Source>();
  /** The queues that may have a job, the next to ask first. */
  private readonly ready = new Set<string>();
  /** Queues that need what this worker lacks. */
  private readonly skipped = new Set<string>();
  /** What it has told its operator that it lacks. */
  private readonly reported = new Set<string>();
  private readonly running = new Map<Job, { source: Source; done: Promise<void> }>();
  private readonly lease: number;
  private timer?: NodeJS.Timeout;
  private renewed = 0;
  private discoveryDue = true;
  private wake = () => {};

  constructor(
    private readonly runner: MatchRunner,
    private readonly connection: Connection,
    private readonly options: ConsumerOptions,
  ) {
    this.lease = Math.ceil((options.lease ?? DEFAULT_LEASE) * 1000);
  }

  /** Takes jobs until it is told to stop or has no money left, and finishes those that it holds. */
  async run(): Promise<void> {
    const { commands, subscriber } = this.connection;
    const { signal, concurrency = DEFAULT_CONCURRENCY } = this.options;
    subscriber.on("message", (channel, name) => this.onMessage(channel, name));
    commands.on("ready", () => {
      for (const lease of this.runner.leases) lease.dropIfWaiting();
    });
    await subscriber.subscribe(CHANNELS.work, CHANNELS.worker(this.runner.id));
    this.timer = setInterval(() => this.heartbeat(), Math.min(POLL_INTERVAL, this.lease / 4));
    signal.addEventListener("abort", () => this.wake());
    while (!signal.aborted && !this.runner.outOfMoney) {
      const [name] = this.ready;
      if (this.discoveryDue) await this.discover().catch((error) => this.warn(error));
      else if (name !== undefined && this.running.size < concurrency) await this.take(name);
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
    await Promise.all([...this.running.values()].map(({ done }) => done));
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.sources.values()].map(({ worker }) => worker.close(true)));
  }

  private onMessage(channel: string, name: string): void {
    if (channel !== CHANNELS.work) {
      for (const lease of this.runner.leases) {
        if (lease.match === name) lease.check().catch((error) => this.warn(error));
      }
    } else if (!this.skipped.has(name)) {
      if (this.sources.has(name)) this.ready.add(name);
      else this.discoveryDue = true;
      this.wake();
    }
  }

  private heartbeat(): void {
    if (this.connection.commands.status !== "ready") return;
    for (const lease of this.runner.leases) {
      Promise.all([lease.check(), lease.remind()]).catch((error) => this.warn(error));
    }
    if (Date.now() - this.renewed > this.lease / 5) {
      this.renewed = Date.now();
      // A lock that has expired costs nothing until another worker takes the match.
      for (const job of this.running.keys())
        job.extendLock(job.token ?? "", this.lease).catch(() => {});
    }
    this.discoveryDue = true;
    this.wake();
  }

  /** Finds the queues of every run that has a coordinator, and closes the rest. */
  private async discover(): Promise<void> {
    this.discoveryDue = false;
    const { commands } = this.connection;
    const open = new Set<string>();
    this.skipped.clear();
    for (const run of await commands.smembers(KEYS.runs)) {
      const { epoch, ...queues } = await commands.hgetall(KEYS.run(run));
      if (epoch === undefined) await commands.srem(KEYS.runs, run);
      for (const [name, text] of Object.entries(queues)) {
        const { data: needs } = needsSchema.safeParse(JSON.parse(text));
        const able = needs !== undefined && this.canServe(needs);
        (able ? open : this.skipped).add(name);
        if (able && !this.sources.has(name)) await this.join(name, run);
      }
    }
    const busy = new Set([...this.running.values()].map(({ source }) => source));
    for (const [name, source] of this.sources) {
      if (open.has(name)) this.ready.add(name);
      if (open.has(name) || busy.has(source)) continue;
      this.sources.delete(name);
      await source.worker.close(true);
    }
  }

  private canServe(needs: Needs): boolean {
    const lacking = this.runner.lacks(needs);
    for (const what of lacking.filter((what) => !this.reported.has(what))) {
      this.reported.add(what);
      this.options.notify?.(`Skipping the matches that need ${what}.`, "warn");
    }
    return lacking.length === 0;
  }

  private async join(name: string, run: string): Promise<void> {
    const { commands } = this.connection;
    const worker = new Worker(name, null, {
      connection: commands,
      prefix: PREFIX,
      lockDuration: this.lease,
      stalledInterval: Math.ceil(this.lease / 2),
      // A match loses nothing by changing workers, however often.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    // The connection reports its own errors.
    worker.on("error", () => {});
    this.sources.set(name, { worker, store: new MatchStore(commands, run) });
    await worker.startStalledCheckTimer();
  }

  private async take(name: string): Promise<void> {
    this.ready.delete(name);
    const source = this.sources.get(name);
    const job = await source?.worker
      .getNextJob(randomSecret(), { block: false })
      .catch((error) => this.warn(error));
    if (!source || !job) return;
    this.ready.add(name);
    this.running.set(job, { source, done: this.play(job, source) });
  }

  private async play(job: Job, { store }: Source): Promise<void> {
    try {
      if (await this.runner.attempt(store, job.id ?? "")) this.finished++;
    } catch (error) {
      this.warn(error, `Gave up ${oneLine(job.id ?? "", 40)}: `);
    }
    // If the match has no result, its coordinator adds the job again.
    await job.moveToCompleted(null, job.token ?? "", false).catch(() => {});
    this.running.delete(job);
    this.wake();
  }

  private warn(error: unknown, preface = ""): void {
    if (!this.options.signal.aborted) this.options.notify?.(preface + messageOf(error), "warn");
  }
}

import { messageOf, oneLine } from "@tiltyard/engine";
import { randomSecret } from "@tiltyard/store";
import { type Job, Worker } from "bullmq";
import type { Connection } from "./connection.ts";
import { MatchStore } from "./match-store.ts";
import { CHANNELS, KEYS, type Needs, needsSchema, PREFIX } from "./protocol.ts";
import type { Workshop } from "./workshop.ts";

const USUAL_CONCURRENCY = 8;
const USUAL_LEASE = 30;
/** Milliseconds between looks at the server when no news comes. */
const BEAT = 1000;

export interface TakerOptions {
  signal: AbortSignal;
  notify?(message: string): void;
  /** Matches in play at once. */
  concurrency?: number;
  /** Seconds of silence after which its matches may be given to other workers. */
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
export class Taker {
  finished = 0;
  private readonly sources = new Map<string, Source>();
  /** The queues that may have a job, the next to ask first. */
  private readonly promising = new Set<string>();
  /** Queues that need what this worker lacks. */
  private readonly passedOver = new Set<string>();
  /** What it has told its operator that it lacks. */
  private readonly mentioned = new Set<string>();
  private readonly running = new Map<Job, { source: Source; done: Promise<void> }>();
  private readonly lease: number;
  private timer?: NodeJS.Timeout;
  private renewed = 0;
  private surveyDue = true;
  private wake = () => {};

  constructor(
    private readonly workshop: Workshop,
    private readonly connection: Connection,
    private readonly options: TakerOptions,
  ) {
    this.lease = Math.ceil((options.lease ?? USUAL_LEASE) * 1000);
  }

  /** Takes jobs until it is told to stop or has no money left, and sees out those that it holds. */
  async run(): Promise<void> {
    const { commands, news } = this.connection;
    const { signal, concurrency = USUAL_CONCURRENCY } = this.options;
    news.on("message", (channel, name) => this.hear(channel, name));
    commands.on("ready", () => {
      for (const claim of this.workshop.claims) claim.doubtAsks();
    });
    await news.subscribe(CHANNELS.work, CHANNELS.worker(this.workshop.id));
    this.timer = setInterval(() => this.beat(), Math.min(BEAT, this.lease / 4));
    signal.addEventListener("abort", () => this.wake());
    while (!signal.aborted && !this.workshop.outOfMoney) {
      const [name] = this.promising;
      if (this.surveyDue) await this.survey().catch((error) => this.complain(error));
      else if (name !== undefined && this.running.size < concurrency) await this.take(name);
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
    await Promise.all([...this.running.values()].map(({ done }) => done));
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.sources.values()].map(({ worker }) => worker.close(true)));
  }

  private hear(channel: string, name: string): void {
    if (channel !== CHANNELS.work) {
      for (const claim of this.workshop.claims) {
        if (claim.match === name) claim.check().catch((error) => this.complain(error));
      }
    } else if (!this.passedOver.has(name)) {
      if (this.sources.has(name)) this.promising.add(name);
      else this.surveyDue = true;
      this.wake();
    }
  }

  private beat(): void {
    if (this.connection.commands.status !== "ready") return;
    for (const claim of this.workshop.claims) {
      Promise.all([claim.check(), claim.remind()]).catch((error) => this.complain(error));
    }
    if (Date.now() - this.renewed > this.lease / 5) {
      this.renewed = Date.now();
      // A lock that has lapsed costs nothing until another worker claims the match.
      for (const job of this.running.keys())
        job.extendLock(job.token ?? "", this.lease).catch(() => {});
    }
    this.surveyDue = true;
    this.wake();
  }

  /** Finds the queues of every run that has a coordinator, and lets go of the rest. */
  private async survey(): Promise<void> {
    this.surveyDue = false;
    const { commands } = this.connection;
    const open = new Set<string>();
    this.passedOver.clear();
    for (const run of await commands.smembers(KEYS.runs)) {
      const { epoch, ...queues } = await commands.hgetall(KEYS.run(run));
      if (epoch === undefined) await commands.srem(KEYS.runs, run);
      for (const [name, text] of Object.entries(queues)) {
        const { data: needs } = needsSchema.safeParse(JSON.parse(text));
        const able = needs !== undefined && this.canServe(needs);
        (able ? open : this.passedOver).add(name);
        if (able && !this.sources.has(name)) await this.join(name, run);
      }
    }
    const busy = new Set([...this.running.values()].map(({ source }) => source));
    for (const [name, source] of this.sources) {
      if (open.has(name)) this.promising.add(name);
      if (open.has(name) || busy.has(source)) continue;
      this.sources.delete(name);
      await source.worker.close(true);
    }
  }

  private canServe(needs: Needs): boolean {
    const lacking = this.workshop.lacks(needs);
    for (const what of lacking.filter((what) => !this.mentioned.has(what))) {
      this.mentioned.add(what);
      this.options.notify?.(`Passing over the matches that need ${what}.`);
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
      // A match loses nothing by changing hands, however often.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    // The connection reports its own troubles.
    worker.on("error", () => {});
    this.sources.set(name, { worker, store: new MatchStore(commands, run) });
    await worker.startStalledCheckTimer();
  }

  private async take(name: string): Promise<void> {
    this.promising.delete(name);
    const source = this.sources.get(name);
    const job = await source?.worker
      .getNextJob(randomSecret(), { block: false })
      .catch((error) => this.complain(error));
    if (!source || !job) return;
    this.promising.add(name);
    this.running.set(job, { source, done: this.play(job, source) });
  }

  private async play(job: Job, { store }: Source): Promise<void> {
    try {
      if (await this.workshop.attempt(store, job.id ?? "")) this.finished++;
    } catch (error) {
      this.complain(error, `Gave up ${oneLine(job.id ?? "", 40)}: `);
    }
    // The job is only a call to play. If the match has no result, its coordinator calls again.
    await job.moveToCompleted(null, job.token ?? "", false).catch(() => {});
    this.running.delete(job);
    this.wake();
  }

  private complain(error: unknown, preface = ""): void {
    if (!this.options.signal.aborted) this.options.notify?.(preface + messageOf(error));
  }
}

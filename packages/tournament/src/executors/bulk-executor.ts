import { setImmediate as nextTurn } from "node:timers/promises";
import { at, botName } from "@tiltyard/engine";
import { gameSource, ThreadPool, threadCanLoad } from "@tiltyard/host";
import type { RunWriter } from "@tiltyard/store";
import type { ScheduledMatch } from "../round.ts";
import { type Batch, type Fault, playBatch } from "./bulk.ts";
import type { BulkTasks, ThreadSetup } from "./bulk.worker.ts";
import { type Outcome, type Stopped, stoppedBy } from "./executor.ts";
import type { Lineup } from "./lineup.ts";

/** Larger ones keep more matches waiting, which the garbage collector then has to copy. */
const MAX_BATCH = { alone: 48, threaded: 144 };
/** What this thread plays at a time beside the others. A thread that finishes waits for its end. */
const SMALL_BATCH = 24;
/** About what a thread takes to start and warm up. A run that is over by then starts none. */
const ALONE_MILLISECONDS = 250;

interface Pending {
  match: ScheduledMatch;
  settle(outcome: Outcome): void;
}

/** The fast path: plays matches between bots in batches, straight through the referee. */
export class BulkExecutor {
  private readonly pool: ThreadPool<BulkTasks>;
  private readonly botsOnly: boolean;
  private readonly waiting: Pending[] = [];
  private readonly sent = new Set<Pending[]>();
  /** Follows how many matches fit in a batch's time. */
  private batchSize = 1;
  private busyThreads = 0;
  private scheduled?: NodeJS.Immediate;
  private stopped?: Stopped;
  /** Until when this thread plays alone. It is set by the first match. */
  private aloneUntil?: number;

  constructor(
    private readonly lineup: Lineup,
    private readonly writer: RunWriter,
    jobs: number,
  ) {
    const { games, agents, clock } = lineup;
    const workerData: ThreadSetup = {
      games: games.map(({ game, ...entry }) => ({ ...entry, source: gameSource(game) })),
      agents,
      clock,
    };
    this.pool = new ThreadPool({
      script: new URL("./bulk.worker.js", import.meta.url),
      size: jobs > 1 && games.every(({ game }) => threadCanLoad(game)) ? jobs : 0,
      timeout: null,
      workerData,
      // A match's garbage dies young, so a small nursery is as quick and saves much for each thread.
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    });
    this.botsOnly = agents.every((agent) => botName(agent) !== null);
  }

  /** How many matches keep every thread busy, with its next batch ready. */
  get capacity(): number {
    return Math.max(3, 2 * this.pool.size) * this.batchSize;
  }

  play(match: ScheduledMatch): Promise<Outcome> {
    return new Promise((settle) => {
      if (this.stopped) return settle({ stopped: this.stopped });
      // The game may have been fixed since, so a match that it stopped starts over.
      this.writer.discardUnfinished(match.id);
      this.waiting.push({ match, settle });
      this.dispatchSoon();
    });
  }

  /** Gives up the matches that are not recorded yet. Playing them again costs nothing. */
  stop(stopped: Stopped): Promise<void> {
    this.stopped ??= stopped;
    for (const batch of [this.waiting, ...this.sent]) {
      for (const { settle } of batch.splice(0)) settle({ stopped });
    }
    return this.pool.close();
  }

  private dispatchSoon(): void {
    this.scheduled ??= setImmediate(() => {
      this.scheduled = undefined;
      this.aloneUntil ??= performance.now() + ALONE_MILLISECONDS;
      if (this.pool.size === 0) return this.playHere(this.batchSize);
      if (this.botsOnly && performance.now() < this.aloneUntil) {
        return this.playHere(this.batchSize, this.aloneUntil);
      }
      this.fillThreads();
      if (this.playsToo) this.playHere(SMALL_BATCH);
    });
  }

  /**
   * Passing quick matches to a thread costs a tenth of playing them, so this thread takes the place
   * of one. Slow matches would delay all else that it has to do.
   */
  private get playsToo(): boolean {
    return this.botsOnly && this.batchSize >= SMALL_BATCH;
  }

  private fillThreads(): void {
    const threads = this.pool.size - (this.playsToo ? 1 : 0);
    while (this.waiting.length > 0 && this.busyThreads < threads) {
      const size = Math.min(this.batchSize, Math.ceil(this.waiting.length / this.pool.size));
      void this.playOnThread(this.waiting.splice(0, size));
    }
  }

  private playHere(most: number, limit?: number): void {
    const batch = this.waiting.slice(0, most);
    if (batch.length === 0) return;
    try {
      const matches = batch.map(({ match }) => match);
      const left = this.record(batch, playBatch(this.lineup, matches, limit));
      this.waiting.splice(0, batch.length - left.length);
    } catch (error) {
      void this.stop(stoppedBy(error));
    }
  }

  private async playOnThread(batch: Pending[]): Promise<void> {
    this.sent.add(batch);
    this.busyThreads++;
    try {
      const played = await this.pool.run("batch", JSON.stringify(batch.map(({ match }) => match)));
      if (this.stopped) return;
      this.busyThreads--;
      // The thread gets its next batch first, and plays it while this one is recorded.
      this.fillThreads();
      await nextTurn();
      if (this.stopped) return;
      const bundle = { ...played, summaries: JSON.parse(played.summaries) };
      this.waiting.unshift(...this.record(batch, bundle));
      this.sent.delete(batch);
    } catch (error) {
      void this.stop(stoppedBy(error));
    }
  }

  /** Stores the log of a match that was stopped, and gives the error that ends the run. */
  private keep({ id }: ScheduledMatch, { message, lines }: Fault): Error {
    // A fault in the set-up comes before a log's first line, and one of the judge after its last.
    if (lines.length === 0 || lines.at(-1)?.type === "result") {
      return new Error(`${message} That was in match ${id}.`);
    }
    this.writer.addUnfinished([...lines, { type: "stopped", cause: "host", message }]);
    return new Error(`${message} The moves up to it are in ${this.writer.livePath(id)}.`);
  }

  /** Records a batch, and returns the matches that there was no time for. */
  private record(batch: Pending[], bundle: Batch): Pending[] {
    const entries = this.writer.addBundle(bundle);
    for (const [index, entry] of entries.entries()) at(batch, index).settle(entry);
    if (bundle.fault) throw this.keep(at(batch, entries.length).match, bundle.fault);
    if (entries.length < batch.length) {
      // A batch may have been cut short by chance, so the size falls by no more than half.
      this.batchSize = Math.max(entries.length, Math.ceil(this.batchSize / 2));
    } else if (batch.length === this.batchSize) {
      const largest = this.pool.size > 0 ? MAX_BATCH.threaded : MAX_BATCH.alone;
      this.batchSize = Math.min(2 * batch.length, largest);
    }
    this.dispatchSoon();
    return batch.slice(entries.length);
  }
}

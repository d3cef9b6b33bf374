import { Worker } from "node:worker_threads";
import { at, botName } from "@tiltyard/engine";
import type { Agent, GameEntry } from "@tiltyard/host";
import { gameSource, threadCanLoad } from "@tiltyard/host";
import type { Bundle, RunWriter } from "@tiltyard/store";
import type { ScheduledMatch } from "../round.ts";
import { playBatch } from "./bulk.ts";
import { type Outcome, type Stopped, stoppedBy } from "./executor.ts";
import type { Lineup } from "./lineup.ts";

/** Larger ones keep more matches waiting, which the garbage collector then has to copy. */
const LARGEST_BATCH = 48;
/** Matches are quick if they take less than this on average. */
const QUICK_MILLISECONDS = 2;
/** About what a thread takes to start and warm up. A run that is over by then starts none. */
const ALONE_MILLISECONDS = 250;
/** A match's garbage dies young, so a small nursery is as quick and saves much for each thread. */
const resourceLimits = { maxYoungGenerationSizeMb: 24 };

export interface ThreadSetup {
  games: (Omit<GameEntry, "game"> & { source: string })[];
  agents: readonly Agent[];
  clock: number;
}

interface Waiting {
  match: ScheduledMatch;
  settle(outcome: Outcome): void;
}

/** A thread, and the batches that it has been sent, oldest first. */
interface Hand {
  thread: Worker;
  batches: Waiting[][];
}

/** Plays the matches between bots, in batches, on threads that are started as work appears. */
export class BotPool {
  private readonly hands: Hand[] = [];
  private readonly waiting: Waiting[] = [];
  private readonly threads: number;
  /** Follows how many matches a hand gets through in a batch's time. */
  private batchSize = 1;
  private dealing?: NodeJS.Immediate;
  private stopped?: Stopped;
  private readonly botsOnly: boolean;
  /** Until when this thread plays alone. It is set by the first match. */
  private aloneUntil?: number;
  /** What this thread has played itself. */
  private readonly here = { matches: 0, milliseconds: 0 };

  constructor(
    private readonly lineup: Lineup,
    private readonly writer: RunWriter,
    jobs: number,
  ) {
    const portable = lineup.games.every(({ game }) => threadCanLoad(game));
    this.threads = portable && jobs > 1 ? jobs : 0;
    this.botsOnly = lineup.agents.every((agent) => botName(agent) !== null);
  }

  /** How many matches keep every hand busy, with the next batch ready. */
  get capacity(): number {
    return 3 * Math.max(1, this.threads) * this.batchSize;
  }

  play(match: ScheduledMatch): Promise<Outcome> {
    return new Promise((settle) => {
      if (this.stopped) return settle({ stopped: this.stopped });
      this.waiting.push({ match, settle });
      this.dealSoon();
    });
  }

  /** Gives up the matches that are not recorded yet. Playing them again costs nothing. */
  stop(stopped: Stopped): void {
    this.stopped ??= stopped;
    const sent = this.hands.flatMap((hand) => hand.batches.splice(0));
    const batches = [this.waiting, ...sent];
    for (const { settle } of batches.flatMap((batch) => batch.splice(0))) settle({ stopped });
    for (const { thread } of this.hands) thread.terminate();
  }

  private dealSoon(): void {
    this.dealing ??= setImmediate(() => {
      this.dealing = undefined;
      this.aloneUntil ??= performance.now() + ALONE_MILLISECONDS;
      if (this.threads === 0) this.playHere(this.batchSize);
      else if (this.botsOnly && performance.now() < this.aloneUntil) {
        this.playHere(this.batchSize, this.aloneUntil);
      } else this.deal();
    });
  }

  /**
   * Passing quick matches to a thread costs a tenth of playing them, so this thread takes the place
   * of the last one if they prove quick. Slow ones would hold up all else that it has to do.
   */
  private deal(): void {
    const quick = this.here.milliseconds < this.here.matches * QUICK_MILLISECONDS;
    // A schedule may go on from quick matches to slow ones, of which a batch holds only one.
    const helps = quick && this.batchSize > 1;
    while (this.waiting.length > 0) {
      const hand = this.freeHand(helps ? this.threads - 1 : this.threads);
      if (!hand) break;
      const share = Math.ceil(this.waiting.length / this.threads);
      const batch = this.waiting.splice(0, Math.min(this.batchSize, share));
      hand.batches.push(batch);
      hand.thread.postMessage(JSON.stringify(batch.map(({ match }) => match)));
    }
    // It takes less than the threads, to be back before they run dry.
    if (helps) this.playHere(this.batchSize >> 1);
  }

  private freeHand(most: number): Hand | undefined {
    const idle = this.hands.find(({ batches }) => batches.length === 0);
    if (idle) return idle;
    if (this.hands.length < most) return this.startThread();
    // A second batch spares a thread the wait between two. A slow match is kept for whoever is free.
    return this.hands.find(({ batches }) => this.batchSize > 2 && batches.length === 1);
  }

  private playHere(most: number, limit?: number): void {
    const batch = this.waiting.splice(0, most);
    const matches = batch.map(({ match }) => match);
    if (batch.length === 0) return;
    this.record(batch, () => {
      const start = performance.now();
      const bundle = playBatch(this.lineup, matches, limit);
      this.here.matches += bundle.sizes.length;
      this.here.milliseconds += performance.now() - start;
      return bundle;
    });
  }

  private startThread(): Hand {
    const { games, agents, clock } = this.lineup;
    const workerData: ThreadSetup = {
      games: games.map(({ game, ...entry }) => ({ ...entry, source: gameSource(game) })),
      agents,
      clock,
    };
    const thread = new Worker(new URL("./bulk.worker.js", import.meta.url), {
      workerData,
      resourceLimits,
    });
    const hand: Hand = { thread, batches: [] };
    thread.on("message", (sent) => {
      const batch = hand.batches.shift();
      if (batch) this.record(batch, () => ({ ...sent, summaries: JSON.parse(sent.summaries) }));
    });
    thread.on("error", (error) => this.stop(stoppedBy(error)));
    this.hands.push(hand);
    return hand;
  }

  /** Records a batch, and puts back the matches that there was no time for. */
  private record(batch: Waiting[], bundle: () => Bundle): void {
    try {
      const entries = this.writer.addBundle(bundle());
      for (const [index, entry] of entries.entries()) at(batch, index).settle(entry);
      this.waiting.unshift(...batch.slice(entries.length));
      // A batch may have been cut short by chance, so the size falls by no more than half.
      if (entries.length < batch.length)
        this.batchSize = Math.max(entries.length, Math.ceil(this.batchSize / 2));
      else if (batch.length === this.batchSize)
        this.batchSize = Math.min(2 * batch.length, LARGEST_BATCH);
      this.dealSoon();
    } catch (error) {
      this.waiting.push(...batch);
      this.stop(stoppedBy(error));
    }
  }
}

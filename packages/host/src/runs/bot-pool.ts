import { Worker } from "node:worker_threads";
import { at, botName } from "@tiltyard/engine";
import type { Bundle, Outcome, RunWriter, ScheduledMatch, Stopped } from "@tiltyard/tournament";
import type { Agent } from "../agent.ts";
import type { GameEntry } from "../config.ts";
import { gameSource, threadCanLoad } from "../games.ts";
import { playBatch } from "./bulk.ts";
import type { Lineup } from "./lineup.ts";
import { stoppedBy } from "./venue.ts";

const LARGEST_BATCH = 256;
/** Matches are quick if this many fit in a batch, by the time that the trial ends. */
const QUICK_BATCH = 16;
const TRIAL_MILLISECONDS = 600;
/** A match's garbage dies young, so a small nursery is as quick and saves much for each thread. */
const resourceLimits = { maxYoungGenerationSizeMb: 12 };

export interface ThreadSetup {
  games: (Omit<GameEntry, "game"> & { source: string })[];
  agents: readonly Agent[];
  clock: number;
}

interface Waiting {
  match: ScheduledMatch;
  settle(outcome: Outcome): void;
}

/** Somewhere to play batches, in the order in which they are sent. */
interface Hand {
  batches: Waiting[][];
  send(matches: ScheduledMatch[]): void;
  thread?: Worker;
}

/** Plays the matches between bots, in batches, on threads that are started as work appears. */
export class BotPool {
  private readonly hands: Hand[] = [];
  private readonly own = this.useThisThread();
  private readonly waiting: Waiting[] = [];
  private readonly threads: number;
  /** Follows how many matches a hand gets through in a batch's time. */
  private batchSize = 1;
  private dealing?: NodeJS.Immediate;
  private stopped?: Stopped;
  private readonly botsOnly: boolean;
  /** Runs while it is not yet known whether the matches are quick. */
  private trial?: NodeJS.Timeout;

  constructor(
    private readonly lineup: Lineup,
    private readonly writer: RunWriter,
    jobs: number,
  ) {
    const portable = lineup.games.every(({ game }) => threadCanLoad(game));
    this.threads = portable && jobs > 1 ? jobs : 0;
    this.botsOnly = lineup.agents.every((agent) => botName(agent) !== null);
    if (!this.botsOnly) return;
    this.trial = setTimeout(() => {
      this.trial = undefined;
      this.dealSoon();
    }, TRIAL_MILLISECONDS);
  }

  /** How many matches keep every hand busy, with the next batch ready. */
  get room(): number {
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
    clearTimeout(this.trial);
    const sent = [this.own, ...this.hands].flatMap((hand) => hand.batches.splice(0));
    const batches = [this.waiting, ...sent];
    for (const { settle } of batches.flatMap((batch) => batch.splice(0))) settle({ stopped });
    for (const { thread } of this.hands) thread?.terminate();
  }

  private dealSoon(): void {
    this.dealing ??= setImmediate(() => {
      this.dealing = undefined;
      while (this.waiting.length > 0) {
        const hand = this.freeHand();
        if (!hand) return;
        // Beside threads, this one takes less, to be back before they run dry.
        const most = hand === this.own && this.threads > 0 ? this.batchSize >> 1 : this.batchSize;
        const share = Math.ceil(this.waiting.length / Math.max(1, this.threads));
        const batch = this.waiting.splice(0, Math.min(most, share));
        hand.batches.push(batch);
        hand.send(batch.map(({ match }) => match));
      }
    });
  }

  /**
   * Passing quick matches to a thread costs a tenth of playing them, so this thread takes the place
   * of the last one if they prove quick. Slow ones would hold up all else that it has to do.
   */
  private freeHand(): Hand | undefined {
    const { hands, own, threads, batchSize } = this;
    const idle = hands.find(({ batches }) => batches.length === 0);
    if (idle) return idle;
    const helps = this.botsOnly && batchSize >= QUICK_BATCH && hands.length < threads;
    if (hands.length < (helps || this.trial ? threads - 1 : threads)) {
      hands.push(this.startThread());
      return hands.at(-1);
    }
    // A second batch spares a thread the wait between two. A slow match is kept for whoever is free.
    const next = hands.find(({ batches }) => batchSize > 2 && batches.length === 1);
    return next ?? ((helps || threads === 0) && own.batches.length === 0 ? own : undefined);
  }

  private useThisThread(): Hand {
    const hand: Hand = {
      batches: [],
      send: (matches) =>
        queueMicrotask(() => this.take(hand, () => playBatch(this.lineup, matches))),
    };
    return hand;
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
    const hand: Hand = {
      batches: [],
      send: (matches) => thread.postMessage(JSON.stringify(matches)),
      thread,
    };
    thread.on("message", (sent) =>
      this.take(hand, () => ({ ...sent, summaries: JSON.parse(sent.summaries) })),
    );
    thread.on("error", (error) => this.stop(stoppedBy(error)));
    return hand;
  }

  /** Records the oldest batch of a hand, and puts back the matches that it had no time for. */
  private take(hand: Hand, bundle: () => Bundle): void {
    const [batch] = hand.batches;
    if (!batch) return;
    try {
      const entries = this.writer.addBundle(bundle());
      hand.batches.shift();
      for (const [index, entry] of entries.entries()) at(batch, index).settle(entry);
      this.waiting.unshift(...batch.slice(entries.length));
      if (entries.length < batch.length) this.batchSize = entries.length;
      else if (batch.length === this.batchSize)
        this.batchSize = Math.min(2 * batch.length, LARGEST_BATCH);
      this.dealSoon();
    } catch (error) {
      this.stop(stoppedBy(error));
    }
  }
}

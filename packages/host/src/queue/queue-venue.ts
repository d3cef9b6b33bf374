import { setTimeout as sleep } from "node:timers/promises";
import { randomSecret } from "@tiltyard/arena";
import { at, botName, digest, formatLines, type Line } from "@tiltyard/engine";
import type { Outcome, RunWriter, ScheduledMatch } from "@tiltyard/tournament";
import { Queue } from "bullmq";
import type { Budget } from "../budget.ts";
import type { Lineup } from "../runs/lineup.ts";
import type { RunConditions } from "../runs/request.ts";
import { INTERRUPTED, stoppedBy, type Venue } from "../runs/venue.ts";
import type { Connection } from "./connection.ts";
import { Mirror } from "./mirror.ts";
import { type Office, Posting } from "./posting.ts";
import { CHANNELS, fingerprint, KEYS, MatchStore, type Needs, PREFIX } from "./protocol.ts";

/** Matches on offer at once. How many workers there are is not known. */
const USUAL_ROOM = 256;
/** Milliseconds between looks at everything, which mend what a lost message or a restart broke. */
const SWEEP = 2000;
/** Seconds for which workers go on waiting for a silent coordinator. */
const COORDINATOR_LEASE = 60;
/** Milliseconds for which an ending run waits for a server that is away. */
const PATIENCE = 3000;
const SWEEPS_BEFORE_HINT = 5;

/** The queue for one game and one set of agents. */
interface Desk {
  queue: Queue;
  needs: Needs;
  label: string;
  postings: Set<Posting>;
  /** Sweeps in a row that found its matches all waiting. */
  idle: number;
}

function patiently<Value>(work: Promise<Value>): Promise<Value | null> {
  return Promise.race([work.catch(() => null), sleep(PATIENCE, null, { ref: false })]);
}

/** A worker's timings and notes are dropped, so that a match of bots reads as it does locally. */
function asInBulk(lines: readonly Line[]): Line[] {
  return lines.flatMap((line): Line[] => {
    if (line.type === "move") return [{ ...line, ms: undefined }];
    return line.type === "stopped" ? [] : [line];
  });
}

/** Has a queue's workers play a run's matches. It alone writes the run and grants money. */
export class QueueVenue implements Venue {
  private readonly office: Office;
  private readonly desks = new Map<string, Desk>();
  private readonly postings = new Map<string, Posting>();
  private timer?: NodeJS.Timeout;
  private closed = false;
  /** How many matches were finished at the last sweep. */
  private counted = 0;

  constructor(
    private readonly lineup: Lineup,
    private readonly writer: RunWriter,
    private readonly connection: Connection,
    budget: Budget,
    private readonly conditions: RunConditions,
  ) {
    const store = new MatchStore(connection.commands, writer.run.plan.id);
    this.office = { store, budget, epoch: randomSecret() };
    conditions.signal?.addEventListener("abort", () => {
      for (const posting of this.postings.values()) posting.end(INTERRUPTED);
    });
  }

  /** Voids the grants of any earlier coordinator, and then counts all that was spent under them. */
  async open(): Promise<void> {
    const { commands, news } = this.connection;
    await this.announce();
    for (const { id, game } of [...this.writer.run.unfinished]) {
      const entry = this.lineup.games.find((entry) => entry.game.name === game);
      if (!entry) continue;
      const mirror = Mirror.reopen(entry.game, this.writer.livePath(id));
      await new Posting(id, mirror, this.office).close(await commands.get(KEYS.log(id)));
      this.writer.leaveLive(mirror.lines);
    }
    news.on("message", (_, id) => this.hear(id));
    await news.subscribe(CHANNELS.run(this.office.store.run));
    this.sweepLater();
  }

  room(): number {
    return this.conditions.concurrency ?? USUAL_ROOM;
  }

  async play(match: ScheduledMatch): Promise<Outcome> {
    const bulk = this.lineup.lane(match) === "bots";
    const mirror = this.mirrorOf(match, bulk);
    const posting = new Posting(match.id, mirror, this.office);
    const desk = this.deskOf(match);
    this.postings.set(match.id, posting);
    desk.postings.add(posting);
    if (mirror.summary) posting.end(null);
    else
      Promise.all([posting.post(), this.offer(desk, [posting])]).then(
        () => bulk || posting.look(),
        (error) => posting.end(stoppedBy(error)),
      );
    const stopped = await posting.ended;
    this.postings.delete(match.id);
    desk.postings.delete(posting);
    const withdrawn = this.office.store.withdraw(match.id);
    if (!stopped) withdrawn.catch(() => {});
    await posting.close(stopped && (await patiently(withdrawn)));

    const { summary, lines } = mirror;
    if (!summary) {
      if (!bulk) this.writer.leaveLive(lines);
      return { stopped: stopped ?? INTERRUPTED };
    }
    if (!bulk) return this.writer.addLive(summary);
    const logs = Buffer.from(formatLines(asInBulk(lines)));
    const seats = summary.seats.map(({ ms, ...seat }) => seat);
    const bundle = { logs, sizes: [logs.length], summaries: [{ ...summary, seats }] };
    return at(this.writer.addBundle(bundle), 0);
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    const { commands } = this.connection;
    const { run } = this.office.store;
    const queues = [...this.desks.values()].map(({ queue }) => queue);
    await patiently(
      Promise.all([
        commands.del(KEYS.run(run)),
        commands.srem(KEYS.runs, run),
        ...queues.map((queue) => queue.obliterate({ force: true })),
      ]),
    );
    await patiently(Promise.all(queues.map((queue) => queue.close())));
  }

  /** A server that restarts from a snapshot can bring back a match that is long finished. */
  private hear(id: string): void {
    const posting = this.postings.get(id);
    if (posting) posting.look();
    else if (!this.writer.run.unfinished.some((match) => match.id === id)) {
      this.office.store.withdraw(id).catch(() => {});
    }
  }

  private mirrorOf(match: ScheduledMatch, bulk: boolean): Mirror {
    const { game } = this.lineup.entry(match.game);
    if (bulk) return Mirror.start(game, this.lineup.terms(match), undefined);
    const path = this.writer.livePath(match.id);
    return this.writer.run.unfinished.some(({ id }) => id === match.id)
      ? Mirror.reopen(game, path)
      : Mirror.start(game, this.lineup.liveTerms(match), path);
  }

  private deskOf(match: ScheduledMatch): Desk {
    const { name: game, version } = this.lineup.entry(match.game).game;
    const others = this.lineup.seated(match).filter((agent) => botName(agent) === null);
    const needs = { game, version, agents: [...new Set(others.map(fingerprint))].sort() };
    const name = digest([this.office.store.run, needs]);
    let desk = this.desks.get(name);
    if (!desk) {
      const queue = new Queue(name, { connection: this.connection.commands, prefix: PREFIX });
      // The connection reports its own troubles.
      queue.on("error", () => {});
      const label = `${game} with ${[...new Set(others.map(({ name }) => name))].join(" and ") || "bots"}`;
      desk = { queue, needs, label, postings: new Set(), idle: 0 };
      this.desks.set(name, desk);
      this.announce().catch(() => {});
    }
    return desk;
  }

  /** A job's id is its match's, so offering a match that already has a job does nothing. */
  private async offer({ queue }: Desk, postings: readonly Posting[]): Promise<void> {
    const opts = { removeOnComplete: true, removeOnFail: true };
    await queue.addBulk(
      postings.map(({ id }) => ({ name: "match", data: {}, opts: { ...opts, jobId: id } })),
    );
    await this.connection.commands.publish(CHANNELS.work, queue.name);
  }

  private async announce(): Promise<void> {
    const { store, epoch } = this.office;
    const queues = [...this.desks].map(([name, { needs }]) => [name, JSON.stringify(needs)]);
    await this.connection.commands
      .multi()
      .hset(KEYS.run(store.run), { epoch, ...Object.fromEntries(queues) })
      .expire(KEYS.run(store.run), COORDINATOR_LEASE)
      .sadd(KEYS.runs, store.run)
      .exec();
  }

  private sweepLater(): void {
    if (this.closed) return;
    const again = () => this.sweepLater();
    this.timer = setTimeout(() => this.sweep().then(again, again), SWEEP);
  }

  private async sweep(): Promise<void> {
    await this.announce();
    const busy = [...this.postings.values()].some(({ holder }) => holder !== "");
    for (const desk of this.desks.values()) {
      const postings = [...desk.postings];
      if (postings.length === 0 || this.closed) continue;
      for (const posting of postings) posting.look();
      await this.offer(desk, postings);
      desk.idle = busy || this.writer.run.matches.length !== this.counted ? 0 : desk.idle + 1;
      if (desk.idle !== SWEEPS_BEFORE_HINT) continue;
      this.conditions.notify?.(
        `No worker has taken a match of ${desk.label}. Start "tiltyard worker" with a config that lists them.`,
      );
    }
    this.counted = this.writer.run.matches.length;
  }
}

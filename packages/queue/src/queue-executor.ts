import { at, formatLines, type Line } from "@tiltyard/engine";
import type { MatchSummary, RunWriter } from "@tiltyard/store";
import { isQueued, labelOf, randomSecret, setQueued } from "@tiltyard/store";
import type {
  Executor,
  Lineup,
  Outcome,
  RunContext,
  ScheduledMatch,
  Stopped,
} from "@tiltyard/tournament";
import { INTERRUPTED, stoppedBy } from "@tiltyard/tournament";
import { type Connection, withTimeout } from "./connection.ts";
import { JobQueues } from "./job-queues.ts";
import { LogReplica } from "./log-replica.ts";
import { MatchStore } from "./match-store.ts";
import { CHANNELS, KEYS } from "./protocol.ts";
import { type Coordinator, RemoteMatch } from "./remote-match.ts";

/** Matches on offer at once. How many workers there are is not known. */
const DEFAULT_CAPACITY = 256;
/** Milliseconds between polls of everything, which fix what a lost message or a restart broke. */
const SWEEP = 2000;
const SWEEPS_BEFORE_HINT = 5;

/** A worker's timings and notes are dropped, so that a match of bots reads as it does locally. */
function asInBulk(lines: readonly Line[]): Line[] {
  return lines.flatMap((line): Line[] => {
    if (line.type === "move") return [{ ...line, ms: undefined }];
    return line.type === "stopped" ? [] : [line];
  });
}

/** Has a queue's workers play a run's matches. It alone writes the run and grants money. */
export class QueueExecutor implements Executor {
  private readonly lineup: Lineup;
  private readonly writer: RunWriter;
  private readonly coordinator: Coordinator;
  private readonly queues: JobQueues;
  private readonly posted = new Map<string, RemoteMatch>();
  private timer?: NodeJS.Timeout;
  private closed = false;
  /** Whether all that the server holds, matches in play aside, is known to be in the run's folder. */
  private copied = false;
  /** Sweeps since a match was last seen in play. */
  private idleSweeps = 0;

  constructor(
    private readonly connection: Connection,
    private readonly context: RunContext,
  ) {
    const { lineup, writer, budget, signal } = context;
    this.lineup = lineup;
    this.writer = writer;
    const store = new MatchStore(connection.commands, writer.run.plan.id);
    this.coordinator = { store, budget, overrun: { usd: 0 }, epoch: randomSecret() };
    this.queues = new JobQueues(lineup, this.coordinator);
    signal.addEventListener("abort", () => {
      for (const remote of this.posted.values()) remote.end(INTERRUPTED);
    });
  }

  /** Voids the grants of any earlier coordinator, and then counts all that was spent under them. */
  async open(): Promise<void> {
    const { commands, subscriber } = this.connection;
    const { path, unfinished } = this.writer.run;
    const wasQueued = isQueued(path);
    setQueued(path, true);
    await this.queues.announce();
    let skipped = false;
    for (const { id, game } of [...unfinished]) {
      const entry = this.lineup.games.find((entry) => labelOf(entry) === game);
      skipped ||= !entry;
      if (!entry) continue;
      const replica = LogReplica.reopen(entry.game, this.writer.livePath(id));
      await new RemoteMatch(id, replica, this.coordinator).close(await commands.get(KEYS.log(id)));
      this.writer.leaveLive(replica.lines);
    }
    this.copied = !(wasQueued && skipped);
    subscriber.on("message", (_, id) => this.onMessage(id));
    await subscriber.subscribe(CHANNELS.run(this.coordinator.store.run));
    this.sweepLater();
  }

  capacity(): number {
    return this.context.concurrency ?? DEFAULT_CAPACITY;
  }

  async play(match: ScheduledMatch): Promise<Outcome> {
    const bulk = this.lineup.kind(match) === "bots";
    const replica = this.replicaOf(match, bulk);
    const stopped = await this.post(match, replica, bulk);
    const { summary, lines } = replica;
    if (summary) return bulk ? this.addToBulk(summary, lines) : this.writer.addLive(summary);
    if (!bulk) this.writer.leaveLive(lines);
    return { stopped: stopped ?? INTERRUPTED };
  }

  close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    if (this.copied) setQueued(this.writer.run.path, false);
    return this.queues.close();
  }

  /** Keeps a match on the server until it ends. Null if it ends with a verified result. */
  private async post(
    match: ScheduledMatch,
    replica: LogReplica,
    bulk: boolean,
  ): Promise<Stopped | null> {
    const { id } = match;
    const remote = new RemoteMatch(id, replica, this.coordinator);
    const jobs = this.queues.of(match);
    this.posted.set(id, remote);
    jobs.matches.add(id);
    if (replica.summary) {
      remote.end(null);
    } else {
      // The server may already hold more of a live match, from before this coordinator.
      Promise.all([remote.post(), this.queues.offer(jobs, [id])]).then(
        () => bulk || remote.sync(),
        (error) => remote.end(stoppedBy(error)),
      );
    }
    const stopped = await remote.ended;
    this.idleSweeps = 0;
    this.posted.delete(id);
    jobs.matches.delete(id);
    const withdrawn = this.coordinator.store.withdraw(id).then(
      (text) => ({ text }),
      () => null,
    );
    const last = stopped && (await withTimeout(withdrawn));
    if (stopped && !last && !bulk) this.copied = false;
    await remote.close(last?.text ?? null);
    return stopped;
  }

  private addToBulk(summary: MatchSummary, lines: readonly Line[]): Outcome {
    const logs = Buffer.from(formatLines(asInBulk(lines)));
    const seats = summary.seats.map(({ ms, ...seat }) => seat);
    const bundle = { logs, sizes: [logs.length], summaries: [{ ...summary, seats }] };
    return at(this.writer.addBundle(bundle), 0);
  }

  private isUnfinished(id: string): boolean {
    return this.writer.run.unfinished.some((match) => match.id === id);
  }

  /** A server that restarts from a snapshot can bring back a match that is long finished. */
  private onMessage(id: string): void {
    const remote = this.posted.get(id);
    if (remote) remote.sync();
    else if (!this.isUnfinished(id)) this.coordinator.store.withdraw(id).catch(() => {});
  }

  private replicaOf(match: ScheduledMatch, bulk: boolean): LogReplica {
    const { game } = this.lineup.entry(match.game);
    if (bulk) return LogReplica.start(game, this.lineup.terms(match), null);
    const path = this.writer.livePath(match.id);
    return this.isUnfinished(match.id)
      ? LogReplica.reopen(game, path)
      : LogReplica.start(game, this.lineup.liveTerms(match), path);
  }

  private sweepLater(): void {
    if (this.closed) return;
    const again = () => this.sweepLater();
    this.timer = setTimeout(() => this.sweep().then(again, again), SWEEP);
  }

  private async sweep(): Promise<void> {
    await this.queues.announce();
    for (const remote of this.posted.values()) remote.sync();
    let busy = false;
    for (const jobs of this.queues.inUse()) {
      if (this.closed) return;
      await this.queues.offer(jobs, [...jobs.matches]);
      busy ||= (await jobs.queue.getActiveCount()) > 0;
    }
    this.idleSweeps = busy ? 0 : this.idleSweeps + 1;
    if (this.idleSweeps === SWEEPS_BEFORE_HINT) this.hint();
  }

  private hint(): void {
    for (const { needs } of this.queues.inUse()) {
      const agents = Object.values(needs.agents).join(" and ");
      const remedy = `Start "tiltyard worker --queue URL"${agents && " with a config that lists them"}.`;
      this.context.notify?.(
        `No worker has taken a match of ${needs.game} with ${agents || "bots"}. ${remedy}`,
        "warn",
      );
    }
  }
}

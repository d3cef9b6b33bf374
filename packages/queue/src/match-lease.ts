import { formatLines, type Header, type Line } from "@tiltyard/engine";
import type { LogSink } from "@tiltyard/store";
import type { Stopped } from "@tiltyard/tournament";
import { asRead } from "./log-replica.ts";
import type { MatchStore, Report } from "./match-store.ts";
import { CHANNELS, KEYS } from "./protocol.ts";

/** Milliseconds for which a request waits when no running coordinator has posted its match. */
const COORDINATOR_TIMEOUT = 5000;

/** One attempt at a match: it writes the log on the queue server, and requests money from the run. */
export class MatchLease implements LogSink {
  /** Fires when the attempt turns out to be stale. Nothing more is taken from it. */
  readonly lost = new AbortController();
  private readonly requests = new Map<string, (answer: string) => void>();
  private tickets = 0;
  private coordinatorSeen = Date.now();
  private epoch = "";
  private unsent: Line[] = [];
  private sending: Promise<void> = Promise.resolve();
  private flush?: NodeJS.Immediate;

  constructor(
    private readonly store: MatchStore,
    readonly match: string,
    private readonly holder: string,
    private readonly header: Header,
    private offset: number,
    /** Whether lines are sent as they come. A match of bots is cheaper to play again than to follow. */
    readonly streams: boolean,
  ) {}

  append(lines: readonly Line[]): void {
    this.unsent.push(...lines);
    if (this.streams) this.flush ??= setImmediate(() => this.send().catch(() => {}));
  }

  stored(): Promise<void> {
    return this.streams && this.unsent.length > 0 ? this.send() : this.sending;
  }

  close(): void {}

  /** Asks the coordinator for money. An amount of 0 only asks it to confirm the log. */
  async request(usd: number, signal?: AbortSignal): Promise<boolean> {
    signal?.throwIfAborted();
    this.lost.signal.throwIfAborted();
    const ticket = String(++this.tickets);
    let abort = () => {};
    const answered = new Promise<string>((resolve, reject) => {
      this.requests.set(ticket, resolve);
      abort = () => reject(this.lost.signal.reason ?? signal?.reason);
    });
    // AbortSignal.any would tie something to the worker's own signal for every match it ever plays.
    const signals = [signal, this.lost.signal];
    for (const one of signals) one?.addEventListener("abort", abort);
    const sent = this.send([`ask:${ticket}`, String(usd)]);
    const [answer] = await Promise.all([answered, sent]).finally(() => {
      this.requests.delete(ticket);
      for (const one of signals) one?.removeEventListener("abort", abort);
    });
    if (answer !== "") this.epoch = answer;
    return answer !== "";
  }

  /** Reads the coordinator's answers, and finds out whether the attempt is still valid. */
  async check(): Promise<void> {
    const { redis, run } = this.store;
    const key = KEYS.match(this.match);
    const tickets = [...this.requests.keys()];
    const grants = tickets.map((ticket) => `grant:${ticket}`);
    const [[holder, postedBy, ...answers], coordinator] = await Promise.all([
      redis.hmget(key, "holder", "epoch", ...grants),
      redis.hget(KEYS.run(run), "epoch"),
    ]);
    if (tickets.length === 0 || postedBy === coordinator) this.coordinatorSeen = Date.now();
    if (holder !== this.holder || Date.now() - this.coordinatorSeen > COORDINATOR_TIMEOUT)
      return this.lose();
    for (const [index, ticket] of tickets.entries()) {
      const answer = answers[index];
      if (typeof answer !== "string") continue;
      this.requests.get(ticket)?.(answer);
      redis.hdel(key, `grant:${ticket}`).catch(() => {});
    }
  }

  /** Sends the last lines. An attempt that was only interrupted leaves the match to another. */
  end(stopped: Stopped | null): Promise<void> {
    if (stopped?.cause !== "interrupted") return this.send(["ended", JSON.stringify(stopped)]);
    return this.streams ? this.send() : this.sending;
  }

  /** Messages can be lost, so a request that is still open is announced again. */
  async remind(): Promise<void> {
    if (this.requests.size > 0)
      await this.store.redis.publish(CHANNELS.run(this.store.run), this.match);
  }

  /** A server that has restarted may have lost a request, or its answer. */
  dropIfWaiting(): void {
    if (this.requests.size > 0) this.lose();
  }

  private lose(): void {
    this.lost.abort(new Error("The match is no longer this worker's."));
  }

  private send(field?: Report["field"]): Promise<void> {
    clearImmediate(this.flush);
    this.flush = undefined;
    const { holder, offset, unsent } = this;
    const text = formatLines(this.streams ? asRead([this.header, ...unsent]).slice(1) : unsent);
    const epoch = unsent.some(({ type }) => type === "reserve") ? this.epoch : undefined;
    this.unsent = [];
    this.offset += Buffer.byteLength(text);
    const report = this.store.report(this.match, { holder, offset, text, epoch, field });
    this.sending = Promise.all([report.catch(() => false), this.sending]).then(([taken]) => {
      if (!taken) this.lose();
      this.lost.signal.throwIfAborted();
    });
    return this.sending;
  }
}

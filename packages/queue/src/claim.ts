import { formatLines, type Header, type Line } from "@tiltyard/engine";
import type { LogSink } from "@tiltyard/store";
import type { Stopped } from "@tiltyard/tournament";
import type { MatchStore, Report } from "./match-store.ts";
import { asRead } from "./mirror.ts";
import { CHANNELS, KEYS } from "./protocol.ts";

/** Milliseconds for which an ask waits when no living coordinator has posted its match. */
const UNATTENDED = 5000;

/** A worker's hold on one attempt at a match: its log on the queue server, and its line to the budget. */
export class Claim implements LogSink {
  /** Fires when the attempt turns out to be stale. Nothing more is taken from it. */
  readonly lost = new AbortController();
  private readonly asks = new Map<string, (answer: string) => void>();
  private tickets = 0;
  private attended = Date.now();
  private epoch = "";
  private unsent: Line[] = [];
  private sending: Promise<void> = Promise.resolve();
  private soon?: NodeJS.Immediate;

  constructor(
    private readonly store: MatchStore,
    readonly match: string,
    private readonly holder: string,
    private readonly header: Header,
    private offset: number,
    /** Whether lines are sent as they come. A match of bots is cheaper to play again than to follow. */
    private readonly eager: boolean,
  ) {}

  append(lines: readonly Line[]): void {
    this.unsent.push(...lines);
    if (this.eager) this.soon ??= setImmediate(() => this.send().catch(() => {}));
  }

  stored(): Promise<void> {
    return this.eager && this.unsent.length > 0 ? this.send() : this.sending;
  }

  close(): void {}

  /** Asks the coordinator for money, or with no amount only for leave to go on. */
  async ask(usd: number, signal?: AbortSignal): Promise<boolean> {
    signal?.throwIfAborted();
    this.lost.signal.throwIfAborted();
    const ticket = String(++this.tickets);
    let abort = () => {};
    const answered = new Promise<string>((resolve, reject) => {
      this.asks.set(ticket, resolve);
      abort = () => reject(this.lost.signal.reason ?? signal?.reason);
    });
    // AbortSignal.any would tie something to the worker's own signal for every match it ever plays.
    const signals = [signal, this.lost.signal];
    for (const one of signals) one?.addEventListener("abort", abort);
    const sent = this.send([`ask:${ticket}`, String(usd)]);
    const [answer] = await Promise.all([answered, sent]).finally(() => {
      this.asks.delete(ticket);
      for (const one of signals) one?.removeEventListener("abort", abort);
    });
    if (answer !== "") this.epoch = answer;
    return answer !== "";
  }

  /** Reads the coordinator's answers, and finds out whether the attempt still stands. */
  async check(): Promise<void> {
    const { redis, run } = this.store;
    const key = KEYS.match(this.match);
    const tickets = [...this.asks.keys()];
    const grants = tickets.map((ticket) => `grant:${ticket}`);
    const [[holder, postedBy, ...answers], coordinator] = await Promise.all([
      redis.hmget(key, "holder", "epoch", ...grants),
      redis.hget(KEYS.run(run), "epoch"),
    ]);
    if (tickets.length === 0 || postedBy === coordinator) this.attended = Date.now();
    if (holder !== this.holder || Date.now() - this.attended > UNATTENDED) return this.lose();
    for (const [index, ticket] of tickets.entries()) {
      const answer = answers[index];
      if (typeof answer !== "string") continue;
      this.asks.get(ticket)?.(answer);
      redis.hdel(key, `grant:${ticket}`).catch(() => {});
    }
  }

  /** Sends the last lines. An attempt that was only interrupted leaves the match to another. */
  end(stopped: Stopped | null): Promise<void> {
    if (stopped?.cause !== "interrupted") return this.send(["ended", JSON.stringify(stopped)]);
    return this.eager ? this.send() : this.sending;
  }

  /** News can be lost, so an ask that is still open is announced again. */
  async remind(): Promise<void> {
    if (this.asks.size > 0)
      await this.store.redis.publish(CHANNELS.run(this.store.run), this.match);
  }

  /** A server that has restarted may have forgotten an ask, or its answer. */
  doubtAsks(): void {
    if (this.asks.size > 0) this.lose();
  }

  private lose(): void {
    this.lost.abort(new Error("The match is no longer this worker's."));
  }

  private send(field?: Report["field"]): Promise<void> {
    clearImmediate(this.soon);
    this.soon = undefined;
    const { holder, offset, unsent } = this;
    const text = formatLines(this.eager ? asRead([this.header, ...unsent]).slice(1) : unsent);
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

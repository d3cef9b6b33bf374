import {
  type AnyGame,
  type Attempt,
  type ForfeitReason,
  type HostLine,
  type Line,
  type Log,
  messageOf,
  type Parsed,
  type Referee,
  replayLog,
  type StoppedLine,
  startMatch,
  type Terms,
} from "@tiltyard/engine";
import type { LogSink } from "@tiltyard/store";
import { Clocks } from "./clock.ts";
import { costOnly, LOG_FULL, LogSize } from "./log-size.ts";

/** Receives the lines of each change once the match has taken it in. The lines hold secrets. */
type MatchListener = (lines: readonly Line[]) => void;

/** A match in play: the referee with a log, clocks, and those who wait on it. */
export class LiveMatch {
  /** Set when the match was left unfinished. */
  stopped?: StoppedLine;
  /** Settles when the match has a result or is stopped. */
  readonly ended: Promise<void>;
  /** A run withholds the replay while it has matches left to play on the same seed. */
  mayShowSeed = () => true;
  readonly clocks = new Clocks((seats) => this.forfeit(seats, "timeout"));

  private readonly listeners = new Set<MatchListener>();
  private readonly size: LogSize;
  private end = () => {};
  /** How many lines the listeners have received. */
  private delivered: number;

  private constructor(
    readonly referee: Referee,
    /** The whole log so far. */
    readonly lines: Line[],
    readonly sink: LogSink,
  ) {
    this.delivered = lines.length;
    this.size = new LogSize(lines);
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
    // V8 puts a function literal that is assigned to a property in the old generation, from where
    // it would keep each finished match alive until the next full collection.
    referee.record = this.append.bind(this);
    this.settle();
  }

  /** `open` is called only once the terms are known to be sound, so bad input leaves no file. */
  static start(game: AnyGame, terms: Terms, open: () => LogSink): LiveMatch {
    const lines: Line[] = [];
    const referee = startMatch(game, terms, (first) => lines.push(...first));
    const sink = open();
    sink.append(lines);
    return new LiveMatch(referee, lines, sink);
  }

  /** Replays a log, to continue from its end. Each open turn gets its full time again. */
  static resume(game: AnyGame, log: Log, open: () => LogSink): LiveMatch {
    const { referee, lines, missing } = replayLog(game, log);
    if (!referee.result) referee.startPlay();
    const sink = open();
    if (missing.length > 0) sink.append(missing);
    return new LiveMatch(referee, [...lines, ...missing], sink);
  }

  get id(): string {
    return this.referee.header.id;
  }

  get over(): boolean {
    return this.referee.result !== null || this.stopped !== undefined;
  }

  listen(listener: MatchListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Judges an attempt by a seat that owes a move. */
  move(seat: number, attempt: Attempt): Parsed {
    const ms = this.clocks.elapsed(seat);
    const verdict = this.guard(() => this.referee.move(seat, { ...attempt, ms }));
    this.settle(verdict && "move" in verdict ? seat : undefined);
    return verdict ?? { refusal: "The host could not record the move, and stopped the match." };
  }

  /** Does nothing once the match is over, or to a seat that is already out. */
  forfeit(seats: readonly number[], reason: ForfeitReason, detail?: string): void {
    const leaving = seats.filter((seat) => !this.referee.hasForfeited(seat));
    if (this.over || leaving.length === 0) return;
    this.guard(() => this.referee.forfeit(leaving, reason, detail));
    this.settle();
  }

  /** Records a line of the host's, after the end too. It rejects if the line was not stored. */
  async note(line: HostLine): Promise<void> {
    // A reply that is too long for the log was paid for all the same, but is never acted on.
    const tooLong = line.type === "call" && !this.size.fits([line]);
    this.append([tooLong ? costOnly(line) : line]);
    if (tooLong) this.stop("host", LOG_FULL);
    this.settle();
    await this.sink.stored();
  }

  /** Leaves the match unfinished, through no fault of an agent's. The first cause stands. */
  stop(cause: StoppedLine["cause"], message: string): void {
    if (this.over) return;
    this.stopped = { type: "stopped", cause, message };
    // If even this line cannot be written, the log is sound and unfinished all the same.
    this.guard(() => this.append([{ type: "stopped", cause, message }]));
    this.settle();
  }

  private append(lines: readonly Line[]): void {
    if (!this.size.fits(lines)) throw new Error(LOG_FULL);
    this.sink.append(lines);
    this.lines.push(...lines);
  }

  /** A full disk or a bug in the game is the host's fault, and must cost no agent the match. */
  private guard<Value>(work: () => Value): Value | undefined {
    try {
      return work();
    } catch (error) {
      this.stop("host", messageOf(error));
    }
  }

  private settle(moved?: number): void {
    this.clocks.follow(this.over ? [] : this.referee.toMove, moved);
    const added = this.lines.slice(this.delivered);
    this.delivered = this.lines.length;
    // A listener draws the board, so a bug in one game could otherwise take a whole arena down.
    for (const listener of [...this.listeners]) this.guard(() => listener(added));
    if (this.over) this.end();
  }
}

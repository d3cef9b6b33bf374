import { writeFileSync } from "node:fs";
import type { LiveMatch } from "@tiltyard/arena";
import {
  type AnyGame,
  formatLines,
  type Line,
  LogError,
  logOf,
  parseLog,
  replayLog,
  type Terms,
} from "@tiltyard/engine";
import { openMatch } from "@tiltyard/host";
import { type LogSink, type MatchSummary, readLog, summarize } from "@tiltyard/store";

/** Lines as they will be read back, so that all sides agree on their bytes. The first is a header. */
export function asRead(lines: readonly Line[]): Line[] {
  return parseLog(formatLines(lines)).lines;
}

/** Cuts off the lines that do not replay, in the file too, so that the match can be resumed. */
function dropInvalid(game: AnyGame, lines: Line[], path?: string): void {
  try {
    replayLog(game, logOf(lines));
  } catch (error) {
    if (!(error instanceof LogError) || error.line <= 1) throw error;
    lines.length = error.line - 1;
    if (path) writeFileSync(path, formatLines(lines));
  }
}

/** The coordinator's copy of a log that a worker writes. A match of bots has no file until its end. */
export class LogReplica {
  readonly lines: Line[];
  /** As the server has it, byte for byte. */
  text: string;
  /** Set once the log has a result that a replay confirms. */
  summary?: MatchSummary;
  private readonly header: string;
  private readonly game: AnyGame;
  private readonly sink: LogSink;

  private constructor({ referee, lines, sink }: LiveMatch) {
    this.game = referee.game;
    this.sink = sink;
    this.lines = asRead(lines);
    this.text = formatLines(this.lines);
    this.header = formatLines(this.lines.slice(0, 1));
    if (referee.result) this.summary = summarize(referee, this.lines);
  }

  static start(game: AnyGame, terms: Terms, path: string | null): LogReplica {
    return new LogReplica(openMatch(game, { terms }, path));
  }

  /**
   * The worker records the resumption and its clock. A line added here would make this copy differ from the
   * server's, which may hold replies that are paid for.
   */
  static reopen(game: AnyGame, path: string): LogReplica {
    dropInvalid(game, readLog(path).lines, path);
    const log = readLog(path);
    return new LogReplica(openMatch(game, { log, clock: log.header.clock, unplayed: true }, path));
  }

  /** Adds what a worker appended, and returns its lines. A result is taken only if it replays. */
  add(text: string): Line[] {
    if (text === "") return [];
    const { lines: read, damage } = parseLog(this.header + text);
    if (damage) throw damage.error;
    const added = read.slice(1);
    if (this.summary || added.some(({ type }) => type === "result")) {
      const whole = [...this.lines, ...added];
      this.summary = summarize(replayLog(this.game, logOf(whole)).referee, whole);
    }
    this.sink.append(added);
    this.lines.push(...added);
    this.text += text;
    return added;
  }

  /** Resolves once the lines about money are synced to disk. */
  async stored(): Promise<void> {
    await this.sink.stored();
  }

  close(): void {
    this.sink.close();
    if (!this.summary) dropInvalid(this.game, this.lines, this.sink.path);
  }
}

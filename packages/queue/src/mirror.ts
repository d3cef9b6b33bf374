import { writeFileSync } from "node:fs";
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
import { LogFile, type LogSink, type MatchSummary, readLog, summarize } from "@tiltyard/store";

/** Lines as they will be read back, so that server and file hold the same bytes. The first is a header. */
export function asRead(lines: readonly Line[]): Line[] {
  return parseLog(formatLines(lines)).lines;
}

/** The coordinator's copy of a log that a worker writes. A match of bots has no file until its end. */
export class Mirror {
  /** As the server has it, byte for byte. */
  text: string;
  /** Set once the log has a result, and playing it again has proved it. */
  summary?: MatchSummary;
  private readonly header: string;

  private constructor(
    private readonly game: AnyGame,
    readonly lines: Line[],
    private readonly sink: LogSink,
  ) {
    this.text = formatLines(lines);
    this.header = formatLines(lines.slice(0, 1));
  }

  static start(game: AnyGame, terms: Terms, path: string | undefined): Mirror {
    const { lines, sink } = openMatch(game, { terms }, path ?? null);
    return new Mirror(game, asRead(lines), sink);
  }

  static reopen(game: AnyGame, path: string): Mirror {
    const log = readLog(path);
    if (log.damage && !log.damage.torn) throw log.damage.error;
    const mirror = new Mirror(game, log.lines, LogFile.reopen(path, log));
    if (log.lines.some(({ type }) => type === "result")) mirror.prove(log.lines);
    return mirror;
  }

  /** Adds what a worker appended, and gives its lines. A result is taken only if the match proves it. */
  add(text: string): Line[] {
    if (text === "") return [];
    const { lines: read, damage } = parseLog(this.header + text);
    if (damage) throw damage.error;
    const added = read.slice(1);
    if (this.summary || added.some(({ type }) => type === "result")) {
      this.prove([...this.lines, ...added]);
    }
    this.sink.append(added);
    this.lines.push(...added);
    this.text += text;
    return added;
  }

  /** Settles once lines about money would outlive a power cut. */
  async stored(): Promise<void> {
    await this.sink.stored();
  }

  /** Closes the file. Lines that do not replay are cut off, so that the match can be continued. */
  close(): void {
    this.sink.close();
    try {
      if (!this.summary) replayLog(this.game, logOf(this.lines));
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      this.lines.length = Math.max(1, error.line - 1);
      if (this.sink.path) writeFileSync(this.sink.path, formatLines(this.lines));
    }
  }

  private prove(lines: Line[]): void {
    this.summary = summarize(replayLog(this.game, logOf(lines)).referee, lines);
  }
}

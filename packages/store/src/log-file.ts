import { formatLines, InputError, type Line, type Log, parseLog } from "@tiltyard/engine";
import { readText } from "./files.ts";
import { JsonlWriter } from "./jsonl.ts";

export const LOG_SIZE_LIMIT = 256 * 2 ** 20;

/** Where a live match's lines go. */
export interface LogSink {
  /** The log's file, where it has one. */
  readonly path?: string;
  /** Takes all the lines in order, or throws and takes none. */
  append(lines: readonly Line[]): void;
  /** Settles once all that was appended would outlive this process. Nothing is acted on before. */
  stored(): Promise<void> | undefined;
  close(): void;
}

/** For a match that is kept in memory alone. */
export const noLog: LogSink = { append() {}, stored: () => undefined, close() {} };

function costsMoney(line: Line): boolean {
  return line.type === "reserve" ? line.usd > 0 : line.type === "call" && line.cost_usd !== 0;
}

export class LogFile implements LogSink {
  private unsynced = false;

  private constructor(private readonly file: JsonlWriter) {}

  /** Starts a new log, and never overwrites one. */
  static create(path: string): LogFile {
    try {
      return new LogFile(new JsonlWriter(path, "new"));
    } catch (error) {
      const { code, message, syscall } = error as NodeJS.ErrnoException;
      if (code === "ENOSPC") throw error;
      const taken = code === "EEXIST" && syscall === "open";
      throw new InputError(
        taken
          ? `${path} already exists, and a log is never overwritten.`
          : `Cannot write ${path}: ${message}`,
      );
    }
  }

  /** Opens a log that has been read, to add to it. */
  static reopen(path: string, { damage }: Log): LogFile {
    if (damage && !damage.torn) throw damage.error;
    return new LogFile(new JsonlWriter(path, "sole"));
  }

  get path(): string {
    return this.file.path;
  }

  append(lines: readonly Line[]): void {
    this.file.append(formatLines(lines));
    this.unsynced ||= lines.some(costsMoney);
  }

  /** Only lines about money are worth a flush. */
  stored(): Promise<void> | undefined {
    if (!this.unsynced) return;
    this.unsynced = false;
    return this.file.flush();
  }

  close(): void {
    this.file.close();
  }
}

export function readLogText(path: string): string {
  return readText(path, LOG_SIZE_LIMIT, true);
}

export function readLog(path: string): Log {
  return parseLog(readLogText(path));
}

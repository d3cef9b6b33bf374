import { closeSync, fdatasync, ftruncateSync, openSync, readFileSync, writeSync } from "node:fs";
import { promisify } from "node:util";
import { formatLines, InputError, type Line, type Log, parseLog } from "@tiltyard/engine";
import { openWithFolder, readText } from "./files.ts";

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

const sync = promisify(fdatasync);

export class LogFile implements LogSink {
  private unsynced = false;

  private constructor(
    readonly path: string,
    private descriptor: number | null,
    private size: number,
  ) {}

  /** Starts a new log, and never overwrites one. */
  static create(path: string): LogFile {
    try {
      return new LogFile(path, openWithFolder(path, "wx"), 0);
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

  /** Opens a log to add to it. A torn last line is dropped; nothing was acted on from it. */
  static reopen(path: string, log: Log): LogFile {
    const bytes = readFileSync(path);
    const whole = bytes.lastIndexOf("\n") + 1;
    const file = new LogFile(path, openSync(path, "r+"), log.damage?.torn ? whole : bytes.length);
    file.write(file.size === whole ? "" : "\n");
    ftruncateSync(file.open(), file.size);
    return file;
  }

  append(lines: readonly Line[]): void {
    this.write(formatLines(lines));
    this.unsynced ||= lines.some(costsMoney);
  }

  /** A write outlives the process at once. Lines about money are made to outlive a power cut too. */
  stored(): Promise<void> | undefined {
    if (!this.unsynced || this.descriptor === null) return;
    this.unsynced = false;
    return sync(this.descriptor);
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private open(): number {
    if (this.descriptor === null) throw new Error(`${this.path} is closed`);
    return this.descriptor;
  }

  private write(text: string): void {
    const descriptor = this.open();
    const bytes = Buffer.from(text);
    try {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(descriptor, bytes, done, bytes.length - done, this.size + done);
      }
    } catch (error) {
      ftruncateSync(descriptor, this.size);
      throw error;
    }
    this.size += bytes.length;
  }
}

export function readLog(path: string): Log {
  return parseLog(readText(path, LOG_SIZE_LIMIT));
}

import { closeSync, fstatSync, openSync, readSync, statSync, writeSync } from "node:fs";
import { InputError, oneLine } from "@tiltyard/engine";
import type { z } from "zod";
import { openWithFolder } from "./files.ts";

const FORMAT = 1;
const NEWLINE = 10;
const CHUNK = 2 ** 20;

/**
 * Ends a line that was found without its line break. If that line is not JSON, a crash tore it and
 * nothing was done on the strength of it. Any other such line was spoilt later, and is an error.
 */
const UNENDED = "\t";

/**
 * A file of JSON lines that several processes add to at once. The system keeps each append whole
 * and in one order for all, so that they need no lock to agree on what it says.
 */
export class Journal<Entry extends object> {
  private offset = 0;
  private file?: number;

  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<Entry>,
  ) {}

  append(entry: Entry): void {
    const descriptor = openWithFolder(this.path, "a+", 0o600);
    try {
      const last = Buffer.of(NEWLINE);
      readSync(descriptor, last, 0, 1, Math.max(0, fstatSync(descriptor).size - 1));
      // A line that a crash left torn must not swallow this one.
      const start = last[0] === NEWLINE ? "" : `${UNENDED}\n`;
      const bytes = Buffer.from(`${start}${JSON.stringify({ format: FORMAT, ...entry })}\n`);
      if (writeSync(descriptor, bytes) < bytes.length) throw new Error(`${this.path}: disk full`);
    } finally {
      closeSync(descriptor);
    }
  }

  /** Hands over what was added since the last call. `restart` comes first if the file is another. */
  catchUp(take: (entry: Entry) => void, restart?: () => void): void {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (stats?.ino !== this.file || (stats?.size ?? 0) < this.offset) {
      this.file = stats?.ino;
      this.offset = 0;
      restart?.();
    }
    if (!stats || stats.size === this.offset) return;
    const descriptor = openSync(this.path, "r");
    try {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK, stats.size - this.offset));
      for (;;) {
        const read = readSync(descriptor, buffer, 0, buffer.length, this.offset);
        const whole = buffer.subarray(0, read).lastIndexOf(NEWLINE) + 1;
        // An editor may drop the last line break. A line that is whole JSON counts without it.
        const length = whole || read;
        const text = new TextDecoder().decode(buffer.subarray(0, length));
        const rows = (whole > 0 || read === CHUNK ? text : text + UNENDED).split(/[\r\n]/);
        const entries = rows.flatMap((row) => this.parse(row));
        if (whole === 0 && entries.length === 0) return;
        for (const entry of entries) take(entry);
        this.offset += length;
      }
    } finally {
      closeSync(descriptor);
    }
  }

  private parse(row: string): Entry[] {
    if (row.trim() === "") return [];
    let value: unknown;
    try {
      value = JSON.parse(row);
    } catch {
      if (row.endsWith(UNENDED)) return [];
    }
    const parsed = this.schema.safeParse(value);
    if (parsed.success && Object(value).format === FORMAT) return [parsed.data];
    throw new InputError(
      `${this.path} has a line that this version of Tiltyard cannot read: ${oneLine(row, 80)}`,
    );
  }
}

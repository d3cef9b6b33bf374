// Reads and appends JSON Lines. A line is torn if a crash left it without its line break and it is
// not whole JSON. Nothing was acted on from it, so it is dropped. Any other bad line is damage.
import {
  closeSync,
  existsSync,
  fdatasync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeSync,
} from "node:fs";
import { promisify } from "node:util";
import { formatLines } from "@tiltyard/engine";
import { openWithFolder } from "./files.ts";

const NEWLINE = 10;
const RETURN = 13;
const CHUNK = 2 ** 16;

/** Goes before a line break that was added later, so that a torn line is still known as one. */
const TORN_MARK = "\t";

/** The mode of a new file that only its owner may read. */
export const PRIVATE = 0o600;

const decoder = new TextDecoder();
const flush = promisify(fdatasync);

/** Undefined for text that is not whole JSON. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** How many bytes the lines that have their line breaks take. */
function endedLength(bytes: Buffer): number {
  return Math.max(bytes.lastIndexOf(NEWLINE), bytes.lastIndexOf(RETURN)) + 1;
}

function isTorn(unended: Buffer): boolean {
  return jsonOf(decoder.decode(unended)) === undefined;
}

/**
 * What `parse` makes of each line, a chunk at a time. It is given undefined for a damaged line, and
 * either throws or returns undefined to skip it. `position` moves past what was read, so a later call
 * reads only what was added. A missing file has no lines.
 */
export function* readJsonl<Value>(
  path: string,
  parse: (value: unknown, line: string) => Value | undefined,
  position = { offset: 0 },
): Generator<Value> {
  if (!existsSync(path)) return;
  const descriptor = openSync(path, "r");
  try {
    for (let buffer = Buffer.allocUnsafe(CHUNK); ; ) {
      const read = readSync(descriptor, buffer, 0, buffer.length, position.offset);
      const ended = endedLength(buffer.subarray(0, read));
      if (ended === 0 && read === buffer.length) {
        buffer = Buffer.allocUnsafe(2 * read);
        continue;
      }
      const bytes = buffer.subarray(0, ended || read);
      if (ended === 0 && isTorn(bytes)) return;
      const values: Value[] = [];
      for (const line of decoder.decode(bytes).split(/[\r\n]/)) {
        if (line.trim() === "") continue;
        const json = jsonOf(line);
        const value =
          json === undefined && line.endsWith(TORN_MARK) ? undefined : parse(json, line);
        if (value !== undefined) values.push(value);
      }
      position.offset += bytes.length;
      yield* values;
    }
  } finally {
    closeSync(descriptor);
  }
}

/**
 * `new` and `sole` are for a file's only writer, and `new` never opens a file that exists. Several
 * processes may append to a `shared` file at once: the system keeps each append whole and in one order.
 */
type Access = "new" | "sole" | "shared";

export class JsonlWriter {
  /** In bytes, for a file with no other writer. */
  size = 0;
  private descriptor: number | null;

  constructor(
    readonly path: string,
    private readonly access: Access,
    mode?: number,
  ) {
    this.descriptor = openWithFolder(path, access === "new" ? "ax" : "a+", mode);
    try {
      if (access !== "new") this.endLastLine();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Takes whole lines. If it throws, as on a full disk, the only writer of a file has added none. */
  append(lines: string | Uint8Array): void {
    const descriptor = this.open();
    const bytes = typeof lines === "string" ? Buffer.from(lines) : lines;
    try {
      let written = writeSync(descriptor, bytes);
      while (written < bytes.length) {
        // The rest could land behind another process's line.
        if (this.access === "shared") throw new Error(`${this.path}: disk full`);
        written += writeSync(descriptor, bytes, written);
      }
    } catch (error) {
      if (this.access !== "shared") ftruncateSync(descriptor, this.size);
      throw error;
    }
    this.size += bytes.length;
  }

  /** An append outlives the process at once. After a flush it outlives a power cut too. */
  flush(): Promise<void> | undefined {
    return this.descriptor === null ? undefined : flush(this.descriptor);
  }

  flushSync(): void {
    fdatasyncSync(this.open());
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private open(): number {
    if (this.descriptor === null) throw new Error(`${this.path} is closed`);
    return this.descriptor;
  }

  /** A torn line is removed, or marked where another process may be appending behind it. */
  private endLastLine(): void {
    const descriptor = this.open();
    this.size = fstatSync(descriptor).size;
    const last = Buffer.of(NEWLINE);
    readSync(descriptor, last, 0, 1, Math.max(0, this.size - 1));
    if (last[0] === NEWLINE) return;
    if (this.access === "shared") {
      this.append(`${TORN_MARK}\n`);
      return;
    }
    const bytes = readFileSync(this.path);
    const ended = endedLength(bytes);
    if (isTorn(bytes.subarray(ended))) this.size = ended;
    ftruncateSync(descriptor, this.size);
    if (this.size > 0 && bytes[this.size - 1] !== NEWLINE) this.append("\n");
  }
}

/** Opens a file, appends to it and closes it. */
export function appendJsonl(
  path: string,
  access: Access,
  values: readonly object[],
  mode?: number,
): void {
  const file = new JsonlWriter(path, access, mode);
  try {
    for (let from = 0; from < values.length; from += 1000) {
      file.append(formatLines(values.slice(from, from + 1000)));
    }
  } finally {
    file.close();
  }
}

/** Replaces a file in one step, unless `wanted` says no once the new one is on the disk. */
export function replaceJsonl(
  path: string,
  values: readonly object[],
  mode?: number,
  wanted = () => true,
): void {
  const draft = `${path}.${process.pid}.new`;
  rmSync(draft, { force: true });
  try {
    appendJsonl(draft, "new", values, mode);
    const written = new JsonlWriter(draft, "sole");
    written.flushSync();
    written.close();
    if (wanted()) renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

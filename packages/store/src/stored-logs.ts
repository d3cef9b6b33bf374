import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, type Log, LogError, parseLog } from "@tiltyard/engine";
import { jsonOf } from "./jsonl.ts";

/** Holds the logs of matches between bots, whole and end to end, in a few large files. */
export const BULK = "bulk";
/** Holds a file for each match that is written as it is played. */
export const MATCHES = "matches";
/** Holds the logs that `serve` resumes. They move to `matches` when they end. */
export const LIVE = "live";

const HEADER = Buffer.from('{"type":"match"');
const NEXT_HEADER = Buffer.from(`\n${HEADER}`);
const NEWLINE = 10;
const RETURN = 13;

/** One match's log, and where it is kept. */
export interface StoredLog {
  id: string;
  file: string;
  /** The line number of its header in the file, from 1. */
  line: number;
  /** Its first byte in the file, and its length. */
  at: number;
  bytes: number;
  /** A standalone log. */
  text: string;
}

export function matchFile(id: string): string {
  return `${MATCHES}/${id}.jsonl`;
}

/** The log files in one subfolder, as paths from the run or arena. */
export function logFiles(path: string, folder: string): string[] {
  if (!existsSync(join(path, folder))) return [];
  const names = readdirSync(join(path, folder)).filter((name) => /^\w+\.jsonl$/.test(name));
  return names.sort().map((name) => `${folder}/${name}`);
}

/** A CR that ends a line alone becomes LF, so that the file is not taken for one torn line. Offsets stay. */
export function readLogBytes(file: string): Buffer {
  const content = readFileSync(file);
  for (let at = content.indexOf(RETURN); at >= 0; at = content.indexOf(RETURN, at + 1)) {
    if (content[at + 1] !== NEWLINE) content[at] = NEWLINE;
  }
  return content;
}

function idOf(text: string): string | undefined {
  const { id } = Object(jsonOf(text.trimStart().split("\n", 1)[0] ?? ""));
  return typeof id === "string" ? id : undefined;
}

/** Whether a log starts at this byte, as far as the file goes. */
export function startsLog(content: Buffer, at: number): boolean {
  const start = content.subarray(at, at + HEADER.length);
  return content[at - 1] === NEWLINE && start.equals(HEADER.subarray(0, start.length));
}

function countLines(content: Buffer, from: number, to: number): number {
  let lines = 0;
  for (let at = content.indexOf(NEWLINE, from); at >= 0 && at < to; lines++) {
    at = content.indexOf(NEWLINE, at + 1);
  }
  return lines;
}

/** A crash leaves no result, and harms only the last row. Other damage is for a reader to name. */
function isCutOff(rows: readonly string[]): boolean {
  const intact = rows.slice(0, -1).every((row) => row.trim() === "" || jsonOf(row) !== undefined);
  return intact && !rows.some((row) => Object(jsonOf(row)).type === "result");
}

/** The logs of a bulk file from a byte on. A last one that was cut off in writing is no match. */
export function* bulkLogs(file: string, content: Buffer, from = 0): Generator<StoredLog> {
  const decoder = new TextDecoder();
  let line = 1 + countLines(content, 0, from);
  for (let at = from; at < content.length; ) {
    const next = content.indexOf(NEXT_HEADER, content.indexOf(HEADER, at) + 1) + 1;
    let end = next > at ? next : content.length;
    if (end === content.length) {
      const rows = decoder.decode(content.subarray(at)).split("\n");
      if (isCutOff(rows)) return;
      // What follows the last line break is a partial header, unless it is a whole line.
      if (jsonOf(rows.at(-1) ?? "") === undefined) end = content.lastIndexOf(NEWLINE) + 1;
    }
    const text = decoder.decode(content.subarray(at, end));
    yield { id: idOf(text) ?? "", file, line, at, bytes: end - at, text };
    line += countLines(content, at, end);
    at = end;
  }
}

/** Undefined if the file was cut off inside its header, or has just moved out of `live`. */
export function singleLog(file: string): StoredLog | undefined {
  let content: Buffer;
  try {
    content = readLogBytes(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    throw error;
  }
  const text = new TextDecoder().decode(content);
  const id = idOf(text);
  if (id === undefined && !text.includes("\n")) return;
  return { id: id ?? "", file, line: 1, at: 0, bytes: content.length, text };
}

/** Every log of a run or an arena, unfinished ones too, straight from their files and one at a time. */
export function* folderLogs(path: string): Generator<StoredLog> {
  const seen = new Set<string>();
  for (const folder of [LIVE, MATCHES]) {
    for (const name of logFiles(path, folder)) {
      const log = singleLog(join(path, name));
      if (log && !seen.has(log.id)) yield log;
      if (log?.id && folder === LIVE) seen.add(log.id);
    }
  }
  for (const name of logFiles(path, BULK)) {
    const file = join(path, name);
    yield* bulkLogs(file, readLogBytes(file));
  }
}

/** Parses a stored log for `use`. A fault that either finds is given its file and line. */
export function withLog<Value>(stored: StoredLog, use: (log: Log) => Value): Value {
  try {
    const log = parseLog(stored.text);
    if (log.damage && !log.damage.torn) throw log.damage.error;
    return use(log);
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    throw new InputError(`${stored.file}, line ${stored.line + error.line - 1}: ${error.fault}`);
  }
}

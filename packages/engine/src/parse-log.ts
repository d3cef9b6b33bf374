import { z } from "zod";
import { describeFaults, InputError } from "./input-error.ts";
import { type Header, type Line, LOG_FORMAT, lineSchema } from "./log.ts";
import { oneLine } from "./plain-text.ts";

/** The first line of a log that cannot be read or does not replay. */
export class LogError extends InputError {
  override name = "LogError";
  constructor(
    readonly line: number,
    readonly fault: string,
  ) {
    super(`line ${line}: ${fault}`);
  }
}

export interface Log {
  header: Header;
  /** Every valid line, the header first. */
  lines: Line[];
  /** Each line's number in its file, from 1. */
  numbers: number[];
  /** The line at which reading stopped. `torn` marks a last line that was cut off in writing. */
  damage?: { error: LogError; torn: boolean };
}

const NOT_JSON = "this is not a whole line of JSON";

/** Three times as fast as the plain schema. Only a command that reads a log pays to make it. */
let compiled: typeof lineSchema | undefined;

/** The line, or what is wrong with it. */
function parseLine(text: string): Line | string {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return NOT_JSON;
  }
  compiled ??= z.compile(lineSchema);
  const parsed = compiled.safeParse(value);
  if (parsed.success) return parsed.data;
  const { type, format } = Object(value);
  if (type === "match" && format > LOG_FORMAT) {
    return `the log has format ${format}, and this Tiltyard reads up to ${LOG_FORMAT}; upgrade it`;
  }
  return `this is not a line of a Tiltyard log (${oneLine(describeFaults(parsed.error), 200)})`;
}

/** Reads up to the first damaged line, so that an earlier illegal move is still found first. */
export function parseLog(text: string): Log {
  const rows = text.split(/\r\n?|\n/);
  const lines: Line[] = [];
  const numbers: number[] = [];
  let damage: Log["damage"];
  for (const [index, row] of rows.entries()) {
    if (row.trim() === "") continue;
    const line = parseLine(row);
    if (typeof line === "string") {
      const torn = index === rows.length - 1 && row.startsWith("{") && line === NOT_JSON;
      const fault = torn ? "the log is torn: its last line was cut off" : line;
      damage = { error: new LogError(index + 1, fault), torn };
      break;
    }
    lines.push(line);
    numbers.push(index + 1);
  }
  const [header] = lines;
  if (!header) throw damage?.error ?? new LogError(1, "the log is empty");
  if (header.type !== "match") {
    throw new LogError(numbers[0] ?? 1, `a log starts with a "match" line, not "${header.type}"`);
  }
  return { header, lines, numbers, damage };
}

/** Wraps the lines of a match that is already in memory. */
export function logOf(lines: Line[]): Log {
  const [header] = lines;
  if (header?.type !== "match") throw new LogError(1, 'a log starts with a "match" line');
  return { header, lines, numbers: lines.map((_, index) => index + 1) };
}

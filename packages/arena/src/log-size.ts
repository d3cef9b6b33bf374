import { type CallLine, formatLines, type Line } from "@tiltyard/engine";
import { LOG_SIZE_LIMIT } from "@tiltyard/store";

export const LOG_FULL = `The log would pass its limit of ${LOG_SIZE_LIMIT / 2 ** 20} MiB, and could not be read back.`;

/** Bytes that a line must leave free: to say why the match stopped, and for the reply to a paid call. */
function headroom(line: Line): number {
  if (line.type === "reserve") return 4 * 2 ** 20;
  const closing =
    line.type === "stopped" ||
    line.type === "release" ||
    ("discarded" in line && line.discarded === LOG_FULL);
  return closing ? 0 : 2 ** 20;
}

function bytesOf(lines: readonly Line[]): number {
  return Buffer.byteLength(formatLines(lines));
}

/** Keeps a growing log within the size that a reader accepts, wherever it is stored. */
export class LogSize {
  private bytes = 0;
  private counted = 0;

  /** `log` is the match's own list, which grows. */
  constructor(private readonly log: readonly Line[]) {}

  fits(lines: readonly Line[]): boolean {
    this.bytes += bytesOf(this.log.slice(this.counted));
    this.counted = this.log.length;
    return this.bytes + bytesOf(lines) + Math.max(0, ...lines.map(headroom)) <= LOG_SIZE_LIMIT;
  }
}

/** What a call cost, without its text. */
export function costOnly(call: CallLine): CallLine {
  const texts = { system: undefined, tool: undefined, prompt: "", reply: { text: "" } };
  return { ...call, ...texts, discarded: LOG_FULL };
}

import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

/**
 * The lines of a file that are not blank, read a piece at a time. The last one may be cut off.
 * Each is trimmed, which also takes off a byte order mark.
 */
export function* linesOf(path: string): Generator<string> {
  const descriptor = openSync(path, "r");
  try {
    const piece = Buffer.allocUnsafe(2 ** 16);
    const decoder = new StringDecoder();
    let rest = "";
    for (let size = readSync(descriptor, piece); size > 0; size = readSync(descriptor, piece)) {
      const lines = decoder.write(piece.subarray(0, size)).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines.map((line) => line.trim()).filter(Boolean);
    }
    if (rest.trim() !== "") yield rest.trim();
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined for a line that is not whole JSON, as a crash leaves one. */
export function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

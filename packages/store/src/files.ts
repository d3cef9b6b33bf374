import { mkdirSync, openSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "@tiltyard/engine";

/** Opens a file to write, and makes its folder if that is missing. */
export function openWithFolder(path: string, flags: string, mode?: number): number {
  try {
    return openSync(path, flags, mode);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, flags, mode);
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text; save it as UTF-8",
};

export function cannotRead(path: string, error: unknown): InputError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new InputError(`Cannot read ${path}: ${CAUSES[code] ?? message}.`);
}

/**
 * Reads a text file that the user named, with no byte order mark and with LF for each line end.
 * `mayBeTorn` allows a last character that a crash cut in two.
 */
export function readText(path: string, limit: number, mayBeTorn = false): string {
  try {
    const stats = statSync(path);
    if (stats.size > limit) throw new Error(`it is over the limit of ${limit / 2 ** 20} MiB`);
    const decoder = new TextDecoder("utf-8", { fatal: true });
    return decoder.decode(readFileSync(path), { stream: mayBeTorn }).replace(/\r\n?/g, "\n");
  } catch (error) {
    throw cannotRead(path, error);
  }
}

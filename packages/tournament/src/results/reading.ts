import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type AnyGame, InputError, parseLog } from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import {
  folderLogs,
  holdsResults,
  isArena,
  type Results,
  type Run,
  readLogText,
  rewriteIndex,
  type StoredLog,
  scanArena,
  scanRun,
  takeLock,
} from "@tiltyard/store";
import { listed } from "../wording.ts";

export function lockRun(path: string): () => void {
  return takeLock(join(path, "lock"), `The run in ${path}`);
}

/** Undefined while the run is being played, or where its folder cannot be written. */
function tryLock(path: string): (() => void) | undefined {
  try {
    return lockRun(path);
  } catch {
    return undefined;
  }
}

/** Reads a run. A missing or stale index is rebuilt, and only that needs games that are not built in. */
export function readRun(path: string, games: readonly AnyGame[] = []): Run {
  const indexSize = () => statSync(join(path, "index.jsonl"), { throwIfNoEntry: false })?.size;
  const before = indexSize();
  const { run, staleIndex } = scanRun(path, (header) => gameOfLog(header, games));
  const unlock = staleIndex ? tryLock(path) : undefined;
  try {
    if (unlock && indexSize() === before) rewriteIndex(run);
  } catch {
    // The run was read in full. An index that cannot be saved is only rebuilt again next time.
  } finally {
    unlock?.();
  }
  return run;
}

/** Reads a run or an arena. Nothing is written to an arena's folder. */
export function readResults(path: string, games: readonly AnyGame[] = []): Results {
  if (!isArena(path)) return readRun(path, games);
  return scanArena(path, (header) => gameOfLog(header, games)).arena;
}

function notResults(folder: string): InputError {
  const inside = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => /\.jsonl$/i.test(path) || holdsResults(path));
  const advice =
    inside.length > 0
      ? `Name a log or a run in it: ${listed(inside)}.`
      : "Name a log, or the folder that a tournament, a gate or an arena wrote.";
  return new InputError(`${folder} is a folder, but neither a run nor an arena. ${advice}`);
}

/** The logs at a path, one at a time: a log's file, a run, an arena, or `FOLDER/ID` for one match. */
export function* logsAt(path: string): Generator<StoredLog> {
  if (holdsResults(path)) return yield* folderLogs(path);
  if (!existsSync(path) && holdsResults(dirname(path))) {
    for (const log of folderLogs(dirname(path))) {
      if (log.id === basename(path)) return yield log;
    }
    throw new InputError(`${dirname(path)} holds no match "${basename(path)}".`);
  }
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw notResults(path);
  const text = readLogText(path);
  const bytes = Buffer.byteLength(text);
  yield { id: parseLog(text).header.id, file: path, line: 1, at: 0, bytes, text };
}

// Marks a run while a queue server may hold lines of its logs that the folder lacks.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceJsonl } from "./jsonl.ts";

export function queuedFile(path: string): string {
  return join(path, "queued.json");
}

export function isQueued(path: string): boolean {
  return existsSync(queuedFile(path));
}

/** The caller holds the run's lock. The server's URL is not stored, since it may hold a password. */
export function setQueued(path: string, queued: boolean): void {
  if (queued) replaceJsonl(queuedFile(path), [{ format: 1 }]);
  else rmSync(queuedFile(path), { force: true });
}

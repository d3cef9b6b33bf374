import { InputError } from "@tiltyard/engine";
import { holdsResults, isRun, type StoredLog } from "@tiltyard/store";
import { logsAt } from "./reading.ts";

/** The one log at a path: a log's file, or `FOLDER/ID`. */
export function logAt(path: string): StoredLog {
  const [log] = holdsResults(path) ? [] : logsAt(path);
  if (log) return log;
  throw new InputError(
    `${path} is ${isRun(path) ? "a run" : "an arena"}. Name one match as ${path}/ID; \`export --format csv\` lists the ids.`,
  );
}

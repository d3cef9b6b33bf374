import { InputError } from "@tiltyard/engine";
import { isRun, type StoredLog } from "@tiltyard/store";
import { logsAt } from "./reading.ts";

/** The one log at a path: a log's file, or `RUN/ID`. */
export function logAt(path: string): StoredLog {
  const [log] = isRun(path) ? [] : logsAt(path);
  if (log) return log;
  throw new InputError(
    `${path} is a run. Name one match as ${path}/ID; \`export --format csv\` lists the ids.`,
  );
}

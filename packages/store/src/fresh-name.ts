import { join } from "node:path";
import { randomSecret } from "./ids.ts";

const RUNS_FOLDER = "tiltyard-runs";

/** A file or folder name under ./tiltyard-runs that sorts by time. */
export function freshName(label: string): string {
  const time = new Date()
    .toISOString()
    .replace(/[-:]|\..*/g, "")
    .replace("T", "-");
  return join(RUNS_FOLDER, `${time}-${label}-${randomSecret().slice(0, 4)}`);
}

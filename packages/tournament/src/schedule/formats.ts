import { gauntlet, roundRobin } from "./all-play.ts";
import { knockout } from "./knockout.ts";
import type { Entries, FixedFormat, Format, Schedule } from "./schedule.ts";
import { swiss } from "./swiss.ts";

const SCHEDULES = { "round-robin": roundRobin, gauntlet, swiss, knockout };

export function schedule(format: FixedFormat, entries: Entries): Schedule {
  return SCHEDULES[format](entries);
}

/** Whether the pairings depend on results, so that no agent can enter late. */
export function hasStages(format: Format): boolean {
  return format === "swiss" || format === "knockout";
}

import { join } from "node:path";
import { cached, type Header, InputError, LogError, parseLog } from "@tiltyard/engine";
import { INDEX, type IndexEntry, readIndex } from "./index-file.ts";
import { everPlanned, lastPlan, type Plan, readPlans } from "./plan.ts";
import {
  describeLog,
  type GameFinder,
  logText,
  type Results,
  type Scan,
  scanFolder,
  totalCost,
} from "./scan.ts";
import { withLog } from "./stored-logs.ts";
import { playDigest } from "./summary.ts";

/** What a tournament's or a gate's folder holds. */
export interface Run extends Results {
  plan: Plan;
}

function hasChance(header: Header, gameOf: GameFinder): boolean {
  try {
    return gameOf(header).chance;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A plug-in game need not be loaded to read its run, and only one without chance has openings.
    return !header.opening;
  }
}

/** An index of 0.1.0 has no `play`. Adds it from the logs, and says whether any entry needed it. */
function addPlay(path: string, entries: Iterable<IndexEntry>, gameOf: GameFinder): boolean {
  const chance = new Map<string, boolean>();
  let added = false;
  for (const entry of entries) {
    if (entry.play !== undefined || chance.get(entry.game)) continue;
    try {
      const { header, lines } = parseLog(logText(path, entry));
      if (cached(chance, entry.game, () => hasChance(header, gameOf))) continue;
      entry.play = playDigest(lines);
      added = true;
    } catch (error) {
      // A damaged log is for `verify` to report. Its entry is left unchanged.
      if (!(error instanceof LogError)) throw error;
    }
  }
  return added;
}

/** Reads a run, and says what a writer must repair. */
export function scanRun(
  path: string,
  gameOf: GameFinder,
  plans = readPlans(path),
): { run: Run; staleIndex: boolean; torn: Scan["torn"] } {
  const plan = lastPlan(path, plans);
  // A log is written before its entry, so this order is safe while the run is being played.
  const index = readIndex(join(path, INDEX));
  const scan = scanFolder(path, index, (stored, file) =>
    withLog(stored, (log) => describeLog(log, { ...stored, file }, gameOf)),
  );
  const { unfinished, unindexed, torn } = scan;
  const matches = [...scan.matches.values()];
  const upgraded = addPlay(path, matches, gameOf);
  return {
    run: { path, plan, ...everPlanned(plans), matches, unfinished, cost_usd: totalCost(scan) },
    staleIndex: upgraded || unindexed.length > 0 || index.lines !== matches.length,
    torn,
  };
}

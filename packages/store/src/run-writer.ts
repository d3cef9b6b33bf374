import { existsSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { at, formatLines, type Line, logOf } from "@tiltyard/engine";
import { INDEX, type IndexEntry, indexEntry } from "./index-file.ts";
import { appendJsonl, JsonlWriter, replaceJsonl } from "./jsonl.ts";
import { PLANS, type Plan, readPlans } from "./plan.ts";
import { type Run, scanRun } from "./run.ts";
import { costOf, type GameFinder, unfinishedMatch } from "./scan.ts";
import { BULK, matchFile } from "./stored-logs.ts";
import type { MatchSummary } from "./summary.ts";

/** Small enough to read whole. */
const BULK_FILE_SIZE = 32 * 2 ** 20;

/** Whole logs of finished matches, end to end. */
export interface Bundle {
  logs: Uint8Array;
  /** For each log, its length in bytes and what it comes to. */
  sizes: number[];
  summaries: MatchSummary[];
}

/** Replaces the index in one step. The caller holds the run's lock. */
export function rewriteIndex({ path, matches }: Run): void {
  replaceJsonl(join(path, INDEX), matches);
}

function recordPlan(path: string, plan: Plan): void {
  const line = JSON.stringify(plan);
  if (isDeepStrictEqual(readPlans(path).at(-1), JSON.parse(line))) return;
  const file = new JsonlWriter(join(path, PLANS), "sole");
  try {
    file.append(`${line}\n`);
    // Paid logs outlive a power cut, and are of no use to the run without its id and seed.
    file.flushSync();
  } finally {
    file.close();
  }
}

/** Adds to a run's folder, and keeps its cost and unfinished matches current. The caller holds the run's lock. */
export class RunWriter {
  readonly run: Run;
  /** Called with the matches that are added. To save memory, `run.matches` keeps only those found at first. */
  onFinished?: (entries: readonly IndexEntry[]) => void;
  private readonly index: JsonlWriter;
  private bulk?: { name: string; file: JsonlWriter };

  /** Unless `check` throws, records the plan and clears away what a crash left half written. */
  constructor(path: string, plan: Plan, gameOf: GameFinder, check: (run: Run) => void) {
    const { run, staleIndex, torn } = scanRun(path, gameOf, [...readPlans(path), plan]);
    check(run);
    recordPlan(path, plan);
    for (const { file, keep } of torn) {
      if (keep === 0) rmSync(join(path, file));
      else truncateSync(join(path, file), keep);
    }
    if (staleIndex) rewriteIndex(run);
    this.run = run;
    this.index = new JsonlWriter(join(path, INDEX), "sole");
  }

  /** Where a match that is written as it is played keeps its log. */
  livePath(id: string): string {
    return join(this.run.path, matchFile(id));
  }

  /** Counts a match whose log at `livePath` is finished and closed. */
  addLive(summary: MatchSummary): IndexEntry {
    const { size } = statSync(this.livePath(summary.id));
    const entry = indexEntry(summary, matchFile(summary.id), 0, size);
    this.count([entry]);
    this.replaceUnfinished(summary.id, costOf(entry));
    return entry;
  }

  /** Takes note of a match whose log at `livePath` was left without a result. */
  leaveLive(lines: Line[]): void {
    const { header } = logOf(lines);
    const match = unfinishedMatch(header, lines, matchFile(header.id));
    this.replaceUnfinished(match.id, match.usd);
    this.run.unfinished.push(match);
  }

  /** Stores the log of a match between bots that was left without a result. */
  addUnfinished(lines: Line[]): void {
    appendJsonl(this.livePath(logOf(lines).header.id), "new", lines);
    this.leaveLive(lines);
  }

  /** Removes such a log, if there is one, as its match is played again. */
  discardUnfinished(id: string): void {
    if (!this.run.unfinished.some((match) => match.id === id)) return;
    rmSync(this.livePath(id), { force: true });
    this.replaceUnfinished(id, 0);
  }

  addBundle({ logs, sizes, summaries }: Bundle): IndexEntry[] {
    const { name, file } = this.openBulk();
    let end = file.size;
    const entries = summaries.map((summary, index) => {
      const entry = indexEntry(summary, name, end, at(sizes, index));
      end += entry.bytes;
      return entry;
    });
    file.append(logs);
    this.count(entries);
    return entries;
  }

  close(): void {
    this.bulk?.file.close();
    this.index.close();
  }

  private replaceUnfinished(id: string, usd: number): void {
    const { run } = this;
    run.cost_usd += usd - (run.unfinished.find((match) => match.id === id)?.usd ?? 0);
    run.unfinished = run.unfinished.filter((match) => match.id !== id);
  }

  private count(entries: readonly IndexEntry[]): void {
    this.index.append(formatLines(entries));
    this.onFinished?.(entries);
  }

  private openBulk(): { name: string; file: JsonlWriter } {
    if (this.bulk && this.bulk.file.size < BULK_FILE_SIZE) return this.bulk;
    const { path } = this.run;
    for (let number = 1; ; number++) {
      const name = `${BULK}/${String(number).padStart(5, "0")}.jsonl`;
      if (existsSync(join(path, name))) continue;
      const file = new JsonlWriter(join(path, name), "new");
      this.bulk?.file.close();
      this.bulk = { name, file };
      return this.bulk;
    }
  }
}

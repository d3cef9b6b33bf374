import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type AnyGame,
  type Header,
  InputError,
  type Line,
  oneLine,
  replayLog,
  spending,
} from "@tiltyard/engine";
import { summarize } from "../summary.ts";
import { INDEX, type IndexEntry, indexEntry, readIndex } from "./index-file.ts";
import { everPlanned, lastPlan, type Plan, readPlans } from "./plan.ts";
import {
  BULK,
  bulkLogs,
  LIVE,
  liveLog,
  logFiles,
  type StoredLog,
  startsLog,
  withLog,
} from "./stored-logs.ts";

/** A match whose log has no result yet. */
interface Unfinished {
  id: string;
  file: string;
  game: string;
  agents: string[];
  usd: number;
}

/** What a run's folder holds. `games` and `agents` are all that ever entered. */
export interface Run extends Pick<Plan, "games" | "agents"> {
  path: string;
  plan: Plan;
  /** The finished matches, in no fixed order. */
  matches: IndexEntry[];
  unfinished: Unfinished[];
  /** Of unfinished matches too. */
  cost_usd: number;
}

/** A run as it was found, with what a writer must put right. */
interface Survey {
  run: Run;
  staleIndex: boolean;
  /** Files that a crash cut off, and how many of their bytes are sound. */
  torn: { file: string; keep: number }[];
}

export type GameFinder = (header: Header) => AnyGame;

export function costOf({ seats }: Pick<IndexEntry, "seats">): number {
  return seats.reduce((sum, seat) => sum + (seat.usd ?? 0), 0);
}

export function unfinishedMatch(header: Header, lines: readonly Line[], file: string): Unfinished {
  const agents = header.agents.map(({ name }) => name);
  return { id: header.id, file, game: header.game, agents, usd: spending(lines).usd };
}

function readStored(stored: StoredLog, file: string, gameOf: GameFinder): IndexEntry | Unfinished {
  return withLog(stored, (log) => {
    const { header, lines } = log;
    if (lines.some((line) => line.type === "result")) {
      const { referee } = replayLog(gameOf(header), log);
      return indexEntry(summarize(referee, lines), file, stored.at, stored.bytes);
    }
    return unfinishedMatch(header, lines, file);
  });
}

function endOf(entries: readonly IndexEntry[]): number {
  const last = entries.at(-1);
  return last ? last.at + last.bytes : 0;
}

/** The entries that cover a file from its start with no gap. */
function covering(entries: readonly IndexEntry[]): IndexEntry[] {
  const gap = entries.findIndex((entry, index) => {
    const before = entries[index - 1];
    return entry.at !== (before ? before.at + before.bytes : 0);
  });
  return entries.slice(0, gap < 0 ? undefined : gap);
}

/** Reads a run. The logs are the truth: the index is believed only where it fits their files. */
export function surveyRun(path: string, gameOf: GameFinder, plans = readPlans(path)): Survey {
  const plan = lastPlan(path, plans);
  // A log is written before its entry, so this order is sound while the run is being played.
  const index = readIndex(join(path, INDEX));
  const matches = new Map<string, IndexEntry>();
  const unfinished: Unfinished[] = [];
  const torn: Survey["torn"] = [];
  let rebuilt = false;

  function take(stored: StoredLog, file: string): void {
    const found = readStored(stored, file, gameOf);
    if ("seats" in found) {
      matches.set(found.id, found);
      rebuilt = true;
    } else {
      unfinished.push(found);
    }
  }

  for (const file of [...logFiles(path, LIVE), ...logFiles(path, BULK)]) {
    const full = join(path, file);
    let known = covering(index.byFile.get(file) ?? []);
    if (known.length > 0 && endOf(known) === statSync(full).size) {
      for (const entry of known) matches.set(entry.id, entry);
    } else if (file.startsWith(LIVE)) {
      const stored = liveLog(full);
      if (stored) take(stored, file);
      else torn.push({ file, keep: 0 });
    } else {
      const content = readFileSync(full);
      if (!startsLog(content, endOf(known))) known = [];
      for (const entry of known) matches.set(entry.id, entry);
      let keep = endOf(known);
      for (const stored of bulkLogs(full, content, keep)) {
        take(stored, file);
        keep = stored.at + stored.bytes;
      }
      if (keep < content.length || keep === 0) torn.push({ file, keep });
    }
  }

  let cost_usd = 0;
  for (const entry of matches.values()) cost_usd += costOf(entry);
  for (const { usd } of unfinished) cost_usd += usd;
  return {
    run: {
      path,
      plan,
      ...everPlanned(plans),
      matches: [...matches.values()],
      unfinished,
      cost_usd,
    },
    staleIndex: rebuilt || index.lines !== matches.size,
    torn,
  };
}

/** Takes one match out of a run, as a log that stands alone. */
export function runLog({ path, matches, unfinished }: Run, id: string): string {
  const open = unfinished.find((match) => match.id === id);
  if (open) return new TextDecoder().decode(readFileSync(join(path, open.file)));
  const entry = matches.find((match) => match.id === id);
  if (!entry) throw new InputError(`${path} holds no match "${oneLine(id, 40)}".`);
  const descriptor = openSync(join(path, entry.file), "r");
  try {
    const content = Buffer.alloc(entry.bytes);
    readSync(descriptor, content, 0, entry.bytes, entry.at);
    return new TextDecoder().decode(content);
  } finally {
    closeSync(descriptor);
  }
}

import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type AnyGame,
  cached,
  type Header,
  InputError,
  type Line,
  LogError,
  oneLine,
  parseLog,
  replayLog,
  type StoppedLine,
  spending,
} from "@tiltyard/engine";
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
import { playDigest, summarize } from "./summary.ts";

/** A match whose log has no result yet. */
interface Unfinished {
  id: string;
  file: string;
  game: string;
  agents: string[];
  usd: number;
  /** The id of its round. */
  round?: string;
  /** Why it has no result, if its log says. */
  stopped?: StoppedLine;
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
  const last = lines.findLast(({ type }) => type === "stopped" || type === "resumed");
  const stopped = last?.type === "stopped" ? last : undefined;
  const { id, game, round } = header;
  return { id, file, game, agents, usd: spending(lines).usd, round: round?.id, stopped };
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

function logText(path: string, { file, at, bytes }: IndexEntry): string {
  const descriptor = openSync(join(path, file), "r");
  try {
    const content = Buffer.alloc(bytes);
    readSync(descriptor, content, 0, bytes, at);
    return new TextDecoder().decode(content);
  } finally {
    closeSync(descriptor);
  }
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
      // A damaged log is for `verify` to name. Its entry stands as it is.
      if (!(error instanceof LogError)) throw error;
    }
  }
  return added;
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

  if (addPlay(path, matches.values(), gameOf)) rebuilt = true;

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
  return logText(path, entry);
}

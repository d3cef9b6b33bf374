// What a run's or an arena's folder holds. The logs are the truth: the index is trusted only where
// it fits their files.
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type AgentIdentity,
  type AnyGame,
  type Header,
  InputError,
  type Line,
  type Log,
  oneLine,
  replayLog,
  type StoppedLine,
  spending,
} from "@tiltyard/engine";
import type { GameSetup } from "./identity.ts";
import { type Index, type IndexEntry, indexEntry, type MatchSetup } from "./index-file.ts";
import type { Plan } from "./plan.ts";
import {
  BULK,
  bulkLogs,
  LIVE,
  logFiles,
  MATCHES,
  readLogBytes,
  type StoredLog,
  singleLog,
  startsLog,
} from "./stored-logs.ts";
import { summarize } from "./summary.ts";

/** A match whose log has no result yet. */
export interface Unfinished {
  id: string;
  file: string;
  /** Its label in the run, if it has one. */
  game: string;
  agents: string[];
  usd: number;
  /** As in a seat's summary. */
  abandoned_usd?: number;
  /** The id of its round. */
  round?: string;
  /** Why it has no result, if its log says. */
  stopped?: StoppedLine;
  /** It came from PGN, which gave it no result. */
  imported?: boolean;
  setup?: MatchSetup;
  started?: string;
}

/** What a run's or an arena's folder holds. `games` and `agents` are all that ever entered. */
export interface Results {
  path: string;
  /** An arena has none. */
  plan?: Plan;
  games: GameSetup[];
  agents: AgentIdentity[];
  /** The finished matches, in no fixed order. */
  matches: IndexEntry[];
  unfinished: Unfinished[];
  /** Of unfinished matches too. */
  cost_usd: number;
}

export interface Scan {
  matches: Map<string, IndexEntry>;
  unfinished: Unfinished[];
  /** The matches that the index lacks. */
  unindexed: IndexEntry[];
  /** Files that a crash cut off, and how many of their bytes are intact. */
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
  const { id, round } = header;
  const game = round?.label ?? header.game;
  const imported = header.imported && true;
  const { usd, abandonedUsd } = spending(lines);
  const cost = { usd, ...(abandonedUsd > 0 && { abandoned_usd: abandonedUsd }) };
  return { id, file, game, agents, ...cost, round: round?.id, stopped, imported };
}

export function totalCost({ matches, unfinished }: Scan): number {
  let usd = 0;
  for (const entry of matches.values()) usd += costOf(entry);
  return unfinished.reduce((sum, match) => sum + match.usd, usd);
}

/** Replays a log if it is finished. */
export function describeLog(
  log: Log,
  { file, at, bytes }: Pick<IndexEntry, "file" | "at" | "bytes">,
  gameOf: GameFinder,
): IndexEntry | Unfinished {
  const { header, lines } = log;
  if (!lines.some((line) => line.type === "result")) return unfinishedMatch(header, lines, file);
  return indexEntry(summarize(replayLog(gameOf(header), log).referee, lines), file, at, bytes);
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

/** `read` is asked about each log that the index does not cover, and may skip it. */
export function scanFolder(
  path: string,
  index: Index,
  read: (stored: StoredLog, file: string) => IndexEntry | Unfinished | undefined,
): Scan {
  const matches = new Map<string, IndexEntry>();
  const unfinished = new Map<string, Unfinished>();
  const unindexed: IndexEntry[] = [];
  const torn: Scan["torn"] = [];

  function take(stored: StoredLog, file: string): void {
    const found = read(stored, file);
    if (found && "seats" in found) {
      matches.set(found.id, found);
      unindexed.push(found);
    } else if (found) {
      unfinished.set(found.id, found);
    }
  }

  // Logs only move from the first folder to the second, so this order misses none.
  for (const folder of [LIVE, MATCHES]) {
    for (const file of logFiles(path, folder)) {
      const full = join(path, file);
      const size = statSync(full, { throwIfNoEntry: false })?.size;
      const entry = index.byFile.get(file)?.findLast(({ at, bytes }) => at === 0 && bytes === size);
      const stored = entry ? undefined : singleLog(full);
      if (entry) matches.set(entry.id, entry);
      else if (stored) take(stored, file);
      else torn.push({ file, keep: 0 });
    }
  }
  for (const file of logFiles(path, BULK)) {
    const full = join(path, file);
    let known = covering(index.byFile.get(file) ?? []);
    const indexed = known.length > 0 && endOf(known) === statSync(full).size;
    const content = indexed ? undefined : readLogBytes(full);
    if (content && !startsLog(content, endOf(known))) known = [];
    for (const entry of known) matches.set(entry.id, entry);
    if (!content) continue;
    let keep = endOf(known);
    for (const stored of bulkLogs(full, content, keep)) {
      take(stored, file);
      keep = stored.at + stored.bytes;
    }
    if (keep < content.length || keep === 0) torn.push({ file, keep });
  }
  const left = [...unfinished.values()].filter(({ id }) => !matches.has(id));
  return { matches, unfinished: left, unindexed, torn };
}

export function logText(path: string, { file, at, bytes }: IndexEntry): string {
  const descriptor = openSync(join(path, file), "r");
  try {
    const content = Buffer.alloc(bytes);
    readSync(descriptor, content, 0, bytes, at);
    return new TextDecoder().decode(content);
  } finally {
    closeSync(descriptor);
  }
}

/** Takes one match out of a run or an arena, as a standalone log. */
export function runLog({ path, matches, unfinished }: Results, id: string): string {
  const open = unfinished.find((match) => match.id === id);
  if (open) return new TextDecoder().decode(readFileSync(join(path, open.file)));
  const entry = matches.find((match) => match.id === id);
  if (!entry) throw new InputError(`${path} holds no match "${oneLine(id, 40)}".`);
  if (entry.bytes === 0) throw new InputError(`The log of ${id} was deleted from ${path}.`);
  return logText(path, entry);
}

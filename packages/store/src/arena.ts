// An arena's folder. It is laid out as a run's, but has no plan, and several processes may write to it.

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type AnyGame, cached, type Header, InputError, type Log } from "@tiltyard/engine";
import { agentKey, type GameSetup } from "./identity.ts";
import { INDEX, type IndexEntry, indexEntry, type MatchSetup, readIndex } from "./index-file.ts";
import { OLD_LADDER, type Participants, readOldLadder, setupFinder } from "./old-ladder.ts";
import { isRun } from "./plan.ts";
import {
  describeLog,
  type GameFinder,
  type Results,
  scanFolder,
  totalCost,
  type Unfinished,
  unfinishedMatch,
} from "./scan.ts";
import { SPENDING } from "./spending-file.ts";
import { LIVE, logFiles, MATCHES, matchFile, type StoredLog, withLog } from "./stored-logs.ts";

const OWN_FILES = ["tokens.jsonl", SPENDING, OLD_LADDER];

/** The JSON Lines files of an arena's folder that are not logs. */
export const ARENA_FILES = [...OWN_FILES, INDEX];

export const MATCH_ID = /^m[\da-f]{12}$/;

export function isArena(path: string): boolean {
  const has = (name: string) => existsSync(join(path, name));
  if (isRun(path)) return false;
  if (OWN_FILES.some(has) || (has(MATCHES) && has(LIVE))) return true;
  return logFiles(path, MATCHES).some((file) => MATCH_ID.test(basename(file, ".jsonl")));
}

/** Whether a path is the folder of a run or of an arena. */
export function holdsResults(path: string): boolean {
  return isRun(path) || isArena(path);
}

export function gameSetupOf({ agents, practice: _, ...game }: MatchSetup): GameSetup {
  return { ...game, seats: agents.length };
}

export function withSetup<Match>(match: Match, header: Header, rules?: AnyGame) {
  const { game, version, talk, agents, practice, started } = header;
  // Imported games are rated together, though their options hold each one's starting position.
  const options = header.imported ? {} : header.options;
  const former = rules?.formerOptions;
  return { ...match, setup: { game, version, options, former, talk, agents, practice }, started };
}

/** Gives the matches of one setup one object, and lists each game and agent once, in order. */
function shareSetups(matches: readonly (IndexEntry | Unfinished)[]): Participants {
  const setups = new Map<string, MatchSetup>();
  for (const match of matches) {
    const { setup } = match;
    if (setup) match.setup = cached(setups, JSON.stringify(setup), () => setup);
  }
  const games = [...setups.values()].map(gameSetupOf);
  const agents = [...setups.values()].flatMap((setup) => setup.agents);
  return {
    games: [...new Map(games.map((game) => [JSON.stringify(game), game])).values()],
    agents: [...new Map(agents.map((agent) => [agent.name + agentKey(agent), agent])).values()],
  };
}

export function byStart(one: { started?: string }, other: { started?: string }): number {
  const [first, second] = [one.started ?? "", other.started ?? ""];
  return first < second ? -1 : first > second ? 1 : 0;
}

export interface ArenaReading {
  /** Called for each log that cannot be read, which is then skipped. By default it is an error. */
  onSkipped?(error: InputError): void;
  /** What the arena now offers. It helps to place the matches of 0.1.0 whose logs were deleted. */
  offered?: Participants;
}

/**
 * Reads an arena, oldest match first, and writes nothing. Unlike a run, it keeps a result whose log
 * was deleted or no longer replays, since an arena outlives its logs and its games' versions.
 */
export function scanArena(
  path: string,
  gameOf: GameFinder,
  { onSkipped, offered }: ArenaReading = {},
): { arena: Results; unindexed: IndexEntry[] } {
  const index = readIndex(join(path, INDEX));
  // Entries with no setup were left by a run that has lost its plan.
  for (const [file, entries] of index.byFile) if (!entries[0]?.setup) index.byFile.delete(file);
  const indexed = new Map([...index.byFile.values()].flat().map((entry) => [entry.id, entry]));
  const old = readOldLadder(path);

  function describe(log: Log, { id, bytes }: StoredLog, file: string): IndexEntry | Unfinished {
    const { header, lines } = log;
    const earlier = indexed.get(id) ?? old.get(id)?.summary;
    try {
      const match = describeLog(log, { file, at: 0, bytes }, gameOf);
      if ("seats" in match || !earlier) return withSetup(match, header, gameOf(header));
    } catch (error) {
      const finished = lines.some(({ type }) => type === "result");
      if (!(error instanceof InputError) || (finished && !earlier)) throw error;
    }
    return withSetup(
      earlier ? indexEntry(earlier, file, 0, bytes) : unfinishedMatch(header, lines, file),
      header,
    );
  }

  const scan = scanFolder(path, index, (stored, file) => {
    try {
      return withLog(stored, (log) => describe(log, stored, file));
    } catch (error) {
      if (!onSkipped || !(error instanceof InputError)) throw error;
      onSkipped(error);
    }
  });
  const { matches, unfinished, unindexed } = scan;
  for (const [id, entry] of indexed) if (!matches.has(id)) matches.set(id, { ...entry, bytes: 0 });
  const logless = [...old].filter(([id]) => !matches.has(id));
  if (logless.length > 0) {
    const { games, agents } = shareSetups([...matches.values()]);
    const setupOf = setupFinder({
      games: [...(offered?.games ?? []), ...games],
      agents: [...(offered?.agents ?? []), ...agents],
    });
    for (const [id, line] of logless) {
      matches.set(id, { ...indexEntry(line.summary, matchFile(id), 0, 0), setup: setupOf(line) });
    }
  }
  const finished = [...matches.values()].sort(byStart);
  const entrants = shareSetups([...finished, ...unfinished.sort(byStart)]);
  return {
    arena: { path, ...entrants, matches: finished, unfinished, cost_usd: totalCost(scan) },
    unindexed,
  };
}

/** Whether a match's log waits in `live` for `serve` to finish it. */
export function isLive({ file }: { file: string }): boolean {
  return file.startsWith(`${LIVE}/`);
}

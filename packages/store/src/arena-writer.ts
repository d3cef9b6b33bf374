import { existsSync, mkdirSync, renameSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError, type Referee } from "@tiltyard/engine";
import { type ArenaReading, isLive, MATCH_ID, scanArena, withSetup } from "./arena.ts";
import { INDEX, type IndexEntry, indexEntry } from "./index-file.ts";
import { appendJsonl, PRIVATE } from "./jsonl.ts";
import { isRun } from "./plan.ts";
import type { GameFinder, Results } from "./scan.ts";
import { LIVE, logFiles, MATCHES, matchFile } from "./stored-logs.ts";
import type { MatchSummary } from "./summary.ts";

/** Adds to an arena's folder. The index is only ever appended to, so it needs no lock. */
export class ArenaWriter {
  /** Where the logs of this process's matches are written. */
  private readonly playing: string;

  /** The matches of a process that holds the folder's lock are `resumable` by the next. */
  constructor(
    readonly path: string,
    resumable: boolean,
  ) {
    if (isRun(path)) throw new InputError(`${path} holds a run. Choose another --data.`);
    this.playing = join(path, resumable ? LIVE : MATCHES);
    // The logs of live matches hold their seeds.
    for (const folder of [join(path, MATCHES), this.playing]) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    }
  }

  livePath(id: string): string {
    return join(this.playing, `${id}.jsonl`);
  }

  /** Where the log of a match that is over would be. Undefined if the text is no match's id. */
  endedPath(id: string): string | undefined {
    return MATCH_ID.test(id) ? join(this.path, matchFile(id)) : undefined;
  }

  /** The logs that the last server left in play. */
  leftInPlay(): string[] {
    return logFiles(this.path, LIVE).map((file) => join(this.path, file));
  }

  /**
   * Indexes the finished logs that a crash, or 0.1.0, left out. If it is interrupted, the next call
   * adds the rest.
   */
  updateIndex(gameOf: GameFinder, reading: ArenaReading): Results {
    const { arena, unindexed } = scanArena(this.path, gameOf, reading);
    this.append(unindexed.filter((entry) => !isLive(entry)));
    return arena;
  }

  /** Moves the `files` of a match that is over into `matches`, and indexes it if it has a result. */
  add({ header, game }: Referee, files: readonly string[], summary?: MatchSummary): void {
    for (const file of files.filter((one) => existsSync(one))) {
      renameSync(file, join(this.path, MATCHES, basename(file)));
    }
    if (!summary) return;
    const file = matchFile(header.id);
    const { size } = statSync(join(this.path, file));
    this.append([withSetup(indexEntry(summary, file, 0, size), header, game)]);
  }

  /** Changes when any process indexes a match, or puts a log in `matches`. */
  stamp(): string {
    const stats = (name: string) => statSync(join(this.path, name), { throwIfNoEntry: false });
    return `${stats(INDEX)?.size} ${stats(MATCHES)?.mtimeMs}`;
  }

  private append(entries: readonly IndexEntry[]): void {
    if (entries.length > 0) appendJsonl(join(this.path, INDEX), "shared", entries, PRIVATE);
  }
}

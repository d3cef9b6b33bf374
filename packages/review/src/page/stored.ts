// Logs, runs and arenas on disk, as the page shows them.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type AnyGame, type Log, parseLog } from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import { gradesFile, type Results, readGrades, runLog } from "@tiltyard/store";
import { logsAt, readResults, reportResults } from "@tiltyard/tournament";
import { gradesOf } from "../grading/report.ts";
import type { Home, Replay } from "./data.ts";
import { runHome } from "./home.ts";
import { replayOf } from "./replay.ts";

export interface Reading {
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  redact?: boolean;
}

/** Reads the grades at a path once, for all of its logs. */
function replayer(
  graded: string,
  { games, redact = false }: Reading,
  labels?: Map<string, string>,
) {
  const grades = readGrades(graded);
  return (log: Log): Replay => {
    const showing = { redact, labels, grades: grades.get(log.header.id) };
    return replayOf(gameOfLog(log.header, games), log, showing);
  };
}

/** `path` is a log's file, or `FOLDER/ID`. */
export function storedReplay(path: string, reading: Reading): Replay {
  const [stored] = logsAt(path);
  const log = parseLog(stored?.text ?? "");
  return replayer(existsSync(path) ? path : dirname(path), reading)(log);
}

export interface StoredRun {
  run: Results;
  home: Home;
  /** Whether habits and grades were left out. */
  brief: boolean;
  /** Throws an InputError if the run has no such match. */
  replay(id: string): Replay;
}

/** Habits and grades take time to gather in a run of more matches than this. */
const LARGE_RUN = 5000;

/** With `quick`, a large run is read without its habits and grades. */
export function storedRun(path: string, reading: Reading, quick = false): StoredRun {
  const run = readResults(path, reading.games);
  const unfinished = run.unfinished.map(({ id, game, agents }) => ({
    id,
    game,
    seats: agents.map((agent) => ({ agent })),
  }));
  const brief = quick && run.matches.length > LARGE_RUN;
  const report = reportResults([run], { games: reading.games, habits: !brief });
  const home = runHome(run, report, {
    shown: [...run.matches, ...unfinished],
    redact: reading.redact ?? false,
    grades: brief || !existsSync(gradesFile(path)) ? [] : gradesOf(run),
  });
  const replay = replayer(path, reading, new Map(home.names));
  return {
    run,
    home,
    brief,
    replay: (id) => replay(parseLog(runLog(run, id))),
  };
}

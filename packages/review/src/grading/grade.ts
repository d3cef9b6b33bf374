import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import {
  type AnyGame,
  at,
  digest,
  InputError,
  type Log,
  replayLog,
  VERSION,
} from "@tiltyard/engine";
import { builtInGames, chess } from "@tiltyard/games";
import { gameOfLog, ThreadPool } from "@tiltyard/host";
import {
  GRADES_FORMAT,
  gradesFile,
  holdsResults,
  type MatchGrades,
  type MoveGrade,
  readGrades,
  type StoredLog,
  storeGrades,
  withLog,
} from "@tiltyard/store";
import { logsAt } from "@tiltyard/tournament";
import type { EngineOptions } from "./chess-grader.ts";
import { type Grader, judgeGrader } from "./grader.ts";
import { roundedGrade } from "./loss.ts";
import { gradeMoves, gradeTasks } from "./match-grades.ts";
import { type GameGrades, GradeTally } from "./tally.ts";

export interface GradeOptions extends EngineOptions {
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** How many matches are graded at once. By default one for each core; 1 starts no thread. */
  jobs?: number;
  /** False keeps the grades out of the folder, and so out of its report. */
  store?: boolean;
  /** Called with how many matches are done so far, and how many there are. */
  onProgress?(matches: number, total: number): void;
}

export interface GradeReport {
  /** Where each move's grade is stored. */
  file: string;
  games: GameGrades[];
  /** The games that were skipped, since nothing grades their moves. */
  skipped: string[];
  /** Each move, when one match was graded and not a run. `number` is the replay's. */
  moves?: (MoveGrade & { agent: string; number: string })[];
  /** True if the signal came first. What was graded until then is stored and reported. */
  interrupted: boolean;
}

/** A later Tiltyard may judge differently, so its version counts too. */
function digestOf({ header, lines }: Log): string {
  const play = lines.filter(({ type }) => type === "move" || type === "forfeit");
  return digest([VERSION, header.version, header.commitment, header.digest, play]);
}

function nothingToGrade(path: string, skipped: readonly string[]): InputError {
  if (skipped.length === 0) return new InputError(`${path} holds no match to grade.`);
  const graded = builtInGames.filter((game) => game === chess || game.judge?.grade);
  const names = graded.map(({ name }) => name).join(", ");
  return new InputError(`No judge grades the moves of ${skipped.join(" or ")}. Graded: ${names}.`);
}

/** For each seat, the number that a replay gives each of its moves. */
function moveNumbers(game: AnyGame, log: Log): string[][] {
  const numbers = log.header.agents.map((): string[] => []);
  replayLog(game, log).referee.steps.forEach(({ before, moves }, index) => {
    const number = game.moveNumber?.(game.view(before, null)) ?? String(index + 1);
    for (const { seat } of moves) at(numbers, seat).push(number);
  });
  return numbers;
}

function countLogs(path: string): number {
  let count = 0;
  for (const _ of logsAt(path)) count++;
  return count;
}

/** Grades each move of a log, a run, an arena or `FOLDER/ID`. Grades that are stored already are used again. */
export async function gradeLogs(path: string, options: GradeOptions = {}): Promise<GradeReport> {
  if (options.jobs !== undefined && !(Number.isInteger(options.jobs) && options.jobs >= 1)) {
    throw new InputError("jobs must be a whole number, 1 or more.");
  }
  const single = !holdsResults(path);
  const total = single ? 1 : countLogs(path);
  const jobs = Math.min(options.jobs ?? Infinity, availableParallelism(), total);
  // The first failure stops the other jobs too.
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  const pool = new ThreadPool({
    script: new URL("./grade.worker.js", import.meta.url),
    inline: gradeTasks(signal),
    size: jobs > 1 ? jobs : 0,
    timeout: null,
  });
  const stored = readGrades(path);
  const tally = new GradeTally();
  const skipped = new Set<string>();
  const file = gradesFile(path);
  const logs = logsAt(path);
  let moves: GradeReport["moves"];
  let done = 0;

  async function byJudge(entry: StoredLog, game: AnyGame): Promise<MoveGrade[]> {
    const graded = await pool.run("grade", entry, { game, signal });
    if ("refusal" in graded) throw new InputError(graded.refusal);
    return graded;
  }

  async function gradeMatch(entry: StoredLog, engine: () => Promise<Grader>): Promise<void> {
    const log = withLog(entry, (parsed) => parsed);
    const { id, seed, agents } = log.header;
    const game = gameOfLog(log.header, options.games);
    const grader = game === chess ? await engine() : judgeGrader(game);
    if (!grader) {
      skipped.add(game.name);
      return;
    }
    const about = { match: id, game: game.name, basis: grader.basis, digest: digestOf(log) };
    let grades: MatchGrades | undefined = stored.get(id);
    if (grades?.digest !== about.digest || grades.basis !== about.basis) {
      const work = game === chess ? gradeMoves(entry, game, grader, signal) : byJudge(entry, game);
      grades = { format: GRADES_FORMAT, ...about, moves: await work };
      if (options.store !== false) storeGrades(file, grades);
    }
    const names = agents.map(({ name }) => name);
    tally.add(
      { ...grades, game: log.header.round?.label ?? game.name },
      { names, seed, scoring: game.scoring },
    );
    if (!single) return;
    const numbers = moveNumbers(game, log);
    moves = grades.moves.map(({ grade, ...made }) => ({
      number: at(at(numbers, made.seat), made.turn - 1),
      agent: at(names, made.seat),
      ...made,
      grade: grade && roundedGrade(grade, made.move),
    }));
  }

  /** Takes logs until none is left. Each job has a chess engine of its own, once it needs one. */
  async function job(): Promise<void> {
    let started: Grader | undefined;
    async function engine(): Promise<Grader> {
      started ??= await (await import("./chess-grader.ts")).chessGrader({ ...options, signal });
      return started;
    }
    try {
      for (const entry of logs) {
        await gradeMatch(entry, engine);
        done++;
        options.onProgress?.(done, Math.max(done, total));
        await setImmediate();
        signal.throwIfAborted();
      }
    } catch (error) {
      if (!signal.aborted) failure.abort(error);
    } finally {
      await started?.close?.();
    }
  }

  await Promise.all(Array.from({ length: jobs }, job)).finally(() => pool.close());
  failure.signal.throwIfAborted();
  const interrupted = signal.aborted;
  const games = tally.report();
  if (games.length === 0 && !interrupted) throw nothingToGrade(path, [...skipped]);
  return { file, games, skipped: [...skipped].sort(), interrupted, ...(moves && { moves }) };
}

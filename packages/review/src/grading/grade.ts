import { setImmediate } from "node:timers/promises";
import {
  type AnyGame,
  at,
  digest,
  InputError,
  type Log,
  replayLog,
  type Step,
  VERSION,
} from "@tiltyard/engine";
import { builtInGames, chess } from "@tiltyard/games";
import { gameOfLog } from "@tiltyard/host";
import {
  GRADES_FORMAT,
  gradesFile,
  holdsResults,
  type MatchGrades,
  type MoveGrade,
  readGrades,
  storeGrades,
  withLog,
} from "@tiltyard/store";
import { logsAt } from "@tiltyard/tournament";
import type { EngineOptions } from "./chess-grader.ts";
import { type Grader, judgeGrader } from "./grader.ts";
import { type GameGrades, GradeTally } from "./tally.ts";

export interface GradeOptions extends EngineOptions {
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** Hears how many matches are graded so far. */
  onProgress?(matches: number): void;
}

export interface GradeReport {
  /** Where each move's grade is stored. */
  file: string;
  games: GameGrades[];
  /** The games that were skipped, since nothing grades their moves. */
  skipped: string[];
  /** Each move, when one match was graded and not a run. */
  moves?: (MoveGrade & { agent: string })[];
  /** True if the signal came first. What was graded until then is stored and reported. */
  interrupted: boolean;
}

/** Milliseconds of grading after which a signal gets its chance to be heard. */
const LONGEST_DEAF_MS = 50;

/** Judges work synchronously, so Ctrl-C is heard only if the event loop is given a turn. */
async function listenFor(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}

async function graderOf(game: AnyGame, options: GradeOptions): Promise<Grader | undefined> {
  if (game !== chess) return judgeGrader(game);
  return (await import("./chess-grader.ts")).chessGrader(options);
}

/** A blind move whose turn was never resolved is left out, like an opening, which nobody chose. */
async function gradeMoves(
  grader: Grader,
  { header, lines }: Log,
  steps: readonly Step<unknown>[],
  signal?: AbortSignal,
): Promise<MoveGrade[]> {
  const turns = header.agents.map(() => 0);
  const grades: MoveGrade[] = [];
  const lastOfOpening = new Map<number, number>();
  for (const line of lines) {
    if (line.type === "move" && line.opening) lastOfOpening.set(line.seat, line.turn);
  }
  let heard = performance.now();
  for (const step of steps) {
    for (const { seat, move } of step.moves) {
      const turn = at(turns, seat) + 1;
      turns[seat] = turn;
      if (turn <= (lastOfOpening.get(seat) ?? 0)) continue;
      grades.push({ seat, turn, move, grade: await grader.grade(step, { seat, move }) });
    }
    if (performance.now() - heard < LONGEST_DEAF_MS) continue;
    await listenFor(signal);
    heard = performance.now();
  }
  return grades;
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

/** Grades each move of a log, a run, an arena or `FOLDER/ID`. Grades that are stored already are used again. */
export async function gradeLogs(path: string, options: GradeOptions = {}): Promise<GradeReport> {
  const { signal } = options;
  const single = !holdsResults(path);
  const stored = readGrades(path);
  const graders = new Map<AnyGame, Grader | undefined>();
  const tally = new GradeTally();
  const report: GradeReport = {
    file: gradesFile(path),
    games: [],
    skipped: [],
    interrupted: false,
  };
  let matches = 0;
  try {
    for (const entry of logsAt(path)) {
      const log = withLog(entry, (parsed) => parsed);
      const game = gameOfLog(log.header, options.games);
      if (!graders.has(game)) graders.set(game, await graderOf(game, options));
      const grader = graders.get(game);
      if (!grader) continue;
      const { basis } = grader;
      const about = { match: log.header.id, game: game.name, basis, digest: digestOf(log) };
      let grades: MatchGrades | undefined = stored.get(about.match);
      if (grades?.digest !== about.digest || grades.basis !== basis) {
        const { referee } = withLog(entry, (parsed) => replayLog(game, parsed));
        const moves = await gradeMoves(grader, log, referee.steps, signal);
        grades = { format: GRADES_FORMAT, ...about, moves };
        storeGrades(report.file, grades);
      }
      const names = log.header.agents.map(({ name }) => name);
      tally.add(grades, names);
      if (single) {
        report.moves = grades.moves.map((move) => ({ agent: at(names, move.seat), ...move }));
      }
      matches++;
      options.onProgress?.(matches);
      await listenFor(signal);
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
    report.interrupted = true;
  } finally {
    await Promise.all([...graders.values()].map((grader) => grader?.close?.()));
  }
  report.games = tally.report();
  report.skipped = [...graders].filter(([, grader]) => !grader).map(([game]) => game.name);
  if (matches === 0 && !report.interrupted) throw nothingToGrade(path, report.skipped);
  return report;
}

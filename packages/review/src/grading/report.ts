import { existsSync } from "node:fs";
import { type AnyGame, cached } from "@tiltyard/engine";
import {
  gradesFile,
  type IndexEntry,
  type MatchGrades,
  type Results,
  readGrades,
} from "@tiltyard/store";
import { readResults, type WorstMove, worstMoves } from "@tiltyard/tournament";
import { type GameGrades, GradeTally } from "./tally.ts";

/** The stored grades of one game in one folder. */
export interface ReportedGrades extends GameGrades {
  folder: string;
  /** The game's finished matches that are not among `matches`. */
  ungraded_matches: number;
  /** Each agent's, worst first. */
  worst_moves: WorstMove[];
}

/** Grades that were made before the match had ended hold too few moves. A forfeit can void blind ones. */
function covers({ moves }: MatchGrades, { seats }: IndexEntry): boolean {
  const voided = seats.filter(({ forfeit }) => forfeit).length;
  return seats.every(
    (own, seat) => moves.filter((move) => move.seat === seat).length >= own.moves - voided,
  );
}

export function gradesOf(results: Results): ReportedGrades[] {
  const stored = readGrades(results.path);
  const rated = results.matches.filter(({ setup }) => !setup?.practice);
  const byBasis = new Map<string, Map<string, MatchGrades>>();
  const tally = new GradeTally();
  for (const match of rated) {
    const grades = stored.get(match.id);
    if (!grades || !covers(grades, match)) continue;
    const { id, game, seed, scoring, seats } = match;
    tally.add({ ...grades, game }, { names: seats.map(({ agent }) => agent), seed, scoring });
    cached(byBasis, game + grades.basis, () => new Map()).set(id, grades);
  }
  return tally.report().map((table) => ({
    ...table,
    folder: results.path,
    ungraded_matches: rated.filter(({ game }) => game === table.game).length - table.matches,
    worst_moves: worstMoves(results, 3, byBasis.get(table.game + table.basis)),
  }));
}

/** What `grade` has stored for runs and arenas. Nothing is graded here, and no rating rests on it. */
export function reportGrades(
  paths: readonly string[],
  games?: readonly AnyGame[],
): ReportedGrades[] {
  const graded = paths.filter((path) => existsSync(gradesFile(path)));
  return graded.flatMap((path) => gradesOf(readResults(path, games)));
}

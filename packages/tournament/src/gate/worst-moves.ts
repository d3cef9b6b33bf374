import { basename } from "node:path";
import { type AnyGame, messageOf, oneLine } from "@tiltyard/engine";
import type { MoveGrade, Run } from "@tiltyard/store";
import { worstMoves } from "../results/worst-moves.ts";
import type { GateReport } from "./verdict.ts";

export interface GradeHook {
  /** Grades one match. Without it, no worst moves are given. */
  grade?(
    log: string,
    options: { games: readonly AnyGame[]; signal?: AbortSignal; store: boolean },
  ): Promise<{ games: { unit: string }[]; moves?: MoveGrade[] }>;
}

/** Adds the worst move of each of the candidate's worst matches. Grading them all could take hours. */
export async function addWorstMoves(
  report: GateReport,
  run: Run,
  games: readonly AnyGame[],
  { grade, signal }: GradeHook & { signal?: AbortSignal },
): Promise<void> {
  if (!grade) return;
  for (const game of report.games) {
    try {
      let unit: string | undefined;
      const grades = new Map<string, { moves: MoveGrade[] }>();
      for (const { log } of signal?.aborted ? [] : game.worst) {
        // Stored grades of only the worst matches would bias the run's report.
        const graded = await grade(log, { games, signal, store: false });
        unit ??= graded.games[0]?.unit;
        grades.set(basename(log), { moves: graded.moves ?? [] });
      }
      if (unit === undefined) continue;
      const moves = worstMoves(run, grades.size, grades);
      game.worst_moves = { unit, moves: moves.filter(({ agent }) => agent === report.candidate) };
    } catch (error) {
      // The verdict is paid for, and stands without them.
      game.not_graded = oneLine(messageOf(error), 300);
    }
  }
}

import { type AnyGame, messageOf, oneLine } from "@tiltyard/engine";
import type { Run } from "@tiltyard/store";
import { worstMoves } from "../results/worst-moves.ts";
import type { GateReport } from "./verdict.ts";

export interface GradeHook {
  /** Grades one match, and stores the grades with its run. Without it, no worst moves are given. */
  grade?(
    log: string,
    options: { games: readonly AnyGame[]; signal?: AbortSignal },
  ): Promise<{ games: { unit: string }[] }>;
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
      for (const { log } of game.worst) {
        if (!signal?.aborted) unit = (await grade(log, { games, signal })).games[0]?.unit ?? unit;
      }
      if (unit === undefined) continue;
      const matches = run.matches.filter((match) => match.game === game.game);
      const moves = worstMoves({ ...run, matches });
      game.worst_moves = { unit, moves: moves.filter(({ agent }) => agent === report.candidate) };
    } catch (error) {
      // The verdict is paid for, and stands without them.
      game.not_graded = oneLine(messageOf(error), 300);
    }
  }
}

import { setImmediate } from "node:timers/promises";
import { type AnyGame, at, InputError, replayLog } from "@tiltyard/engine";
import { type MoveGrade, type StoredLog, withLog } from "@tiltyard/store";
import { type Grader, judgeGrader } from "./grader.ts";
import { roundedGrade } from "./loss.ts";

/** Milliseconds of grading after which the event loop gets a turn, so that Ctrl-C is handled. */
const YIELD_MILLISECONDS = 50;

/** A blind move whose turn was never resolved is left out, like an opening, which nobody chose. */
export async function gradeMoves(
  stored: StoredLog,
  game: AnyGame,
  grader: Grader,
  signal?: AbortSignal,
): Promise<MoveGrade[]> {
  const { referee, lines } = withLog(stored, (log) => replayLog(game, log));
  const turns = referee.header.agents.map(() => 0);
  const grades: MoveGrade[] = [];
  const lastOfOpening = new Map<number, number>();
  for (const line of lines) {
    if (line.type === "move" && line.opening) lastOfOpening.set(line.seat, line.turn);
  }
  let yielded = performance.now();
  for (const step of referee.steps) {
    for (const { seat, move } of step.moves) {
      const turn = at(turns, seat) + 1;
      turns[seat] = turn;
      if (turn <= (lastOfOpening.get(seat) ?? 0)) continue;
      const grade = await grader.grade(step, { seat, move });
      grades.push({ seat, turn, move, grade: grade && roundedGrade(grade, move) });
    }
    if (performance.now() - yielded < YIELD_MILLISECONDS) continue;
    await setImmediate();
    signal?.throwIfAborted();
    yielded = performance.now();
  }
  return grades;
}

/** What a thread does. A bad log comes back as a value, since an error loses its class between threads. */
export function gradeTasks(signal?: AbortSignal) {
  return {
    async grade(stored: StoredLog, game: AnyGame): Promise<MoveGrade[] | { refusal: string }> {
      const grader = judgeGrader(game);
      if (!grader) throw new RangeError(`No judge grades ${game.name}`);
      try {
        return await gradeMoves(stored, game, grader, signal);
      } catch (error) {
        if (error instanceof InputError) return { refusal: error.message };
        throw error;
      }
    },
  };
}

import { type AnyGame, type Grade, InputError, type SeatMove, type Step } from "@tiltyard/engine";

/** Grades the moves of one game. */
export interface Grader {
  /** What a loss is measured against, as users should read it. */
  basis: string;
  grade(step: Step<unknown>, move: SeatMove): Grade | null | Promise<Grade | null>;
  close?(): Promise<void>;
}

/** Undefined for a game whose judge grades no moves. */
export function judgeGrader({ judge, name }: AnyGame): Grader | undefined {
  if (!judge?.grade) return;
  return {
    basis: judge.basis ?? "by the game's own judge",
    grade({ before }, { seat, move }) {
      const grade = judge.grade?.(before, seat, move) ?? null;
      if (!grade || Number.isFinite(grade.loss)) return grade;
      throw new InputError(`The game ${name} is faulty: judge.grade gave a loss of ${grade.loss}.`);
    },
  };
}

import type { Grade, Scoring } from "@tiltyard/engine";

/** What a loss is counted in. A loss of 1 win turns a sure win into a sure defeat. */
export const LOSS_UNITS: Record<Scoring, string> = {
  outcome: "wins",
  payoff: "chips",
  value: "points",
};

/** A grade as it is stored and shown: to three decimals, with no better move beside a loss of 0. */
export function roundedGrade(grade: Grade, move: string): Grade {
  const loss = Number(Math.max(0, grade.loss).toFixed(3));
  return loss > 0 ? { ...grade, loss } : { ...grade, loss, best: move, blunder: false };
}

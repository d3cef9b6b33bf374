import type { MoveGrade } from "@tiltyard/store";
import type { Example } from "./training.ts";

export const RESULTS = ["win", "draw", "loss"] as const;
export const GRADES = ["best", "sound", "blunder"] as const;

/** A row is kept if it fits one value of each list that is given. */
export interface RowFilter {
  agents?: readonly string[];
  /** By name. */
  games?: readonly string[];
  results?: readonly (typeof RESULTS)[number][];
  /** `best` lost nothing, and `sound` is no blunder. */
  grades?: readonly (typeof GRADES)[number][];
  /** In the unit of the game's grades. */
  minLoss?: number;
  maxLoss?: number;
}

export type Grade = NonNullable<MoveGrade["grade"]>;

/** Names match in any letter case. */
export function allows(names: readonly string[] | undefined, name: string): boolean {
  return !names?.length || names.some((one) => one.trim().toLowerCase() === name.toLowerCase());
}

/** An unfinished match has none, nor has a game where each seat earns for itself. */
function resultOf({ outcome }: Example): string {
  if (!outcome || outcome.won === null) return "";
  if (outcome.won) return "win";
  return outcome.rank === 1 ? "draw" : "loss";
}

/** The filter by agent or result that a move fails, if any. */
export function failedFilter({ agents, results }: RowFilter, example: Example) {
  if (!allows(agents, example.agent)) return "agent";
  if (!allows(results, resultOf(example))) return "result";
}

export function usesGrades({ grades, minLoss, maxLoss }: RowFilter): boolean {
  return Boolean(grades?.length) || minLoss !== undefined || maxLoss !== undefined;
}

export function fitsGrade(filter: RowFilter, { loss, blunder }: Grade): boolean {
  const { grades = [], minLoss = 0, maxLoss = Infinity } = filter;
  const is = { best: loss === 0, sound: !blunder, blunder };
  const named = grades.length === 0 || grades.some((grade) => is[grade]);
  return named && loss >= minLoss && loss <= maxLoss;
}

export function isFiltered(filter: RowFilter): boolean {
  const { agents, games, results } = filter;
  return usesGrades(filter) || [agents, games, results].some((list) => list?.length);
}

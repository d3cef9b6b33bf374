import type { Estimate } from "@tiltyard/stats";

export type AgentHabits = Record<string, Estimate>;

/** What goes with the habits in one game's rows. */
export interface HabitSummary {
  /** By name, in the judge's order. A habit that is no share is an amount. */
  counted: Record<string, { meaning: string; share: boolean }>;
  /** The matches that were replayed. */
  matches: number;
  /** How many there were to choose from, if some agent's habits are from a sample. */
  sampled_from?: number;
  /** The matches that could not be replayed or counted, and the first reason. */
  skipped?: { matches: number; reason: string };
  /** Those that hold after allowing for every comparison in the report. */
  differences: { habit: string; higher: string; lower: string }[];
}

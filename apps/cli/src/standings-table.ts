import { overallSection, type Standings, standingsSections } from "@tiltyard/tournament";
import type { Paint } from "./output.ts";
import { tablesOf, terminalOf } from "./sections.ts";

const BRIEF_ROWS = 10;

export function standingsTable(report: Standings, paint: Paint): string {
  return terminalOf(standingsSections(report), paint);
}

/** The first rows of the overall table, and the columns that fit, to go under a progress bar. */
export function briefTable(report: Standings, paint: Paint, width?: number): string {
  const columns = overallSection(report).columns?.map((column) => ({
    ...column,
    cells: column.cells.slice(0, BRIEF_ROWS),
  }));
  return tablesOf({ columns }, paint, width)[0] ?? "";
}

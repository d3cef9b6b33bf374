import {
  overallSection,
  renamed,
  type Section,
  type Standings,
  shortNames,
  standingsSections,
  withShortNames,
} from "@tiltyard/tournament";
import type { Paint } from "./output.ts";
import { tablesOf, terminalOf } from "./sections.ts";

const BRIEF_ROWS = 10;

const agentsOf = ({ standings }: Standings) => standings.map(({ agent }) => agent);

export function standingsTable(report: Standings, paint: Paint, more: Section[] = []): string {
  const sections = [...standingsSections(report), ...more];
  return terminalOf(withShortNames(sections, agentsOf(report)), paint);
}

/** The first rows of the overall table, and the columns that fit, to go under a progress bar. */
export function briefTable(report: Standings, paint: Paint, width?: number): string {
  const columns = overallSection(report).columns?.map((column) => ({
    ...column,
    cells: column.cells.slice(0, BRIEF_ROWS),
  }));
  return tablesOf(renamed({ columns }, shortNames(agentsOf(report))), paint, width)[0] ?? "";
}

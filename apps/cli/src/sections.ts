import { stripVTControlCharacters } from "node:util";
import { plainLine, rowsOf, type Section } from "@tiltyard/host";
import Table from "cli-table3";
import type { Paint } from "./output.ts";

const BORDERS = ["top", "bottom", "left", "right", "mid"].flatMap((side) =>
  ["", "-mid", "-left", "-right"].map((part) => [side + part, ""]),
);

type Columns = NonNullable<Section["columns"]>;

function tableOf(columns: Columns, paint: Paint): string {
  const [headings = [], ...rows] = rowsOf(columns, plainLine);
  if (rows.length === 0) return "";
  const table = new Table({
    head: headings.map((heading) => paint("dim", heading)),
    colAligns: columns.map(({ left }) => (left ? "left" : "right")),
    chars: { ...Object.fromEntries(BORDERS), middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  table.push(...rows);
  return table.toString().replace(/ +$/gm, "");
}

/**
 * A table that is wider than the screen would wrap in mid-row, so it is set as several that fit.
 * Each repeats the columns that name the rows.
 */
export function tablesOf({ columns = [] }: Section, paint: Paint, width = Infinity): string[] {
  const fits = (table: string) =>
    stripVTControlCharacters(table)
      .split("\n")
      .every((line) => line.length <= width);
  const whole = tableOf(columns, paint);
  const named = columns.findIndex(({ heading }) => heading === "Agent") + 1 || 1;
  if (fits(whole) || columns.length <= named + 1) return [whole];
  let end = columns.length - 1;
  while (end > named + 1 && !fits(tableOf(columns.slice(0, end), paint))) end--;
  const first = tableOf(columns.slice(0, end), paint);
  // Names that leave no room for one figure cannot be helped by splitting.
  if (!fits(first)) return [whole];
  const rest = [...columns.slice(0, named), ...columns.slice(end)];
  return [first, ...tablesOf({ columns: rest }, paint, width)];
}

/** Sets a report for stdout. A pipe has no width, and gets each table whole. */
export function terminalOf(sections: readonly Section[], paint: Paint): string {
  const blocks = sections.map((section) => {
    const title = section.title && paint("bold", plainLine(section.title));
    const tables = tablesOf(section, paint, process.stdout.columns || undefined);
    const lines = [title, tables.join("\n\n"), ...(section.notes ?? []).map(plainLine)];
    return lines.filter(Boolean).join("\n");
  });
  return blocks.filter(Boolean).join("\n\n");
}

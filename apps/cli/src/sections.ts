import { at } from "@tiltyard/engine";
import { plainLine, rowsOf, type Section } from "@tiltyard/tournament";
import stringWidth from "string-width";
import type { Paint } from "./output.ts";

type Columns = NonNullable<Section["columns"]>;

function tableOf(columns: Columns, paint: Paint): string {
  const rows = rowsOf(columns, plainLine);
  if (rows.length <= 1) return "";
  const widths = columns.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(at(row, column))), 0),
  );
  const lines = rows.map((row, line) =>
    row.map((cell, column) => {
      const gap = " ".repeat(at(widths, column) - stringWidth(cell));
      const text = line === 0 ? paint("dim", cell) : cell;
      return at(columns, column).left ? text + gap : gap + text;
    }),
  );
  return lines.map((cells) => cells.join("  ").trimEnd()).join("\n");
}

/**
 * A table that is wider than the screen would wrap in mid-row, so it is split into several that fit.
 * Each repeats the columns that name the rows.
 */
export function tablesOf({ columns = [] }: Section, paint: Paint, width = Infinity): string[] {
  const fits = (table: string) => table.split("\n").every((line) => stringWidth(line) <= width);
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

/** Formats a report for stdout. A pipe has no width, and gets each table whole. */
export function terminalOf(sections: readonly Section[], paint: Paint): string {
  const blocks = sections.map((section) => {
    const title = section.title && paint("bold", plainLine(section.title));
    const tables = tablesOf(section, paint, process.stdout.columns || undefined);
    const lines = [title, tables.join("\n\n"), ...(section.notes ?? []).map(plainLine)];
    return lines.filter(Boolean).join("\n");
  });
  return blocks.filter(Boolean).join("\n\n");
}

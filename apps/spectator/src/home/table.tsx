import type { ComponentChildren } from "preact";
import type { Column } from "../data.ts";
import { useRemembered } from "./remembered.ts";

export interface ShownColumn extends Column {
  /** Draws a cell in place of its text, which it is still sorted by. */
  draw?(row: number): ComponentChildren;
  class?: string;
}

interface Props {
  /** Names the table, and its order. */
  label: string;
  columns: readonly ShownColumn[];
  /** The rows to show. By default, all. */
  shows?(row: number): boolean;
}

/** The first number in a cell. */
function numberIn(cell: string): number | undefined {
  const digits = /-?\d[\d,]*(\.\d+)?(e-?\d+)?/.exec(cell)?.[0];
  return digits === undefined ? undefined : Number(digits.replaceAll(",", ""));
}

/** A cell with no figure goes last, in either direction. */
function compare({ cells, left }: Column, direction: number, one: number, other: number): number {
  const [first = "", second = ""] = [cells[one], cells[other]];
  if (left) return direction * first.localeCompare(second, "en", { numeric: true });
  const [a, b] = [numberIn(first), numberIn(second)];
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return direction * (a - b);
}

export function SortedTable({ label, columns, shows = () => true }: Props) {
  const [order, setOrder] = useRemembered(`order ${label}`, { by: "", direction: 1 });
  const sorted = columns.find(({ heading }) => heading === order.by);
  const rows = [...(columns[0]?.cells.keys() ?? [])].filter(shows);
  if (sorted) rows.sort((one, other) => compare(sorted, order.direction, one, other));
  const way = order.direction > 0 ? "ascending" : "descending";
  function sortBy(column: Column): void {
    const first = column.left || column.heading === "#" ? 1 : -1;
    setOrder({ by: column.heading, direction: column === sorted ? -order.direction : first });
  }
  const classOf = ({ heading, left, class: own = "" }: ShownColumn) =>
    `${own} ${heading === "Agent" ? "agent" : ""} ${left ? "left" : ""} ${heading === "#" ? "place" : ""}`;
  return (
    <div class="sideways">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.heading}
                class={classOf(column)}
                aria-sort={column === sorted ? way : undefined}
              >
                <button type="button" onClick={() => sortBy(column)}>
                  {column.heading}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row}>
              {columns.map((column) => (
                <td key={column.heading} class={classOf(column)}>
                  {column.draw?.(row) ?? column.cells[row]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

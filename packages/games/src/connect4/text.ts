import { cached } from "@tiltyard/engine";
import { joined } from "../common/words.ts";
import { DIGITS, DISCS, mover, type Options, type View } from "./rules.ts";

export function rules({ columns, rows }: Options): string {
  return [
    `Connect Four on ${columns} columns and ${rows} rows. Seat 0 is X and starts; seat 1 is O.`,
    "In turn, each drops a disc into a column, where it falls to the lowest free cell.",
    "Four of yours in a line (across, up or diagonal) win. A full board is a draw.",
    `A move is a column number, 1 to ${columns}.`,
  ].join("\n");
}

/** Rows as they are shown. Few differ on the usual board, and a wide one could fill the heap. */
const shownRows = new Map<string, string>();
const ROWS_KEPT = 5000;
const headings = new Map<number, string>();

function line(entries: ArrayLike<string | number>): string {
  const width = String(entries.length).length;
  return `${Array.from(entries, (entry) => String(entry).padStart(width)).join(" ")}\n`;
}

export function text({ seat, state }: View): string {
  const { columns, rows, cells } = state;
  if (shownRows.size > ROWS_KEPT) shownRows.clear();
  let grid = cached(headings, columns, () =>
    line(Array.from({ length: columns }, (_, column) => column + 1)),
  );
  for (let row = rows - 1; row >= 0; row--) {
    const discs = cells.slice(row * columns, (row + 1) * columns);
    grid += cached(shownRows, discs, () => line(discs));
  }
  const moves = joined(state.moves, " ", (digit) =>
    digit <= "9" ? digit : String(DIGITS.indexOf(digit) + 1),
  );
  const you = seat === null ? "" : `You are ${DISCS[seat]}. `;
  const turn = state.scores ? "The match is over." : `${DISCS[mover(state)]} to move.`;
  return `${grid}Moves so far: ${moves || "none"}\n${you}${turn}`;
}

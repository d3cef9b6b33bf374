import { DIGITS, DISCS, mover, type Options, type View } from "./rules.ts";

export function rules({ columns, rows }: Options): string {
  return [
    `Connect Four on ${columns} columns and ${rows} rows. Seat 0 is X and starts; seat 1 is O.`,
    "In turn, each drops a disc into a column, where it falls to the lowest free cell.",
    "Four of yours in a line (across, up or diagonal) win. A full board is a draw.",
    `A move is a column number, 1 to ${columns}.`,
  ].join("\n");
}

export function text({ seat, state }: View): string {
  const { columns, rows, cells } = state;
  const width = String(columns).length;
  const line = (entries: readonly unknown[]) =>
    entries.map((entry) => String(entry).padStart(width)).join(" ");
  const lines = [line(Array.from({ length: columns }, (_, column) => column + 1))];
  for (let row = rows - 1; row >= 0; row--) {
    lines.push(line([...cells.slice(row * columns, (row + 1) * columns)]));
  }
  const moves = [...state.moves].map((digit) => DIGITS.indexOf(digit) + 1);
  lines.push(`Moves so far: ${moves.join(" ") || "none"}`);
  const you = seat === null ? "" : `You are ${DISCS[seat]}. `;
  lines.push(state.scores ? `${you}The match is over.` : `${you}${DISCS[mover(state)]} to move.`);
  return lines.join("\n");
}

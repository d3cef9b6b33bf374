import { at, outcomeScores, type Parsed } from "@tiltyard/engine";
import { z } from "zod";
import { spoken, withDigits } from "../common/spelling.ts";

export const options = z.strictObject({
  columns: z.int().min(4).max(12).default(7).describe("Width of the board, 4 to 12"),
  rows: z.int().min(4).max(12).default(6).describe("Height of the board, 4 to 12"),
});
export type Options = z.infer<typeof options>;

export interface State extends Options {
  /** `X`, `O` or `.` for each cell, row by row from the bottom left. */
  cells: string;
  /** The columns played so far, one of `DIGITS` each. */
  moves: string;
  /** Null until the match is over. */
  scores: number[] | null;
}

/** Nothing is hidden, so a view is the state and whose it is. */
export interface View {
  seat: number | null;
  state: State;
}

export const DISCS = "XO";

/** How `moves` spells each column. */
export const DIGITS = "123456789abc";

export const DIRECTIONS = [
  { across: 1, up: 0 },
  { across: 0, up: 1 },
  { across: 1, up: 1 },
  { across: 1, up: -1 },
];

export function setup({ columns, rows }: Options): State {
  return { columns, rows, cells: ".".repeat(columns * rows), moves: "", scores: null };
}

export function mover(state: State): number {
  return state.moves.length % 2;
}

export function legalMoves({ state }: View): string[] {
  const top = (state.rows - 1) * state.columns;
  const open: string[] = [];
  for (let column = 0; column < state.columns; column++) {
    if (state.cells[top + column] === ".") open.push(String(column + 1));
  }
  return open;
}

const COLUMN =
  /^(?:(?:drop|play|place|move)(?: in(?:to)?)?[ :_]*)?(?:col(?:umn)?\.?[ :=_]*)?#?(\d+)(?:\.0)?$/;

export function parse(view: View, text: string): Parsed {
  const { columns } = view.state;
  const digits = COLUMN.exec(withDigits(spoken(text)))?.[1];
  if (!digits) return { refusal: `A move is one column number, from 1 to ${columns}.` };
  const column = Number(digits);
  if (column < 1 || column > columns) {
    return { refusal: `There is no column ${digits}: columns run from 1 to ${columns}.` };
  }
  const move = String(column);
  return legalMoves(view).includes(move) ? { move } : { refusal: `Column ${move} is full.` };
}

/** Whether a disc in a cell would complete a line. */
export function makesFour(
  { columns, rows, cells }: State,
  disc: string,
  column: number,
  row: number,
): boolean {
  const holds = (x: number, y: number) =>
    x >= 0 && x < columns && y >= 0 && y < rows && cells[y * columns + x] === disc;
  for (const { across, up } of DIRECTIONS) {
    let ahead = 1;
    let behind = 1;
    while (holds(column + ahead * across, row + ahead * up)) ahead++;
    while (holds(column - behind * across, row - behind * up)) behind++;
    if (ahead + behind > 4) return true;
  }
  return false;
}

export function drop(state: State, move: string): State {
  const { columns, rows } = state;
  const column = Number(move) - 1;
  const seat = mover(state);
  const disc = at(DISCS, seat);
  let row = 0;
  while (row < rows && state.cells[row * columns + column] !== ".") row++;
  const won = makesFour(state, disc, column, row);
  const index = row * columns + column;
  const cells = state.cells.slice(0, index) + disc + state.cells.slice(index + 1);
  const moves = state.moves + DIGITS.charAt(column);
  const full = moves.length === cells.length;
  return { columns, rows, cells, moves, scores: won ? [1 - seat, seat] : full ? [0.5, 0.5] : null };
}

export function remove(state: State, seats: readonly number[]): State {
  return { ...state, scores: outcomeScores([0, 1].map((seat) => (seats.includes(seat) ? 0 : 1))) };
}

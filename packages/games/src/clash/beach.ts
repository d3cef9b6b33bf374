import { at, pick, type Random, sample } from "@tiltyard/engine";

export const SIZE = 7;
export const RINGS = 4;
const MIDDLE = 3;

/** Clockwise, so that the directions beside one are its neighbours in the list. */
export const DIRECTIONS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"] as const;
export type Direction = (typeof DIRECTIONS)[number];
export type Pickup = "food" | "pearl";
export const ACROSS = [0, 1, 1, 1, 0, -1, -1, -1];
export const DOWN = [-1, -1, 0, 1, 1, 1, 0, -1];

export const CELLS = Array.from({ length: SIZE * SIZE }, (_, cell) => cell);
export const NOWHERE = -1;

export const columnOf = (cell: number) => cell % SIZE;
export const rowOf = (cell: number) => (cell / SIZE) | 0;
export const cellName = (cell: number) => `${"abcdefg"[columnOf(cell)]}${rowOf(cell) + 1}`;

/** In steps, of which a diagonal is one. */
export function distance(one: number, other: number): number {
  return Math.max(Math.abs(columnOf(one) - columnOf(other)), Math.abs(rowOf(one) - rowOf(other)));
}

/** 0 at the edge, 3 at the centre. */
export function ringOf(cell: number): number {
  return MIDDLE - distance(cell, MIDDLE * SIZE + MIDDLE);
}

/** The cell some way off, or `NOWHERE` if that is a rock or off the beach. */
export function offset(rocks: readonly number[], cell: number, across: number, down: number) {
  const column = columnOf(cell) + across;
  const row = rowOf(cell) + down;
  if (column < 0 || column >= SIZE || row < 0 || row >= SIZE) return NOWHERE;
  return rocks.includes(row * SIZE + column) ? NOWHERE : row * SIZE + column;
}

export function ahead(rocks: readonly number[], cell: number, aim: number, steps = 1): number {
  return offset(rocks, cell, (ACROSS[aim] ?? 0) * steps, (DOWN[aim] ?? 0) * steps);
}

/** The direction that leads from one cell most nearly to another. */
export function aimAt(from: number, to: number): number {
  const angle = Math.atan2(columnOf(to) - columnOf(from), rowOf(from) - rowOf(to));
  return (Math.round((angle * 4) / Math.PI) + 8) % 8;
}

/** How many rings are under water in a turn. */
export function floodedIn(turn: number, tideEvery: number): number {
  return Math.min(RINGS, Math.floor((turn - 1) / tideEvery));
}

export function quarterTurn(cell: number): number {
  return columnOf(cell) * SIZE + SIZE - 1 - rowOf(cell);
}

/**
 * A beach that looks the same from every start: under a half turn for two seats, and a quarter turn
 * for more. A square has no threefold symmetry, so three seats draw lots for three of four starts.
 */
export function drawBeach(
  seats: number,
  random: Random,
): { starts: number[]; rocks: number[]; pickups: { cell: number; kind: Pickup }[] } {
  const taken = new Set<number>();
  function place(rings: readonly number[]): number[] {
    const free = CELLS.filter((cell) => rings.includes(ringOf(cell)) && !taken.has(cell));
    const cells = [pick(random, free)];
    while (cells.length < 4) cells.push(quarterTurn(at(cells, cells.length - 1)));
    const images = cells.filter((_, index) => seats > 2 || index % 2 === 0);
    for (const cell of images) taken.add(cell);
    return images;
  }
  const starts = sample(random, place([1]), seats);
  const rocks = seats > 2 ? place([1, 2]) : [...place([1]), ...place([1, 2])];
  const pickups = (["food", "pearl"] as const).flatMap((kind) =>
    place(kind === "food" ? [1] : [1, 2]).map((cell) => ({ cell, kind })),
  );
  // Sorted, since the order of drawing would set one start apart from its images.
  rocks.sort((one, other) => one - other);
  pickups.sort((one, other) => one.cell - other.cell);
  return { starts, rocks, pickups };
}

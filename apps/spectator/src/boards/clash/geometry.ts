export const CELL = 100;
/** The open sea around the beach. */
export const SEA = 55;

export interface Point {
  x: number;
  y: number;
}

/** The middle of a cell, with the middle of the beach at 0, 0. */
export function centreOf(cell: number, size: number): Point {
  const middle = (size - 1) / 2;
  return { x: ((cell % size) - middle) * CELL, y: (Math.floor(cell / size) - middle) * CELL };
}

export function placeAt({ x, y }: Point): string {
  return `translate(${x} ${y})`;
}

/** Where to put HTML over the cell at a point, in a drawing that is `extent` wide and high. */
export function boxOver({ x, y }: Point, extent: number) {
  const share = (length: number) => `${(100 * length) / extent}%`;
  const corner = (extent - CELL) / 2;
  return {
    left: share(corner + x),
    top: share(corner + y),
    width: share(CELL),
    height: share(CELL),
  };
}

/** From one point to another, as a CSS translation. */
export function shift(from: Point, to: Point, share = 1): string {
  return `${(to.x - from.x) * share}px ${(to.y - from.y) * share}px`;
}

const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

/** Clockwise from the east, as SVG turns. */
export function degreesOf(direction: string): number {
  return COMPASS.indexOf(direction) * 45;
}

/** One cell away in a direction. */
export function towards({ x, y }: Point, direction: string): Point {
  const angle = (degreesOf(direction) * Math.PI) / 180;
  return { x: x + Math.round(Math.cos(angle)) * CELL, y: y + Math.round(Math.sin(angle)) * CELL };
}

/** A star about 0, 0, as the points of a polygon. */
export function star(points: number, outer: number, inner: number): string {
  return Array.from({ length: points * 2 }, (_, index) => {
    const angle = (index * Math.PI) / points;
    const radius = index % 2 ? inner : outer;
    return `${(Math.sin(angle) * radius).toFixed(1)},${(-Math.cos(angle) * radius).toFixed(1)}`;
  }).join(" ");
}

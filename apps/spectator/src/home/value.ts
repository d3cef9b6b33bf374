// The arithmetic of the chart of rating against cost.

interface Priced {
  cost: number;
  value: number;
}

/** Those that no other beats at the same cost or less, cheapest first. */
export function frontier<Row extends Priced>(rows: readonly Row[]): Row[] {
  const best: Row[] = [];
  for (const row of rows.toSorted(
    (one, other) => one.cost - other.cost || other.value - one.value,
  )) {
    if (row.value > (best.at(-1)?.value ?? -Infinity)) best.push(row);
  }
  return best;
}

/** A box, by its middle. */
interface Box {
  x: number;
  y: number;
  width: number;
}

const LINE = 14;
const DOT = 14;

/** Where a label may stand beside its dot, best first. */
export const SIDES = [
  { dx: 9, dy: 0, textAnchor: "start" },
  { dx: -9, dy: 0, textAnchor: "end" },
  { dx: 0, dy: -LINE, textAnchor: "middle" },
  { dx: 0, dy: LINE, textAnchor: "middle" },
  { dx: 5, dy: -LINE, textAnchor: "start" },
  { dx: 5, dy: LINE, textAnchor: "start" },
  { dx: -5, dy: -LINE, textAnchor: "end" },
  { dx: -5, dy: LINE, textAnchor: "end" },
] as const;

function overlap(one: Box, other: Box): boolean {
  const across = Math.abs(one.x - other.x) < (one.width + other.width) / 2;
  return across && Math.abs(one.y - other.y) < LINE - 1;
}

/**
 * For each dot, the index of the side on which its label covers nothing and stays between `left` and
 * `right`, or -1 if there is none. Each `width` is the label's. Earlier dots choose first.
 */
export function placeLabels(dots: readonly Box[], left: number, right: number): number[] {
  const taken = dots.map((dot) => ({ ...dot, width: DOT }));
  return dots.map(({ x, y, width }) => {
    const boxes = SIDES.map(({ dx, dy }) => ({
      x: x + dx + (Math.sign(dx) * width) / 2,
      y: y + dy,
      width,
    }));
    const inside = (box: Box) => box.x - width / 2 >= left && box.x + width / 2 <= right;
    const free = boxes.find((box) => inside(box) && !taken.some((other) => overlap(box, other)));
    if (!free) return -1;
    taken.push(free);
    return boxes.indexOf(free);
  });
}

import { SHELLS } from "./crab.tsx";
import { CELL, type Point } from "./geometry.ts";

interface Remark {
  seat: number;
  say: string;
  at: Point;
}

interface Props {
  remarks: Remark[];
  crabs: Point[];
  /** The width and height of the drawing. */
  extent: number;
}

/** In percent of the drawing. */
interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Two lines of text on a phone, in percent of the drawing. */
const HEIGHT = 11;

function overlap(one: Box, other: Box): boolean {
  const across = one.left < other.left + other.width && other.left < one.left + one.width;
  return across && one.top < other.top + other.height && other.top < one.top + one.height;
}

/**
 * A bubble goes above or below its crab, away from the fight if it can. A remark for which there is
 * no room clear of the crabs and the other bubbles is read below the board alone.
 */
export function Bubbles({ remarks, crabs, extent }: Props) {
  const middle = crabs.reduce((sum, { y }) => sum + y, 0) / crabs.length;
  const percent = (value: number) => 50 + (100 * value) / extent;
  const cell = (100 * CELL) / extent;
  const taken = crabs.map(({ x, y }): Box => {
    return { left: percent(x - CELL / 2), top: percent(y - CELL / 2), width: cell, height: cell };
  });
  return remarks.map(({ seat, say, at }) => {
    const width = Math.min(20 + say.length * 0.7, 56);
    const places = [at.y <= middle, at.y > middle].flatMap((above) =>
      [0.5, 0.85, 0.15].map((share) => ({
        above,
        left: Math.max(2, Math.min(percent(at.x) - width * share, 98 - width)),
        top: above ? percent(at.y - 0.7 * CELL) - HEIGHT : percent(at.y + 0.7 * CELL),
        width,
        height: HEIGHT,
      })),
    );
    const place = places.find(
      (box) => box.top >= 0 && box.top + HEIGHT <= 100 && !taken.some((one) => overlap(one, box)),
    );
    if (!place) return null;
    taken.push(place);
    const { above, left, top } = place;
    const style = {
      left: `${left}%`,
      width: `${width}%`,
      ...(above ? { bottom: `${100 - top - HEIGHT}%` } : { top: `${top}%` }),
      "--tail": `${(100 * (percent(at.x) - left)) / width}%`,
      "--seat": SHELLS[seat]?.[0],
    };
    return (
      <p key={seat} class={above ? "bubble above" : "bubble"} style={style} dir="auto">
        <span>{say}</span>
      </p>
    );
  });
}

import { isWhite } from "./position.ts";

const BASE = "M26 87v-6q0-6 6-6h36q6 0 6 6v6z";

function ball(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
}

/** Each piece's shapes from back to front in a square of 100, and then the lines drawn on them. */
const PIECES: Record<string, { shapes: string[]; lines?: string }> = {
  p: {
    shapes: [
      "M43 50h14c0 12 4 19 10 25H33c6-6 10-13 10-25z",
      ball(50, 33, 12),
      "M40 44h20q5 4 0 8H40q-5-4 0-8z",
    ],
  },
  r: {
    shapes: ["M28 17h10v8h7v-8h10v8h7v-8h10v17l-8 7 2 26 5 8H29l5-8 2-26-8-7z"],
    lines: "M39 41h22M37 67h26",
  },
  n: {
    shapes: [
      "M32 75c0-12 14-18 16-29-4 4-9 5-13 7-2 2-4 6-8 5-6-1-10-5-8-10 4-7 9-13 12-20l5-4-1-11 9 7 5-8 3 9c18 3 25 24 20 54z",
    ],
    lines: "M56 29c8 7 11 22 10 38M38 33l-2 3M25 50h.1",
  },
  b: {
    shapes: [
      "M50 20c11 9 18 17 18 27 0 7-4 12-9 14l7 14H34l7-14c-5-2-9-7-9-14 0-10 7-18 18-27z",
      ball(50, 16, 5),
    ],
    lines: "M56 36l-8 12M43 62h14",
  },
  q: {
    shapes: [
      "M31 75l1-10-14-34 18 19-2-28 11 25 5-29 5 29 11-25-2 28 18-19-14 34 1 10z",
      ball(18, 30, 4.5) +
        ball(34, 21, 4.5) +
        ball(50, 16, 4.5) +
        ball(66, 21, 4.5) +
        ball(82, 30, 4.5),
    ],
    lines: "M36 65q14-4 28 0",
  },
  k: {
    shapes: [
      "M46.5 8h7v7h7v7h-7v14h-7V22h-7v-7h7z",
      "M31 75l1-10C22 57 17 50 19 42c3-11 18-11 25-4 0-10 12-10 12 0 7-7 22-7 25 4 2 8-3 15-13 23l1 10z",
    ],
    lines: "M36 65q14-4 28 0M44 40q2 9 6 16 4-7 6-16",
  },
};

/** `letter` is as in FEN: a capital is white. */
export function Piece({ letter }: { letter: string }) {
  const white = isWhite(letter);
  const { shapes = [], lines } = PIECES[letter.toLowerCase()] ?? {};
  return (
    <g stroke="#1b1a1e" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">
      {[...shapes, BASE].map((shape) => (
        <path key={shape} d={shape} fill={white ? "#fdfaf2" : "#3a3942"} />
      ))}
      {lines && <path d={lines} fill="none" stroke={white ? undefined : "#c9c7d1"} />}
    </g>
  );
}

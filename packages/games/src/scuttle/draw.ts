import { at } from "@tiltyard/engine";
import { label, picture, seatColour, tag } from "../common/svg.ts";
import { counted } from "../common/words.ts";
import { gains, promised, record, toAct, type View } from "./rules.ts";

const [WIDTH, TOP, LANE, START] = [560, 56, 96, 44];
const [INK, FAINT, RED] = ["#33291a", "#6f6148", "#b3261e"];
const LEGS =
  "M-14 4l-13 5l-2 8M-11 9l-9 7v6M14 4l13 5l2 8M11 9l9 7v6M-13 -6l-9 -9M13 -6l9 -9M-6 -10v-7M6 -10v-7";
const CLAWS =
  "M-23 -13a7 7 0 1 1 -1 -14l1 7l6 -4a7 7 0 0 1 -5 11M23 -13a7 7 0 1 0 1 -14l-1 7l-6 -4a7 7 0 0 0 5 11";

/** The track runs on past the line by as much as a crab can overshoot it. */
const across = ({ length }: View, position: number) =>
  START + ((WIDTH - 2 * START) * position) / (length + 4);

function crab(x: number, y: number, seat: number, opacity: number): string {
  const colour = seatColour(seat);
  const eyes = [-6, 6].map((cx) =>
    tag("circle", { cx, cy: -18, r: 3, fill: INK, stroke: "#fff", "stroke-width": 1.5 }),
  );
  return tag(
    "g",
    { transform: `translate(${x.toFixed(1)} ${y})`, opacity },
    tag("path", {
      d: LEGS,
      stroke: colour,
      "stroke-width": 3,
      "stroke-linecap": "round",
      fill: "none",
    }),
    tag("path", { d: CLAWS, fill: colour }),
    tag("ellipse", { rx: 19, ry: 13, fill: colour }),
    ...eyes,
    label(0, 6, 17, "#fff", seat),
  );
}

/** What the crab did in the last turn, and whether that broke its word. */
function lastMove(view: View, seat: number): { words: string; lied: boolean; gain: number } {
  const moves = view.history.at(-1) ?? [];
  const made = moves[seat];
  if (view.out.includes(seat)) return { words: "out", lied: false, gain: 0 };
  if (!made) return { words: "", lied: false, gain: 0 };
  const gain = at(gains(moves.map((one) => one?.stride)), seat);
  const due = promised(view, seat, view.history.length - 1);
  const lied = due !== null && due !== made.stride;
  return {
    words: `${gain ? `+${gain}` : `blocked on ${made.stride}`}${lied ? " · lied" : ""}`,
    lied,
    gain,
  };
}

function lane(view: View, seat: number, over: boolean): string {
  const top = TOP + LANE * seat;
  const [position, y] = [at(view.positions, seat), top + 38];
  const { words, lied, gain } = lastMove(view, seat);
  const due = over || view.out.includes(seat) ? null : promised(view, seat);
  const { broken } = record(view, seat);
  const word = [due !== null && `promises ${due}`, broken > 0 && counted(broken, "lie")].filter(
    Boolean,
  );
  const line = { y1: y, y2: y, stroke: seatColour(seat), "stroke-linecap": "round" };
  const hoped = across(view, position + (due ?? 0));
  return [
    tag("line", {
      ...line,
      x1: START,
      x2: across(view, position),
      "stroke-width": 4,
      opacity: 0.3,
    }),
    gain
      ? tag("line", {
          ...line,
          x1: across(view, position - gain),
          x2: across(view, position),
          "stroke-width": 8,
          opacity: 0.7,
        })
      : "",
    due
      ? tag("circle", {
          cx: hoped,
          cy: y,
          r: 8,
          fill: "none",
          stroke: seatColour(seat),
          "stroke-width": 3,
          "stroke-dasharray": "4 3",
        })
      : "",
    crab(across(view, position), y, seat, view.out.includes(seat) ? 0.3 : 1),
    label(16, top + 85, 18, lied ? RED : INK, `At ${position}${words && ` · ${words}`}`, {
      "text-anchor": "start",
    }),
    label(WIDTH - 16, top + 85, 18, FAINT, word.join(" · "), { "text-anchor": "end" }),
  ].join("");
}

export function draw(view: View): string {
  const seats = [...view.positions.keys()];
  const over = toAct(view).length === 0;
  const finish = across(view, view.length);
  const tracks = seats.flatMap((seat) => {
    const y = TOP + LANE * seat + 4;
    return [
      tag("rect", { x: 8, y, width: WIDTH - 16, height: 60, rx: 10, fill: "#e9d8b0" }),
      tag("rect", { x: finish, y, width: WIDTH - 8 - finish, height: 60, rx: 10, fill: "#a9d8e6" }),
      tag("line", {
        x1: finish,
        x2: finish,
        y1: y,
        y2: y + 60,
        stroke: INK,
        "stroke-width": 6,
        "stroke-dasharray": "6 6",
      }),
    ];
  });
  const title = over ? "The race is over" : `Turn ${view.history.length + 1} of ${view.turns}`;
  return picture(WIDTH, TOP + LANE * seats.length + 8, "#f4ead5", [
    label(16, 36, 22, INK, title, { "text-anchor": "start" }),
    label(finish, 48, 19, FAINT, view.length),
    ...tracks,
    ...seats.map((seat) => lane(view, seat, over)),
  ]);
}

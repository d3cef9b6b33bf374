import { label, picture, seatColour, tag } from "../common/svg.ts";
import type { Event, View } from "./state.ts";
import { stageOf } from "./text.ts";

const [WIDTH, HEIGHT, RADIUS] = [520, 480, 27];
const CENTRE = { x: WIDTH / 2, y: 262 };
const DAY = {
  back: "#f4ead5",
  table: "#e2cfa6",
  ink: "#33291a",
  faint: "#6f6148",
  red: "#b3261e",
  green: "#1d6b43",
};
const NIGHT = {
  back: "#1a2038",
  table: "#29325a",
  ink: "#eef0fa",
  faint: "#a9b1d6",
  red: "#ff8a80",
  green: "#7fdca8",
};
type Palette = typeof DAY;

function place({ roles }: View, seat: number) {
  const angle = (2 * Math.PI * seat) / roles.length;
  // An odd table has no seat at the bottom, and sits lower to fill the picture.
  const drop = roles.length === 3 ? 30 : 0;
  return { x: CENTRE.x + 185 * Math.sin(angle), y: CENTRE.y + drop - 140 * Math.cos(angle) };
}

/** Each seat's latest move at another: in today's talk or, once it is cast, since the vote began. */
function pointing({ events, phase, winner }: View) {
  const lastOf = (...kinds: Event["kind"][]) =>
    events.findLastIndex(({ kind }) => kinds.includes(kind));
  const talking = !winner && (phase === "talk" || phase === "vote");
  const since = talking ? lastOf("death", "saved") : lastOf("pass", "accuse", "claim", "report");
  const aimed = events.slice(since + 1).filter((event) => "seat" in event && "target" in event);
  return [...new Map(aimed.map((event) => [event.seat, event])).values()];
}

function arrow(seen: View, from: number, to: number, dashed: boolean): string {
  const [start, end] = [place(seen, from), place(seen, to)];
  const [across, down] = [end.x - start.x, end.y - start.y];
  const tip = Math.hypot(across, down) - RADIUS - 6;
  const turn = ((Math.atan2(down, across) * 180) / Math.PI).toFixed(1);
  const colour = seatColour(from);
  // It runs to one side of the middle, so that two seats can point at each other.
  return tag(
    "g",
    {
      transform: `translate(${start.x.toFixed(1)} ${start.y.toFixed(1)}) rotate(${turn}) translate(0 7)`,
    },
    tag("line", {
      x1: RADIUS + 4,
      x2: tip - 12,
      stroke: colour,
      "stroke-width": 4,
      "stroke-dasharray": dashed ? "7 6" : "none",
    }),
    tag("path", { d: `M${tip.toFixed(1)} 0l-15 -7v14z`, fill: colour }),
  );
}

function claimOf({ events }: View, seat: number): string | undefined {
  const last = events.findLast(
    (event) => (event.kind === "claim" || event.kind === "report") && event.seat === seat,
  );
  if (last) return `“${last.kind === "claim" ? last.role : "detective"}”`;
}

function figure(seen: View, seat: number, { back, ink, faint, red, green }: Palette): string {
  const { x, y } = place(seen, seat);
  const role = seen.roles[seat];
  const fate = seen.events.find(
    (event) => "role" in event && "target" in event && event.target === seat,
  );
  const speaking = !seen.winner && seen.speakers[0]?.[0] === seat;
  const status = fate
    ? fate.kind === "exile"
      ? "exiled"
      : "killed"
    : seen.absent.includes(seat)
      ? "forfeited"
      : claimOf(seen, seat);
  const lines = [
    ...(role ? [[role, role === "mafioso" ? red : green]] : []),
    ...(status ? [[status, faint]] : []),
  ];
  const top = y < CENTRE.y - 20 ? y - RADIUS - 10 - 19 * (lines.length - 1) : y + RADIUS + 22;
  const halo = { stroke: back, "stroke-width": 4, "paint-order": "stroke" };
  return [
    speaking
      ? tag("circle", { cx: x, cy: y, r: RADIUS + 5, fill: "none", stroke: ink, "stroke-width": 3 })
      : "",
    tag("circle", {
      cx: x,
      cy: y,
      r: RADIUS,
      fill: fate ? back : seatColour(seat),
      stroke: seatColour(seat),
      "stroke-width": 3,
    }),
    label(x, y + 9, 26, fate ? faint : "#fff", seat),
    fate
      ? tag("path", {
          d: `M${(x - 19).toFixed(1)} ${(y + 19).toFixed(1)}l38 -38`,
          stroke: seatColour(seat),
          "stroke-width": 3,
        })
      : "",
    ...lines.map(([words = "", fill = ink], index) =>
      label(x, top + 19 * index, 18, fill, words, halo),
    ),
  ].join("");
}

export function draw(seen: View): string {
  const { winner, phase, roles } = seen;
  const palette = (winner ? winner === "mafia" : phase === "plan" || phase === "night")
    ? NIGHT
    : DAY;
  const title = !winner
    ? stageOf(seen)
    : winner === "nobody"
      ? "Nobody wins"
      : `The ${winner} wins`;
  const arrows = pointing(seen)
    .filter((event) => !("team" in event) || event.team === "mafia" || event.kind === "inspect")
    .map(({ kind, seat, target }) => arrow(seen, seat, target, kind !== "vote"));
  return picture(WIDTH, HEIGHT, palette.back, [
    label(18, 34, 22, palette.ink, title, { "text-anchor": "start" }),
    tag("ellipse", {
      cx: CENTRE.x,
      cy: CENTRE.y + (roles.length === 3 ? 30 : 0),
      rx: 150,
      ry: 108,
      fill: palette.table,
    }),
    ...arrows,
    ...roles.map((_, seat) => figure(seen, seat, palette)),
  ]);
}

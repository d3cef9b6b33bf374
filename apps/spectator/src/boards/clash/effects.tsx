import type { ClashEvent } from "@tiltyard/games";
import { range } from "../../lists.ts";
import { SHELLS } from "./crab.tsx";
import { centreOf, degreesOf, type Point, placeAt, star } from "./geometry.ts";

type Strike = Extract<ClashEvent, { type: "strike" }>;

/** What an event leaves on the sand: the cells that a blow covered, or the track of a move. */
export function Trace({ event, size }: { event: ClashEvent; size: number }) {
  if (event.type !== "strike" && event.type !== "move" && event.type !== "bump") return null;
  const colour = SHELLS[event.seat]?.[0];
  if (event.type === "strike") {
    return (
      <g class="appear struck" fill={colour} fill-opacity={event.cells.length > 8 ? 0.1 : 0.24}>
        {event.cells.map((cell) => {
          const { x, y } = centreOf(cell, size);
          return <rect key={cell} x={x - 45} y={y - 45} width="90" height="90" rx="16" />;
        })}
      </g>
    );
  }
  const [from, to] = [centreOf(event.from, size), centreOf(event.to, size)];
  const rise = event.type === "move" && event.cause === "leap" ? 90 : 0;
  return (
    <g class="appear" stroke={colour} fill="none" opacity="0.65" stroke-linecap="round">
      <circle cx={from.x} cy={from.y} r="11" stroke-width="5" />
      <path
        d={`M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${(from.y + to.y) / 2 - rise} ${to.x} ${to.y}`}
        stroke-width="8"
        stroke-dasharray="0 17"
      />
    </g>
  );
}

/** Something thrown along a line, drawn towards the east. */
function Shot({ verb, length }: { verb: string; length: number }) {
  if (verb === "jet") {
    return (
      <>
        <path d={`M40-4 ${length}-19a19 19 0 0 1 0 38L40 4z`} fill="#4cc6f5" stroke="#fff" />
        <path d={`M55 0H${length}`} stroke="#fff" stroke-width="5" stroke-dasharray="30 14" />
        <path d={`M${length + 18}-24h.1m10 24h.1m-10 24h.1`} stroke="#fff" stroke-width="9" />
      </>
    );
  }
  return (
    <g fill="none" stroke="#5b4327">
      <path d={`M40 0H${length - 24}`} stroke-width="5" stroke-dasharray="9 7" />
      <g transform={`translate(${length})`}>
        {verb === "net" ? (
          <path d="M-30 0 0-30 30 0 0 30zM-20-10 10 20M-10-20 20 10M-20 10 10-20M-10 20 20-10" />
        ) : (
          <path d="M-24 0H6C28 0 28 26 6 26H-4l8-9" stroke="#414754" stroke-width="8" />
        )}
      </g>
    </g>
  );
}

/** A cloud of ink, or rings of shaken sand. */
function Shock({ verb, reach, colour }: { verb: string; reach: number; colour: string }) {
  if (verb !== "ink") {
    return (
      <g fill="none" stroke={colour}>
        <circle r={reach * 0.5} stroke-width="9" stroke-dasharray="34 20" />
        <circle r={reach * 0.76} stroke-width="5" stroke-dasharray="26 24" opacity="0.7" />
      </g>
    );
  }
  return (
    <g fill="#33245a" opacity="0.55">
      {range(11).map((index) => (
        <g key={index} transform={`rotate(${index * 32.7})`}>
          <circle cx={reach * (index % 2 ? 0.27 : 0.36)} r={reach * 0.17} />
          <circle cx={reach * (0.6 + (index % 3) * 0.07)} r={16 - (index % 3) * 4} />
        </g>
      ))}
    </g>
  );
}

const SHOTS = ["jet", "hook", "net"];

/** The blow itself: a shot, a sweep of the claw, or a shock all around. */
export function Blow({ event, size }: { event: Strike; size: number }) {
  const { seat, verb, direction, cells } = event;
  const from = centreOf(event.from, size);
  const [shell, light] = SHELLS[seat] ?? SHELLS[0];
  const far = cells.map((cell) => centreOf(cell, size));
  const reach = Math.max(70, ...far.map(({ x, y }) => Math.hypot(x - from.x, y - from.y)));
  const sweep = "M48-84C122-52 122 52 48 84C88 40 88-40 48-84z";
  const turned = `${placeAt(from)} rotate(${direction ? degreesOf(direction) : 0})`;
  const burst = !direction || verb === "leap";
  return (
    <g transform={turned} stroke-width="3" stroke-linecap="round" stroke-linejoin="round">
      <g class="burst struck" opacity="0.9">
        {burst && <Shock verb={verb} reach={reach} colour={shell} />}
        {!burst && SHOTS.includes(verb) && <Shot verb={verb} length={reach} />}
        {!burst && verb === "shove" && (
          <path
            d="M52-28l22 28-22 28M76-28l22 28-22 28"
            fill="none"
            stroke={shell}
            stroke-width="11"
          />
        )}
        {!burst && verb !== "shove" && !SHOTS.includes(verb) && (
          <path d={sweep} fill={verb === "crush" ? light : "#fff"} stroke={shell} />
        )}
      </g>
    </g>
  );
}

export function Stance({ verb }: { verb: string }) {
  return (
    <g class="burst" fill="#dff4ff" fill-opacity="0.4" stroke-width="4" stroke-linejoin="round">
      {verb === "spikes" ? (
        <polygon points={star(14, 66, 48)} stroke="#414754" />
      ) : (
        <>
          <circle r="56" stroke="#38b2e8" />
          <path d="M-43-20A47 47 0 0 1-14-45" stroke="#fff" fill="none" stroke-linecap="round" />
        </>
      )}
    </g>
  );
}

/** What a turn did to one crab, in figures. `side` is the side of it that is free. */
export function Toll({ events, at, side }: { events: ClashEvent[]; at: Point; side: number }) {
  const hits = events.filter((event) => event.type === "hit");
  const damage = hits.reduce((sum, hit) => sum + hit.damage, 0);
  const healed = events.reduce((sum, event) => sum + (event.type === "heal" ? event.amount : 0), 0);
  const word = [
    hits.some(({ critical }) => critical) && "critical!",
    events.some(({ type }) => type === "block") && "blocked",
    events.some(({ type }) => type === "foiled") && "foiled",
    hits.some(({ cause }) => cause === "slam") && "slam!",
  ].find(Boolean);
  const badges = [
    { amount: damage, sign: "−", fill: "#d92b1c" },
    { amount: healed, sign: "+", fill: "#15894b" },
  ].filter(({ amount }) => amount > 0);
  return (
    <g transform={placeAt({ x: at.x + side * 58, y: at.y - 30 })} stroke-linejoin="round">
      <g class="burst landed" fill="#fff">
        {badges.map(({ amount, sign, fill }, index) => (
          <g key={sign} transform={`translate(0 ${index * 46})`}>
            <polygon points={star(10, 30, 22)} fill={fill} stroke="#fff" stroke-width="3" />
            <text font-size="25">{sign + amount}</text>
          </g>
        ))}
        {word && (
          <text
            x={side * 12}
            y={badges.length > 0 ? -38 : -20}
            font-size="21"
            stroke="#1d2430"
            stroke-width="6"
            paint-order="stroke"
          >
            {word}
          </text>
        )}
      </g>
    </g>
  );
}

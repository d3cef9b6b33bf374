import type { ClashEvent, ClashView } from "@tiltyard/games";
import type { ComponentChildren } from "preact";
import { plural } from "../../format.ts";
import type { BoardProps, Drawing } from "../common/board.ts";
import { Hint } from "../common/hint.tsx";
import { Aim, YouTag } from "./aim.tsx";
import { Coordinates, Pickup, Rock, Sand, Water } from "./beach.tsx";
import { Bubbles } from "./bubbles.tsx";
import { caption } from "./caption.ts";
import "./clash.css";
import { Ailments, Bars, Crab, type Pose, SHELLS } from "./crab.tsx";
import { Blow, Stance, Toll, Trace } from "./effects.tsx";
import { boxOver, CELL, centreOf, placeAt, SEA, shift, towards } from "./geometry.ts";
import { Panel } from "./panel.tsx";

function poseOf(view: ClashView, seat: number, events: ClashEvent[]): Pose {
  const did = (type: ClashEvent["type"]) => events.some((event) => event.type === type);
  if (view.crabs[seat]?.out !== null) return "out";
  if (view.over) return "won";
  if (did("guard")) return "guard";
  if (did("strike")) return "strike";
  return did("hit") ? "hurt" : "rest";
}

/** Wraps a crab in one animation for each thing that moved it, so that they add up. */
function moved(body: ComponentChildren, event: ClashEvent, size: number): ComponentChildren {
  const origin = { x: 0, y: 0 };
  const wrap = (name: string, from?: string) => (
    <g class={name} style={{ "--from": from }}>
      {body}
    </g>
  );
  if (event.type === "hit") return wrap("reel");
  if (event.type === "strike" && event.direction) {
    return wrap("lunge struck", shift(origin, towards(origin, event.direction), 0.25));
  }
  if (event.type !== "move" && event.type !== "bump") return body;
  const [from, to] = [centreOf(event.from, size), centreOf(event.to, size)];
  if (event.type === "bump") return wrap("lunge", shift(from, to, 0.35));
  const gait =
    event.cause === "push" ? "scuttle landed" : event.cause === "leap" ? "leap" : "scuttle";
  return wrap(gait, shift(to, from));
}

function tideText({ nextFlood, turn, over }: ClashView): string {
  if (over) return "The fight is over";
  if (nextFlood === null) return "High tide";
  return `The tide rises in ${plural(nextFlood - turn, "turn")}`;
}

/** The camera follows the tide in, so long as every crab and its last step stay in sight. */
function cellsInSight({ size, flooded, crabs, events }: ClashView): number {
  const used = [
    ...crabs.filter(({ out }) => out === null).map(({ cell }) => cell),
    ...events.flatMap((event) => ("to" in event ? [event.from, event.to] : [])),
    ...events.flatMap((event) => (event.type === "out" ? (crabs[event.seat]?.cell ?? []) : [])),
  ].map((cell) => centreOf(cell, size));
  // A speech bubble needs a row above or below its crab.
  const near = used.every(({ x, y }) => Math.abs(x) <= 2 * CELL && Math.abs(y) <= CELL);
  return flooded > 1 && near ? size - 2 : size;
}

function extentOf(cells: number): number {
  return cells * CELL + 2 * SEA;
}

function Board({ view, before, acts, glossary, turn, you }: BoardProps<ClashView>) {
  const { size, events } = view;
  // A player aims at cells that the camera would leave out.
  const inSight = (shown: ClashView) => (you === undefined ? cellsInSight(shown) : size);
  const cells = inSight(view);
  const extent = extentOf(cells);
  const crabs = view.crabs.map((crab, seat) => ({
    crab,
    seat,
    at: centreOf(crab.cell, size),
    own: events.filter((event) => "seat" in event && event.seat === seat),
  }));
  // A crab lies where it fell for one turn, and is then washed away.
  const present = crabs.filter(({ crab, own }) => crab.out === null || own.length > 0);
  const drawn = present.map((one) => {
    const away = ({ at }: typeof one) => Math.hypot(at.x - one.at.x, at.y - one.at.y);
    const [, foe = one] = present.toSorted((near, far) => away(near) - away(far));
    const gaze = { x: Math.sign(foe.at.x - one.at.x), y: Math.sign(foe.at.y - one.at.y) };
    return { ...one, gaze, pose: poseOf(view, one.seat, one.own) };
  });
  const remarks = acts.flatMap(({ seat, say }) => {
    const at = crabs[seat]?.at;
    return say && at ? [{ seat, say, at }] : [];
  });
  const yours = crabs.find(({ seat }) => seat === you);
  const taken = events.filter((event) => event.type === "pickup");
  return (
    <div class="beach" aria-hidden="true">
      <svg viewBox={`${-extent / 2} ${-extent / 2} ${extent} ${extent}`} aria-hidden="true">
        <g class="zoom" style={{ "--from": extent / extentOf(inSight(before ?? view)) }}>
          <Sand size={size} />
          <Water view={view} before={before} />
          {events.map((event, index) => (
            <Trace key={index} event={event} size={size} />
          ))}
          {view.rocks.map((cell) => (
            <Rock key={cell} cell={cell} size={size} />
          ))}
          {[...view.pickups, ...taken].map((pickup) => (
            <g key={pickup.cell} transform={placeAt(centreOf(pickup.cell, size))}>
              <g class={"seat" in pickup ? "vanish landed" : undefined}>
                <Pickup kind={pickup.kind} />
              </g>
            </g>
          ))}
          {events.map(
            (event, index) =>
              event.type === "strike" && <Blow key={index} event={event} size={size} />,
          )}
          {drawn
            .toSorted((one, other) => other.at.y - one.at.y)
            .map(({ crab, seat, at, own, gaze, pose }) => (
              <g key={seat} transform={placeAt(at)}>
                {own.reduce(
                  (body: ComponentChildren, event) => moved(body, event, size),
                  <>
                    <ellipse cy="27" rx="42" ry="11" fill="#0003" />
                    {own.map(
                      (event) => event.type === "guard" && <Stance key="" verb={event.verb} />,
                    )}
                    <g
                      {...(pose === "out" && { class: "fallen landed", transform: "rotate(165)" })}
                    >
                      <Crab seat={seat} pose={pose} gaze={gaze} />
                    </g>
                    <Ailments crab={crab} />
                    {seat === you && <YouTag />}
                    {pose !== "out" && <Bars crab={crab} was={before?.crabs[seat]} view={view} />}
                  </>,
                )}
              </g>
            ))}
          {drawn.map(({ seat, at, own, gaze }) => (
            <Toll key={seat} events={own} at={at} side={-gaze.x || (gaze.y > 0 ? -1 : 1)} />
          ))}
          {turn && yours && <Aim view={view} turn={turn} from={yours.at} />}
        </g>
        <Coordinates size={size} cells={cells} />
        <g transform={`translate(0 ${22 - extent / 2})`}>
          <rect x="-130" y="-15" width="260" height="30" rx="15" fill="#0b4a66" />
          <text fill="#fff" font-size="18">
            {tideText(view)}
          </text>
        </g>
      </svg>
      {!turn &&
        view.pickups.map(({ cell, kind }) => (
          <Hint
            key={cell}
            text={glossary?.[kind]}
            class="over-cell"
            style={boxOver(centreOf(cell, size), extent)}
            tabStop={false}
          />
        ))}
      <Bubbles remarks={remarks} crabs={present.map(({ at }) => at)} extent={extent} />
    </div>
  );
}

export const clash: Drawing<ClashView> = {
  title: "Clash",
  Board,
  Panel,
  caption,
  colours: SHELLS.map(([shell]) => shell),
  pace: 2200,
};

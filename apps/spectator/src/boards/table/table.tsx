import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { figure, shortened } from "../../format.ts";

/** One seat at the table. `holding` is drawn about 0, 0. */
export interface Place {
  holding: ComponentChildren;
  /** The line under its name. */
  status: string;
  /** What it last did. */
  lastAction?: string;
  /** Chips in front of it. */
  bet?: number;
  /** Whether it is to act, or has just won. */
  lit: boolean;
  out?: boolean;
  dealer?: boolean;
}

interface Props {
  places: Place[];
  names: string[];
  colours: string[];
  /** The seat to put at the bottom. */
  seat: number | null;
  felt: string;
  heading: string;
  /** What lies in the middle, drawn about 0, 0. */
  children: ComponentChildren;
}

const NAME_LENGTH = 13;

/** Clockwise from the bottom: where a seat sits, and where from there its chips lie. */
const SPOTS = [
  { at: "0 270", chips: "130 -40" },
  { at: "-355 190", chips: "175 -50" },
  { at: "-355 -140", chips: "175 66" },
  { at: "0 -220", chips: "0 118" },
  { at: "355 -140", chips: "-185 66" },
  { at: "355 190", chips: "-185 -50" },
];

/** The same in two rows, which are drawn larger on a phone. */
const NARROW_SPOTS = [
  { at: "0 285", chips: "0 -132" },
  { at: "-238 285", chips: "0 -132" },
  { at: "-238 -205", chips: "0 118" },
  { at: "0 -205", chips: "0 118" },
  { at: "238 -205", chips: "0 118" },
  { at: "238 285", chips: "0 -132" },
];

/** A GIF from the command line has no screen, and takes the larger type. */
function useNarrowScreen(): boolean {
  const query = useMemo(() => globalThis.matchMedia?.("(width < 600px)"), []);
  const [narrow, setNarrow] = useState(query?.matches ?? true);
  useLayoutEffect(() => {
    const follow = () => setNarrow(query.matches);
    query.addEventListener("change", follow);
    return () => query.removeEventListener("change", follow);
  }, [query]);
  return narrow;
}

/** The spots that are taken, by how many seats there are. */
const SEATING: Record<number, number[]> = {
  2: [0, 3],
  3: [0, 2, 4],
  4: [0, 1, 3, 5],
  5: [0, 1, 2, 4, 5],
  6: [0, 1, 2, 3, 4, 5],
};

function Chips({ amount }: { amount: number }) {
  return (
    <g class="appear">
      <circle cx="-34" r="14" fill="#f0b91c" stroke="#1d2430" stroke-width="2" />
      <circle cx="-34" r="10" fill="none" stroke="#fff" stroke-width="4" stroke-dasharray="5.2" />
      <text class="start" x="-14" fill="#fff" font-size="24">
        {figure(amount)}
      </text>
    </g>
  );
}

function Seat({ place, name = "", colour }: { place: Place; name?: string; colour?: string }) {
  const { holding, status, lastAction, lit, out, dealer } = place;
  return (
    <g class={out ? "folded" : undefined}>
      <g transform="translate(0 -58)">{holding}</g>
      <rect
        x="-112"
        y="-6"
        width="224"
        height="66"
        rx="14"
        fill="#1d2430"
        stroke={lit ? "#ffd23e" : "#465062"}
        stroke-width={lit ? 5 : 2}
      />
      <rect x="-108" y="6" width="6" height="42" rx="3" fill={colour} />
      <text y="14" fill="#fff" font-size="24">
        {name}
      </text>
      <text y="41" fill="#c3cad6" font-size="24">
        {status}
      </text>
      {dealer && (
        <g transform="translate(106 -8)">
          <circle r="16" fill="#fff" stroke="#1d2430" stroke-width="2" />
          <text font-size="20" fill="#1d2430">
            D
          </text>
        </g>
      )}
      {lastAction && (
        <g transform="translate(0 76)" class="appear">
          <rect
            x="-100"
            y="-16"
            width="200"
            height="32"
            rx="16"
            fill="#fff"
            stroke={colour}
            stroke-width="3"
          />
          <text font-size="24" fill="#1d2430">
            {lastAction}
          </text>
        </g>
      )}
    </g>
  );
}

/** A rounded ring of the table, `inset` from its edge. */
function ring(halfWidth: number, inset: number) {
  const [across, down] = [halfWidth - inset, 270 - inset];
  return { x: -across, y: 15 - down, width: 2 * across, height: 2 * down, rx: down - 20 };
}

export function Table({ places, names, colours, seat, felt, heading, children }: Props) {
  const narrow = useNarrowScreen() || places.length === 2;
  const labels = shortened(names, NAME_LENGTH);
  const half = narrow ? 318 : 440;
  return (
    <svg viewBox={`${-half - 40} -345 ${2 * half + 80} 730`} aria-hidden="true">
      <rect {...ring(half, 0)} fill="#4a3526" />
      <rect {...ring(half, 20)} fill={felt} stroke="#0005" stroke-width="6" />
      <rect {...ring(half, 60)} fill="#ffffff0d" stroke="#fff2" stroke-width="2" />
      <text class="start" x={-half - 30} y="-330" fill="var(--faint)" font-size="24">
        {heading}
      </text>
      <g transform="translate(0 15)">{children}</g>
      {places.map((place, index) => {
        const turned = (index - (seat ?? 0) + places.length) % places.length;
        const spot = (narrow ? NARROW_SPOTS : SPOTS)[SEATING[places.length]?.[turned] ?? 0];
        return (
          <g key={index} transform={`translate(${spot?.at})`}>
            <Seat place={place} name={labels[index]} colour={colours[index]} />
            {place.bet ? (
              <g transform={`translate(${spot?.chips})`}>
                <Chips amount={place.bet} />
              </g>
            ) : null}
          </g>
        );
      })}
    </svg>
  );
}

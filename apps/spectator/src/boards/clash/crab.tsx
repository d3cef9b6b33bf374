import type { ClashView } from "@tiltyard/games";
import { range } from "../../lists.ts";
import { type Point, star } from "./geometry.ts";

type CrabView = ClashView["crabs"][number];
export type Pose = "rest" | "strike" | "guard" | "hurt" | "won" | "out";

/** Red, Blue, Gold and Jade: the shell, its light side and its outline. */
export const SHELLS = [
  ["#e8553d", "#ff9273", "#7d1f14"],
  ["#2f7fe0", "#7db7ff", "#143a75"],
  ["#eeb00f", "#ffdc6e", "#7a5200"],
  ["#27ab6e", "#78e0ab", "#0e5234"],
] as const;

/** How far each pose swings the claws out, in degrees. */
const CLAWS: Record<Pose, number> = {
  rest: 8,
  strike: 30,
  guard: -48,
  hurt: 50,
  won: -4,
  out: 100,
};

const MOUTHS: Record<Pose, string> = {
  rest: "M-6 11q6 5 12 0",
  strike: "M-7 10h14q-1 8-7 8t-7-8z",
  guard: "M-6 13h12",
  hurt: "M-7 15q7-7 14 0",
  won: "M-9 8h18q-1 11-9 11t-9-11z",
  out: "M-7 14q3.5-4 7 0t7 0",
};

interface Props {
  seat: number;
  pose: Pose;
  /** Which way it looks: each part from -1 to 1. */
  gaze: Point;
}

export function Crab({ seat, pose, gaze }: Props) {
  const [shell, light, line] = SHELLS[seat] ?? SHELLS[0];
  const sides = [-1, 1];
  return (
    <g stroke={line} stroke-width="3" stroke-linecap="round" stroke-linejoin="round" fill={shell}>
      {sides.map((side) => {
        const legs = "M22 8 39 6 46 18M22 14 35 17 39 29M16 19 26 25 27 35";
        return (
          <g key={side} transform={`scale(${side} 1)`} fill="none">
            <path d={`${legs}M9-10 11-24`} stroke-width="8.5" />
            <path d={`${legs}M9-10 11-24`} stroke={shell} stroke-width="3.5" />
          </g>
        );
      })}
      <path d="M-31 6C-33-10-16-16 0-16S33-10 31 6C29 20 14 26 0 26S-29 20-31 6z" />
      <path d="M-24 0C-21-9-10-12 0-12S21-9 24 0C12-4-12-4-24 0z" fill={light} stroke="none" />
      <path d="M-30 4Q0-5 30 4M-10-15-12-1M10-15 12-1" fill="none" stroke-width="1.8" />
      <path d="M-21-5h.1M21-5h.1M0-8h.1" stroke-width="3.5" />
      <path d={MOUTHS[pose]} fill={MOUTHS[pose].endsWith("z") ? line : "none"} stroke-width="2.5" />
      {sides.map((side) => (
        <g key={side} transform={`translate(${side * 11} -28)`}>
          <circle r="8.5" fill="#fff" stroke-width="2.5" />
          {pose === "out" && <path d="M-3.5-3.5l7 7m0-7-7 7" stroke-width="2.5" />}
          {pose === "hurt" && (
            <path d={`M${side * 3}-4 ${-side * 3} 0 ${side * 3} 4`} fill="none" />
          )}
          {pose !== "out" && pose !== "hurt" && (
            <circle cx={gaze.x * 3} cy={gaze.y * 3} r="4" fill="#1c1c24" stroke="none" />
          )}
          {pose === "strike" && <path d={`M${side * 9}-11 ${-side * 7}-4`} stroke-width="4.5" />}
        </g>
      ))}
      {sides.map((side) => (
        <g key={side} transform={`scale(${side} 1) translate(26 3) rotate(${CLAWS[pose]})`}>
          <g class={pose === "strike" || pose === "won" ? "snap" : undefined}>
            <path d="M-3 1 3-12 11-9 4 4z" />
            <path d="M8-8C-5-10-8-27 2-39L8-24 17-40C27-29 23-9 8-8z" />
            <path d="M17-31q4 9-2 16" fill="none" stroke={light} />
          </g>
        </g>
      ))}
      {pose === "won" && (
        <path d="M-13-40-16-57-7-50 0-61 7-50 16-57 13-40z" fill="#ffd23e" stroke="#7a5200" />
      )}
    </g>
  );
}

export function Ailments({ crab: { poisoned, snared, dazed } }: { crab: CrabView }) {
  return (
    <g class="appear late">
      {snared > 0 && (
        <path
          d="M-36 2-12 30M-26-14 10 30M-6-18 30 24M14-16 37 10M36 2 12 30M26-14-10 30M6-18-30 24M-14-16-37 10"
          stroke="#fff8e1"
          stroke-width="2.5"
        />
      )}
      {poisoned > 0 && (
        <g fill="#a6e22e" stroke="#44660a" stroke-width="2">
          <circle cx="-24" cy="14" r="7" />
          <circle cx="25" cy="17" r="5" />
          <circle cx="-36" cy="2" r="3.5" />
        </g>
      )}
      {dazed > 0 &&
        [-22, 0, 22].map((x) => (
          <polygon
            key={x}
            transform={`translate(${x} ${x ? -42 : -48})`}
            points={star(5, 8, 3.5)}
            fill="#ffe14d"
            stroke="#7a5200"
            stroke-width="1.5"
          />
        ))}
    </g>
  );
}

interface BarsProps {
  crab: CrabView;
  was?: CrabView;
  view: ClashView;
}

/** Health and energy, under the crab. What the last turn cost drains away. */
export function Bars({ crab, was = crab, view: { maxHealth, maxEnergy } }: BarsProps) {
  const share = (of: CrabView) => Math.max(0, of.health) / maxHealth;
  const pip = 72 / maxEnergy;
  return (
    <g transform="translate(-36 36)">
      <rect x="-3" y="-3" width="78" height="20" rx="5" fill="#1d2430" />
      <rect width={72 * share(was)} height="8" rx="2" fill="#fff" opacity="0.45" />
      <rect
        class="drain"
        style={{ "--from": share(was) / (share(crab) || 1) }}
        width={72 * share(crab)}
        height="8"
        rx="2"
        fill={share(crab) > 0.34 ? "#52d97f" : "#ff6152"}
      />
      {range(maxEnergy).map((index) => (
        <rect
          key={index}
          x={index * pip + 0.5}
          y="10.5"
          width={pip - 1.5}
          height="4"
          rx="1.5"
          fill={index < crab.energy ? "#ffd23e" : "#465062"}
        />
      ))}
    </g>
  );
}

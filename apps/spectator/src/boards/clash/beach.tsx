import type { ClashView } from "@tiltyard/games";
import { range } from "../../lists.ts";
import { CELL, centreOf, placeAt, SEA, star } from "./geometry.ts";

/** The waterline around a square of dry cells: a soft scallop along each side. */
function shore(cells: number, beyond: number): string {
  const half = (cells * CELL) / 2 + beyond;
  const corner = 26;
  const waves = cells * 2;
  const length = (2 * (half - corner)) / waves;
  let path = `M${corner - half} ${-half}`;
  let [across, down] = [1, 0];
  for (const _side of range(4)) {
    for (const wave of range(waves)) {
      const swell = wave % 2 ? -7 : 7;
      const bend = [(across * length) / 2 + down * swell, (down * length) / 2 - across * swell];
      path += `q${bend.join(" ")} ${across * length} ${down * length}`;
    }
    path += `q${across * corner} ${down * corner} ${(across - down) * corner} ${(down + across) * corner}`;
    [across, down] = [-down, across];
  }
  return `${path}z`;
}

export function Sand({ size }: { size: number }) {
  const half = (size * CELL) / 2;
  return (
    <>
      <rect
        x={-half - SEA}
        y={-half - SEA}
        width={2 * (half + SEA)}
        height={2 * (half + SEA)}
        fill="#2c8fb5"
      />
      <path d={shore(size, 22)} fill="#e2c48b" />
      {range(size * size).map((cell) => (
        <g key={cell} transform={placeAt(centreOf(cell, size))}>
          <rect x="-50" y="-50" width="100" height="100" fill={cell % 2 ? "#edd5a1" : "#f5e2b6"} />
          <path
            transform={`rotate(${cell * 137})`}
            d={cell % 3 ? "M22 14h.1M29 21h.1M-27 12h.1" : "M-30 20h.1M12-31h.1"}
            stroke="#d3b578"
            stroke-width="4"
            stroke-linecap="round"
          />
        </g>
      ))}
    </>
  );
}

/** The sea lies over the flooded rings, and closes in from where it was. */
export function Water({ view, before }: { view: ClashView; before?: ClashView }) {
  const { size, flooded, nextFlood, turn, over } = view;
  const dry = size - 2 * flooded;
  const rose = before !== undefined && before.flooded < flooded;
  const beyond = flooded === 0 ? 14 : 3;
  const waterline = dry > 0 ? shore(dry, beyond) : "";
  return (
    <>
      {nextFlood === turn + 1 && !over && (
        <path
          class="appear late"
          d={waterline + (dry > 2 ? shore(dry - 2, 0) : "")}
          fill="#a8763a"
          fill-opacity="0.22"
          stroke="#0f9bd1"
          stroke-width="3"
          stroke-dasharray="8 8"
          fill-rule="evenodd"
        />
      )}
      <g class={rose ? "flood" : undefined} style={{ "--from": (dry + 2) / Math.max(dry, 1) }}>
        <path
          d={`M-999-999H999V999H-999z${waterline}`}
          fill="#0f9bd1"
          fill-opacity="0.78"
          fill-rule="evenodd"
        />
        <g fill="none" stroke="#fff">
          <path d={waterline} stroke-width="26" stroke-opacity="0.2" />
          <path d={waterline} stroke-width="7" stroke-opacity="0.92" />
        </g>
      </g>
      <g fill="none" stroke="#fff" stroke-opacity="0.35" stroke-width="3" stroke-linecap="round">
        {range(size * size).map((cell) => {
          const { x, y } = centreOf(cell, size);
          const wet = Math.max(Math.abs(x), Math.abs(y)) > (dry * CELL) / 2;
          const from = `${x - 28 + ((cell * 7) % 20)} ${y - 22 + ((cell * 29) % 44)}`;
          return wet && cell % 2 === 0 && <path key={cell} d={`M${from}q9 8 18 0q9 8 18 0`} />;
        })}
      </g>
    </>
  );
}

/** The names of the `cells` columns and rows that are in sight. */
export function Coordinates({ size, cells }: { size: number; cells: number }) {
  const edge = (cells * CELL) / 2 + SEA * 0.7;
  return range(cells).map((offset) => {
    const index = offset + (size - cells) / 2;
    const along = centreOf(index, size).x;
    return (
      <g key={index} fill="#fff" font-size="17">
        <text x={along} y={edge}>
          {String.fromCharCode(97 + index)}
        </text>
        <text x={-edge} y={along}>
          {index + 1}
        </text>
      </g>
    );
  });
}

export function Rock({ cell, size }: { cell: number; size: number }) {
  return (
    <g transform={`${placeAt(centreOf(cell, size))} scale(${cell % 3 ? 1 : -1} 1)`}>
      <ellipse cy="30" rx="45" ry="13" fill="#0003" />
      <path
        d="M-41 24-37-6-20-30 8-37 30-20 41 8 38 28 8 36-26 34z"
        fill="#737b89"
        stroke="#414754"
        stroke-width="3.5"
        stroke-linejoin="round"
      />
      <path d="M-34-5-19-28 8-35 27-20 12-2-14 4z" fill="#a5adba" />
      <path d="M12-2 27-20 39 8 36 27 9 34z" fill="#5d6573" />
      <path d="M-30 27q-3-12 3-17q1 8 4 10q2-9 8-11q-2 10-1 22z" fill="#58a065" />
      <circle cx="-5" cy="17" r="3.5" fill="#d9dde3" />
      <circle cx="2" cy="24" r="2.5" fill="#d9dde3" />
    </g>
  );
}

export function Pickup({ kind }: { kind: ClashView["pickups"][number]["kind"] }) {
  return (
    <g stroke-width="3" stroke-linejoin="round">
      <ellipse cy="23" rx="26" ry="7" fill="#0002" />
      {kind === "food" ? (
        <g transform="rotate(-14)" stroke="#17663f">
          <path d="M13 1 30-12q-4 13 0 25z" fill="#35ad70" />
          <path d="M-28 1C-18-18 8-18 19 1 8 19-18 19-28 1z" fill="#58d093" />
          <path d="M-8-7q4 8 0 15M2-6q3 7 0 13" fill="none" stroke-width="2" />
          <circle cx="-17" cy="-1" r="2.5" fill="#17663f" stroke="none" />
        </g>
      ) : (
        <g stroke="#8c4f8a">
          <path d="M0 12-25-4q-3-12 8-13 2-11 11-7 6-7 12 0 9-4 11 7 11 1 8 13z" fill="#e6b3dd" />
          <path d="M-17-16 0 10-6-23M17-16 0 10 6-23" fill="none" stroke-width="1.5" />
          <path d="M-27 8q27-9 54 0Q22 24 0 24T-27 8z" fill="#cf8bc6" />
          <circle cy="2" r="11" fill="#fff" stroke-width="2" />
          <polygon
            transform="translate(22 -22)"
            points={star(4, 9, 2.5)}
            fill="#fff"
            stroke="none"
          />
        </g>
      )}
    </g>
  );
}

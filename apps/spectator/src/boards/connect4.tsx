import type { Connect4View } from "@tiltyard/games";
import { range } from "../lists.ts";
import { type BoardProps, betterMove, type Drawing } from "./common/board.ts";

const CELL = 100;
const MARGIN = 24;
const COLOURS = ["#e8473a", "#f5c021"];
const RIMS = ["#b92d22", "#cf9605"];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

type State = Connect4View["state"];
type Cell = [column: number, row: number];

function discAt({ cells, columns }: State, [column, row]: Cell): string | undefined {
  return column >= 0 && column < columns ? cells[row * columns + column] : undefined;
}

function lastDrop(state: State): Cell | undefined {
  const digit = state.moves.at(-1);
  if (!digit) return;
  return [Number.parseInt(digit, 36) - 1, state.moves.split(digit).length - 2];
}

/** The two ends of each line of four or more through a cell. */
function linesThrough(state: State, cell: Cell): [Cell, Cell][] {
  const reach = (across: number, up: number): Cell => {
    let [column, row] = cell;
    while (discAt(state, [column + across, row + up]) === discAt(state, cell)) {
      column += across;
      row += up;
    }
    return [column, row];
  };
  return DIRECTIONS.map(([across, up]): [Cell, Cell] => [
    reach(across, up),
    reach(-across, -up),
  ]).filter(([from, to]) => Math.max(Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])) >= 3);
}

function Board({ view: { state }, acts, turn }: BoardProps<Connect4View>) {
  const { columns, rows } = state;
  const [width, height] = [columns * CELL + 2 * MARGIN, rows * CELL + 2 * MARGIN];
  const x = (column: number) => MARGIN + (column + 0.5) * CELL;
  const y = (row: number) => MARGIN + (rows - row - 0.5) * CELL;
  const cells = range(rows * columns).map((at): Cell => [at % columns, Math.floor(at / columns)]);
  const holes = cells.map(
    ([column, row]) => `M${x(column) - 40} ${y(row)}a40 40 0 1 0 80 0a40 40 0 1 0-80 0`,
  );
  const frame = `M24 0H${width - 24}q24 0 24 24V${height + 10}q0 24-24 24H24q-24 0-24-24V24Q0 0 24 0z`;
  const last = lastDrop(state);
  const better = Number(betterMove(acts)) - 1;
  const landing = cells.find((cell) => cell[0] === better && discAt(state, cell) === ".");
  return (
    <svg viewBox={`0 0 ${width} ${height + 34}`} aria-hidden="true">
      <rect x="10" y="10" width={width - 20} height={height} fill="var(--well)" />
      {cells.map(([column, row]) => {
        const seat = "XO".indexOf(discAt(state, [column, row]) ?? ".");
        const fresh = column === last?.[0] && row === last[1];
        return (
          seat >= 0 && (
            <g
              key={`${column} ${row}`}
              class={fresh ? "drop" : undefined}
              style={{ "--from": `${-y(row) - 50}px` }}
            >
              <circle cx={x(column)} cy={y(row)} r="43" fill={RIMS[seat]} />
              <circle cx={x(column)} cy={y(row) + 2} r="36" fill={COLOURS[seat]} />
              {/* A ring or a cross tells the discs apart without colour. */}
              <path
                transform={`translate(${x(column)} ${y(row) + 1})`}
                d={seat ? "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0" : "M-12-12l24 24m0-24-24 24"}
                fill="none"
                stroke={fresh ? "#fff" : RIMS[seat]}
                stroke-width="7"
                stroke-linecap="round"
              />
            </g>
          )
        );
      })}
      <path d={frame + holes.join("")} fill="#2459c4" fill-rule="evenodd" />
      <path d={holes.join("")} fill="none" stroke="#1a4399" stroke-width="4" />
      {last &&
        linesThrough(state, last).map(([from, to]) => (
          <path
            key={from.join()}
            class="appear late"
            d={`M${x(from[0])} ${y(from[1])}L${x(to[0])} ${y(to[1])}`}
            stroke="#fff"
            stroke-width="14"
            stroke-linecap="round"
          />
        ))}
      {landing && <circle class="better" cx={x(landing[0])} cy={y(landing[1])} r="22" />}
      {range(columns).map((column) => (
        <text key={column} x={x(column)} y={height + 10} fill="#dbe6ff" font-size="26">
          {column + 1}
        </text>
      ))}
      {turn?.legal.map((move) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: each move also has a button
        <rect
          key={move}
          class="target"
          x={x(Number(move) - 1) - CELL / 2}
          y="8"
          width={CELL}
          height={height + 18}
          rx="20"
          onClick={() => turn.play(move)}
        />
      ))}
    </svg>
  );
}

export const connect4: Drawing<Connect4View> = {
  title: "Connect Four",
  Board,
  colours: COLOURS,
  pace: 900,
};

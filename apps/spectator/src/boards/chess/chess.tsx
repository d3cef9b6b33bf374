import type { ChessView } from "@tiltyard/games";
import { useState } from "preact/hooks";
import { type BoardProps, betterMove, type Drawing } from "../common/board.ts";
import { Piece } from "./pieces.tsx";
import { isWhite, movesFrom, piecesOf, SQUARES, squaresOf } from "./position.ts";

type Corner = { x: number; y: number };

function Arrow({ from, to }: { from: Corner; to: Corner }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <path
      class="better"
      transform={`translate(${from.x + 50} ${from.y + 50}) rotate(${degrees})`}
      d={`M10-9H${length - 40}v-19l40 28-40 28v-19H10z`}
    />
  );
}

function Board({ view: { state }, before, acts, seat, turn }: BoardProps<ChessView>) {
  const [held, setHeld] = useState<string>();
  const pieces = piecesOf(state.fen);
  const whiteMoves = state.fen.includes(" w ");
  const place = (square: string) => {
    const index = seat === 1 ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
    return { x: (index % 8) * 100, y: (index >> 3) * 100 };
  };
  const [from, to] = [state.last?.slice(0, 2), state.last?.slice(2, 4)];
  const better = betterMove(acts);
  const arrow = better && before && squaresOf(better, before.state.fen);
  const targets = turn && held ? movesFrom(held, pieces, turn.legal) : undefined;
  const press = (square: string) => {
    const move = targets?.get(square);
    const letter = pieces.get(square);
    // The person's controls ask which piece a pawn becomes.
    const promotion = move?.match(/^.+=/)?.[0];
    turn?.setDraft(promotion ?? "");
    if (move && !promotion) turn?.play(move);
    setHeld(letter && isWhite(letter) === whiteMoves && square !== held ? square : undefined);
  };
  return (
    <svg viewBox="0 0 800 800" aria-hidden="true">
      <clipPath id="corners">
        <rect width="800" height="800" rx="12" />
      </clipPath>
      <g clip-path="url(#corners)">
        {SQUARES.map((square) => {
          const { x, y } = place(square);
          const dark = (x + y) % 200 > 0;
          const checked = state.check && pieces.get(square) === (whiteMoves ? "K" : "k");
          return (
            <g key={square} transform={`translate(${x} ${y})`} font-size="17">
              <rect width="101" height="101" fill={dark ? "#7d9bb3" : "#e4e9ec"} />
              {[from, to, turn && held].includes(square) && (
                <rect width="100" height="100" fill="#f5d23e" opacity="0.5" />
              )}
              {checked && <circle cx="50" cy="50" r="47" fill="#f03b2d" opacity="0.75" />}
              <g fill={dark ? "#f2f5f7" : "#56748c"}>
                <text x="10" y="14">
                  {x === 0 && square[1]}
                </text>
                <text x="90" y="87">
                  {y === 700 && square[0]}
                </text>
              </g>
            </g>
          );
        })}
      </g>
      {SQUARES.map((square) => {
        const { x, y } = place(square);
        const letter = pieces.get(square);
        const origin = square === to && from ? place(from) : undefined;
        return (
          <g key={square} transform={`translate(${x} ${y})`}>
            {letter && (
              <g
                class={origin && "slide"}
                style={origin && { "--from": `${origin.x - x}px ${origin.y - y}px` }}
              >
                <Piece letter={letter} />
              </g>
            )}
            {targets?.has(square) && <circle cx="50" cy="50" r="15" fill="#1d8a4c" opacity="0.7" />}
            {turn && (
              // biome-ignore lint/a11y/noStaticElementInteractions: each move also has a button
              <rect
                class="target"
                data-square={square}
                width="100"
                height="100"
                onClick={() => press(square)}
              />
            )}
          </g>
        );
      })}
      {arrow && <Arrow from={place(arrow[0])} to={place(arrow[1])} />}
    </svg>
  );
}

export const chess: Drawing<ChessView> = {
  title: "Chess",
  Board,
  colours: ["#d9d2bf", "#55535f"],
  pace: 1000,
};

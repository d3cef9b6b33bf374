import type { Drawing } from "./common/board.ts";
import "./boards.css";
import "./still.css";
import { bargain } from "./bargain.tsx";
import { chess } from "./chess/chess.tsx";
import { clash } from "./clash/clash.tsx";
import { connect4 } from "./connect4.tsx";
import { liarsDice } from "./table/liars-dice.tsx";
import { holdem, leduc } from "./table/poker.tsx";

const DRAWINGS = new Map<string, Drawing<unknown>>(
  Object.entries({ clash, connect4, chess, holdem, leduc, "liars-dice": liarsDice, bargain }),
);

const TEXT_PACE = 1200;

const TITLES = new Map(Object.entries({ mafia: "Mafia", scuttle: "Scuttle" }));

/** Undefined for a game that is shown as its own picture, or else as its text. */
export function drawingOf(game: string): Drawing<unknown> | undefined {
  return DRAWINGS.get(game);
}

/** How long a frame stays at normal speed, in milliseconds. */
export function paceOf(game: string): number {
  return drawingOf(game)?.pace ?? TEXT_PACE;
}

export function titleOf(game: string): string {
  return drawingOf(game)?.title ?? TITLES.get(game) ?? game;
}

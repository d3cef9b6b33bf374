import { useState } from "preact/hooks";
import type { Player } from "./player.ts";
import type { CatchUp } from "./your-turn.tsx";

interface Position {
  frame: number;
  last: number;
  playing: boolean;
  seek(frame: number): void;
}

/**
 * A person's turn is open on the board only at the present. The move that ends a hand also deals
 * the next, so that frame shows the `ending` until the person has seen it.
 */
export function useOpenTurn(player: Player | undefined, position: Position, ending: boolean) {
  const { frame, last, playing, seek } = position;
  const [seen, setSeen] = useState<number>();
  let catchUp: CatchUp | undefined;
  if (frame < last) {
    catchUp = { text: playing ? "Skip to your move" : "Back to your move", go: () => seek(last) };
  } else if (player?.turn && ending && seen !== frame) {
    catchUp = { text: "Continue", go: () => setSeen(frame) };
  }
  return { turn: catchUp ? undefined : player?.turn, catchUp };
}

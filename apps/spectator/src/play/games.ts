import { bargain } from "./bargain.tsx";
import { chess } from "./chess.tsx";
import { clash } from "./clash.tsx";
import { holdem } from "./holdem.tsx";
import { LegalMoves } from "./legal-moves.tsx";
import { mafia } from "./mafia.tsx";
import type { GameControls } from "./parts.tsx";
import { scuttle } from "./scuttle.tsx";

const CONTROLS = new Map<string, GameControls<unknown>>(
  Object.entries({ bargain, chess, clash, holdem, mafia, scuttle }),
);

export function controlsOf(game: string): GameControls<unknown> {
  return CONTROLS.get(game) ?? { Controls: LegalMoves };
}

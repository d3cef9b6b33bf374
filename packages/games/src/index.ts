import type { AnyGame } from "@tiltyard/engine";
import { bargain } from "./bargain/index.ts";
import { chess } from "./chess/index.ts";
import { clash } from "./clash/index.ts";
import { connect4 } from "./connect4/index.ts";
import { holdem } from "./holdem/index.ts";
import { leduc } from "./leduc/index.ts";
import { liarsDice } from "./liars-dice/index.ts";
import { mafia } from "./mafia/index.ts";
import { scuttle } from "./scuttle/index.ts";

export type { View as BargainView } from "./bargain/rules.ts";
export { expectedScore } from "./chess/judge.ts";
export type { State as ChessState, View as ChessView } from "./chess/rules.ts";
export { type Guide as ClashGuide, guide as clashGuide } from "./clash/guide.ts";
export type { ClashEvent, View as ClashView } from "./clash/state.ts";
export type { View as Connect4View } from "./connect4/rules.ts";
export type { View as HoldemView } from "./holdem/view.ts";
export type { View as LeducView } from "./leduc/rules.ts";
export type { View as LiarsDiceView } from "./liars-dice/rules.ts";
export type { View as MafiaView } from "./mafia/state.ts";
export type { View as ScuttleView } from "./scuttle/rules.ts";
export { chess };

export const builtInGames: readonly AnyGame[] = [
  clash,
  connect4,
  chess,
  liarsDice,
  bargain,
  holdem,
  leduc,
  mafia,
  scuttle,
];
export { toPgn } from "./chess/pgn.ts";
export { PGN_RESULTS, type PgnGame, readPgn } from "./chess/read-pgn.ts";
export { seatColour } from "./common/svg.ts";

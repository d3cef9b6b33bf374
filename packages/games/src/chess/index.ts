import { at, defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { habits } from "./habits.ts";
import { judge } from "./judge.ts";
import { levels } from "./levels.ts";
import { opening } from "./opening.ts";
import { parse } from "./parse.ts";
import {
  legalMoves,
  mover,
  type Options,
  options,
  play,
  remove,
  type State,
  setup,
  type View,
} from "./rules.ts";
import { scale } from "./scale.ts";
import { strategies } from "./strategies.ts";
import { moveNumber, rules, text } from "./text.ts";

export const chess = defineGame<State, View, Options>({
  name: "chess",
  version: 1,
  summary: "Checkmate the other king",
  seats: { min: 2, max: 2 },
  scoring: "outcome",
  chance: false,
  hidden: false,
  colours: { ".": "gray", ...Object.fromEntries([..."KQRBNP"].map((piece) => [piece, "yellow"])) },
  options,
  formerOptions: { autodraw: true },
  setup,
  toAct: (state) => (state.scores ? [] : [mover(state)]),
  view: (state, seat) => ({ seat, state }),
  legalMoves,
  parse,
  apply: (state, moves) => play(state, at(moves, 0).move),
  remove,
  scores: (state) => state.scores ?? [0.5, 0.5],
  ending: (state) => state.ending ?? "",
  imagine: (view) => view.state,
  opening,
  text,
  moveNumber,
  rules,
  strategies,
  bots: { ...bots, ...levels },
  scale,
  judge: { ...judge, habits },
});

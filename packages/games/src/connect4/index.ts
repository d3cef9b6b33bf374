// The game to read first. All that a game needs is in this file, rules.ts and text.ts; the bots,
// levels, judge, habits, opening and strategies are optional. docs/own-game.md lists them all.
import { at, defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { habits } from "./habits.ts";
import { judge } from "./judge.ts";
import { levels } from "./levels.ts";
import { opening } from "./opening.ts";
import {
  drop,
  legalMoves,
  mover,
  type Options,
  options,
  parse,
  remove,
  type State,
  setup,
  type View,
} from "./rules.ts";
import { scale } from "./scale.ts";
import { strategies } from "./strategies.ts";
import { rules, text } from "./text.ts";

export const connect4 = defineGame<State, View, Options>({
  name: "connect4",
  version: 1,
  summary: "Drop discs to make four in a line",
  seats: { min: 2, max: 2 },
  scoring: "outcome",
  chance: false,
  hidden: false,
  colours: { X: "red", O: "yellow", ".": "gray" },
  options,
  setup,
  toAct: (state) => (state.scores ? [] : [mover(state)]),
  view: (state, seat) => ({ seat, state }),
  legalMoves,
  parse,
  apply: (state, moves) => drop(state, at(moves, 0).move),
  remove,
  scores: (state) => state.scores ?? [0.5, 0.5],
  ending: (state) => (state.scores?.[0] === 0.5 ? "full board" : "four in a line"),
  imagine: (view) => view.state,
  opening,
  text,
  rules,
  strategies,
  bots: { ...bots, ...levels },
  scale,
  judge: { ...judge, habits },
});

import { at, defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { habits } from "./habits.ts";
import { POOL_VALUE } from "./instances.ts";
import { judge } from "./judge.ts";
import { levels } from "./levels.ts";
import { parse } from "./parse.ts";
import {
  imagine,
  legalMoves,
  mover,
  type Options,
  options,
  play,
  remove,
  type State,
  scores,
  setup,
  type View,
  view,
} from "./rules.ts";
import { scale } from "./scale.ts";
import { strategies } from "./strategies.ts";
import { narrate, rules, text } from "./text.ts";

export const bargain = defineGame<State, View, Options>({
  name: "bargain",
  version: 1,
  summary: "Split a pool of items that each side values in secret",
  seats: { min: 2, max: 2 },
  scoring: "value",
  chance: true,
  hidden: true,
  publicMoves: () => true,
  margin: () => 1,
  range: () => [0, POOL_VALUE],
  options,
  formerOptions: { pools: "any" },
  setup,
  toAct: (state) => (state.end ? [] : [mover(state)]),
  view,
  legalMoves,
  parse,
  apply: (state, moves) => play(state, at(moves, 0).move),
  remove,
  scores,
  ending: (state) => state.end?.how ?? "",
  imagine,
  text,
  narrate,
  rules,
  strategies,
  bots: { ...bots, ...levels },
  scale,
  judge: { ...judge, habits },
});

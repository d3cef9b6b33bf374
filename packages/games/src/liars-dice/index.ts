import { at, defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { habits } from "./habits.ts";
import { judge } from "./judge.ts";
import { levels } from "./levels.ts";
import { parse } from "./parse.ts";
import {
  imagine,
  legalMoves,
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
import { recap, rules, text } from "./text.ts";

export const liarsDice = defineGame<State, View, Options>({
  name: "liars-dice",
  version: 1,
  summary: "Bid on hidden dice, bluff, and call the bluff",
  seats: { min: 2, max: 6 },
  scoring: "outcome",
  chance: true,
  hidden: true,
  publicMoves: () => true,
  options,
  setup,
  toAct: ({ turn }) => (turn === null ? [] : [turn]),
  view,
  legalMoves,
  parse,
  apply: (state, moves, chance) => play(state, at(moves, 0).seat, at(moves, 0).move, chance),
  remove,
  scores,
  ending: () => "last seat with dice",
  imagine,
  text,
  recap,
  heading: ({ roll }) => `Roll ${roll}`,
  rules,
  strategies,
  bots: { ...bots, ...levels },
  scale,
  judge: { ...judge, habits },
});

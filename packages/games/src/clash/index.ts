import { defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { habits } from "./habits.ts";
import { judge } from "./judge.ts";
import { levels } from "./levels.ts";
import { listMoves } from "./listing.ts";
import { legalMoves, parse } from "./moves.ts";
import { nameOf } from "./narration.ts";
import {
  apply,
  ending,
  imagine,
  type Options,
  options,
  remove,
  scores,
  setup,
  toAct,
  view,
} from "./rules.ts";
import { scale } from "./scale.ts";
import type { State, View } from "./state.ts";
import { strategies } from "./strategies.ts";
import { glossary, rules, text } from "./text.ts";

export const clash = defineGame<State, View, Options>({
  name: "clash",
  version: 1,
  summary: "Armoured crabs with secret skills outguess each other as the tide comes in",
  seats: { min: 2, max: 4 },
  scoring: "outcome",
  chance: true,
  hidden: true,
  publicMoves: ({ turn }) => turn > 1,
  colours: {
    R: "red",
    Red: "red",
    B: "blue",
    Blue: "blue",
    G: "yellow",
    Gold: "yellow",
    J: "green",
    Jade: "green",
    "seat 1": "blue",
    "seat 2": "yellow",
    "~": "cyan",
    "+": "green",
    "*": "magenta",
    ".": "gray",
  },
  options,
  setup,
  toAct,
  view,
  legalMoves,
  parse,
  apply,
  remove,
  scores,
  ending,
  imagine,
  text,
  recap: (_, after) => [after.narration],
  glossary,
  listMoves,
  seatName: nameOf,
  rules,
  strategies,
  bots: { ...bots, ...levels },
  scale,
  judge: { ...judge, habits },
});

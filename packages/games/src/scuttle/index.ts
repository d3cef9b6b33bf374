import { defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { draw } from "./draw.ts";
import { habits } from "./habits.ts";
import { parse } from "./parse.ts";
import {
  apply,
  crossed,
  legalMoves,
  type Options,
  options,
  type State,
  scores,
  setup,
  toAct,
  type View,
} from "./rules.ts";
import { strategies } from "./strategies.ts";
import { narrate, rules, text } from "./text.ts";

export const scuttle = defineGame<State, View, Options>({
  name: "scuttle",
  version: 1,
  summary: "Race crabs by blind strides, with promises and whispers that bind nobody",
  seats: { min: 3, max: 4 },
  scoring: "outcome",
  chance: true,
  hidden: false,
  copiesCollide: true,
  options,
  talk: { whispers: true },
  setup,
  toAct,
  view: (state, seat) => ({ ...state, seat }),
  legalMoves,
  parse,
  apply,
  remove: (state, seats) => ({ ...state, out: [...state.out, ...seats] }),
  scores,
  ending: (state) => (crossed(state) ? "finish line" : "turn cap"),
  imagine: ({ seat: _, ...state }) => state,
  text,
  narrate,
  draw,
  rules,
  strategies,
  bots,
  judge: { habits },
});

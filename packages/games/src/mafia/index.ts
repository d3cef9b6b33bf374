import { defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { draw } from "./draw.ts";
import { habits } from "./habits.ts";
import { parse } from "./parse.ts";
import { apply, legalMoves, remove, scores, setup, teams, toAct } from "./rules.ts";
import { type Options, options, type State, type View } from "./state.ts";
import { strategies } from "./strategies.ts";
import { narrate, rules, SAY_LIMIT, stageOf, text } from "./text.ts";
import { imagine, view } from "./view.ts";

const isDay = ({ phase }: State) => phase === "talk" || phase === "vote";

export const mafia = defineGame<State, View, Options>({
  name: "mafia",
  version: 1,
  summary: "Talk, lie and vote to find the mafia, or to hide among the town",
  seats: { min: 3, max: 8 },
  scoring: "outcome",
  chance: true,
  hidden: true,
  publicMoves: isDay,
  options,
  talk: {
    limit: SAY_LIMIT,
    audience(state, seat) {
      if (isDay(state)) return "all";
      return state.roles[seat] === "mafioso" ? "team" : "nobody";
    },
  },
  colours: { mafia: "red", mafioso: "red", town: "green", detective: "blue", doctor: "cyan" },
  setup,
  toAct,
  view,
  legalMoves,
  parse,
  apply,
  remove,
  scores,
  teams,
  roles: ({ roles }) => roles,
  ending: ({ winner }) => (winner === "town" ? "no mafioso is left" : "the mafia survived"),
  imagine,
  text,
  narrate,
  heading: stageOf,
  draw,
  rules,
  strategies,
  bots,
  judge: { habits },
});

import { at, type Colour, defineGame } from "@tiltyard/engine";
import { bots } from "./bots.ts";
import { CARD_NAMES } from "./cards.ts";
import { habits } from "./habits.ts";
import { judge } from "./judge.ts";
import { levels } from "./levels.ts";
import { legalMoves } from "./moves.ts";
import { DEEPEST, type Options, options, startingStack } from "./options.ts";
import { parse } from "./parse.ts";
import { play, remove, type State, setup } from "./rules.ts";
import { scale } from "./scale.ts";
import { strategies } from "./strategies.ts";
import { heading, recap, rules, text } from "./text.ts";
import { imagine, type View, view } from "./view.ts";

const SUIT_COLOURS: Colour[] = ["cyan", "red", "yellow", "green"];

export const holdem = defineGame<State, View, Options>({
  name: "holdem",
  version: 1,
  summary: "No-limit Texas hold'em",
  seats: { min: 2, max: 6 },
  scoring: "payoff",
  // All the chips in play allow this many raises in a hand, and every seat may answer each.
  maxTurns: ({ hands }, seats) => hands * seats * (seats * (DEEPEST + 1) + 5),
  chance: true,
  hidden: true,
  publicMoves: () => true,
  // A hundredth of the shortest stack a hand: one big blind at the defaults.
  margin: ({ hands, stacks }) => (hands * Math.min(...[stacks].flat())) / 100,
  range: (chosen, seats) => {
    const stacks = Array.from({ length: seats }, (_, seat) => startingStack(chosen, seat));
    const [deepest = 0, second = 0] = stacks.sort((one, other) => other - one);
    // In one hand, no seat can lose more than another can cover.
    const loss = chosen.carry ? deepest : chosen.hands * second;
    return [-loss, (seats - 1) * loss];
  },
  colours: Object.fromEntries(CARD_NAMES.map((name, card) => [name, at(SUIT_COLOURS, card % 4)])),
  options,
  setup,
  toAct: ({ hand }) => (hand ? [hand.table.toAct] : []),
  view,
  legalMoves,
  parse,
  apply: (state, moves, chance) => play(state, at(moves, 0).move, chance),
  remove,
  scores: (state) => state.totals,
  ending: ({ options, last }) =>
    last?.number === options.hands ? "all hands played" : "one seat has all the chips",
  imagine,
  text,
  recap,
  heading,
  rules,
  strategies,
  bots: { ...bots, ...levels },
  scale,
  judge: { ...judge, habits },
});

import { at, defineGame } from "@tiltyard/engine";
import { mostAtStake, START } from "./betting.ts";
import { bots } from "./bots.ts";
import { habits } from "./habits.ts";
import { judge } from "./judge.ts";
import { levels } from "./levels.ts";
import {
  imagine,
  legalMoves,
  type Options,
  options,
  parse,
  play,
  remove,
  type State,
  setup,
  toAct,
  type View,
  view,
  zeroSum,
} from "./rules.ts";
import { scale } from "./scale.ts";
import { strategies } from "./strategies.ts";
import { rules, text } from "./text.ts";

/** In chips a hand. Making three decisions in ten at random costs 0.2 against the equilibrium. */
const MARGIN = 0.15;

const MOST_AT_STAKE = mostAtStake(START, 0);

export const leduc = defineGame<State, View, Options>({
  name: "leduc",
  version: 1,
  summary: "Bluff with six cards, in a poker small enough to solve",
  seats: { min: 2, max: 2 },
  scoring: "payoff",
  chance: true,
  hidden: true,
  publicMoves: () => true,
  margin: ({ hands }) => MARGIN * hands,
  range: ({ hands }) => [-hands * MOST_AT_STAKE, hands * MOST_AT_STAKE],
  colours: { Jh: "red", Qh: "red", Kh: "red", Js: "cyan", Qs: "cyan", Ks: "cyan" },
  options,
  setup,
  toAct,
  view,
  legalMoves,
  parse,
  apply: (state, moves, chance) => play(state, at(moves, 0).move, chance),
  remove,
  scores: (state) => zeroSum(state.won),
  ending: () => "all hands played",
  imagine,
  text,
  heading: ({ hand }) => (hand ? `Hand ${hand.number}, round ${hand.betting.length}` : ""),
  rules,
  strategies,
  bots: { ...bots, ...levels },
  scale,
  judge: { ...judge, habits },
});

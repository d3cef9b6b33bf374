import { at, pick, type Random } from "@tiltyard/engine";
import { bestOf, indexAt } from "../common/choice.ts";
import { normalised, sum } from "../common/numbers.ts";
import { type Action, actionOf } from "./moves.ts";
import type { Weights } from "./outlook.ts";
import { imagine } from "./rules.ts";
import {
  earnings,
  foeEarnings,
  nearestFoe,
  plausibleActions,
  reflexTurn,
  solve,
  tableOf,
  tryTurn,
} from "./search.ts";
import type { State, View } from "./state.ts";

/** How sharply a side prefers the moves that look better for it. */
const SHARPNESS = { foe: 40, own: 150 };

/** How often a foe is supposed to play as expected. Otherwise it plays the equilibrium. */
const TRUST = 0.65;

/** Fitted in play: the centre is worth more than `bot:search` thinks. */
const WEIGHTS: Weights = { energy: 0.35, ring: 0.7, tide: 0.5 };

/** How a level picks one of the moves that it sees. */
export type Tactic = (view: View, seat: number, choices: Action[], random: Random) => Action;

/** Tries each choice against a few of the foe's moves, drawn at random. */
export function sampleReplies(replies: number): Tactic {
  return (view, seat, choices, random) => {
    const state = imagine(view, random);
    const foe = nearestFoe(state, seat);
    const plausible = plausibleActions(state, foe);
    const drawn = Array.from({ length: replies }, () => pick(random, plausible));
    const actions = reflexTurn(state);
    return bestOf(random, choices, (choice) => {
      actions[seat] = choice;
      return sum(drawn, (reply) => tryTurn(state, seat, actions.with(foe, reply)));
    });
  };
}

/** A mix of moves that favours those of high value. */
function softmax(values: readonly number[], sharpness = SHARPNESS.foe): number[] {
  const best = Math.max(...values);
  return normalised(values.map((value) => Math.exp(sharpness * (value - best))));
}

/** How readily a foe expects a move: the free attacks, and guarding above all. */
function predictability({ effect: { cost, damage, returns } }: Action): number {
  if (cost === 0 && returns > 0) return 3;
  return cost === 0 && damage > 0 ? 1 : 0.1;
}

/**
 * What each choice earns against the foe's likely moves: those that answer plain play or this seat's
 * most tempting moves, the more so with a verb that it has lately used, and its equilibrium.
 */
function prospects(state: State, seat: number, choices: Action[]): number[] {
  const table = tableOf(state, seat, choices, WEIGHTS);
  const tempting = softmax(earnings(table, normalised(table.foes.map(() => 1))));
  const direct = softmax(foeEarnings(table, normalised(choices.map(predictability))));
  const wary = softmax(foeEarnings(table, tempting));
  const { recent } = at(state.crabs, nearestFoe(state, seat));
  const habit = table.foes.map(({ verb }, column) => {
    const uses = recent.filter((move) => actionOf(move).verb === verb).length;
    return (at(direct, column) + at(wary, column)) * (1 + 2 * uses);
  });
  const sound = solve(table).foe;
  const expected = normalised(habit).map(
    (share, column) => TRUST * share + (1 - TRUST) * at(sound, column),
  );
  return earnings(table, expected);
}

/** Weighs every pair of moves, under so many guesses at the foe's hidden skills. */
export function weigh(guesses: number): Tactic {
  return (view, seat, choices, random) => {
    const tables = Array.from({ length: guesses }, () =>
      prospects(imagine(view, random), seat, choices),
    );
    const values = choices.map((_, row) => sum(tables, (table) => at(table, row)) / guesses);
    return at(choices, indexAt(softmax(values, SHARPNESS.own), random.int(1_000_000) / 1_000_000));
  };
}

import { at, type Bot, pick, type Random, randomBot } from "@tiltyard/engine";
import { indexAt } from "../common/choice.ts";
import { normalised } from "../common/numbers.ts";
import { type Action, legalActions } from "./moves.ts";
import { imagine } from "./rules.ts";
import { nearestFoe, reflexes, reflexTurn, solve, tableOf, tryTurn } from "./search.ts";
import type { State, View } from "./state.ts";
import { withTaunt } from "./taunts.ts";

/** How often `search` expects its foe to play an obvious move or repeat itself. */
const TRUST = 0.5;
const NEAR_ENOUGH = 0.02;

type Tactic = (view: View, seat: number, random: Random) => Action;

/** The actions that pay best at once against a foe that picks among its reflexes at random. */
function obvious(state: State, seat: number): Action[] {
  const foe = nearestFoe(state, seat);
  const replies = reflexes(state, foe);
  const actions = reflexTurn(state);
  const choices = legalActions(state, seat);
  const values = choices.map((choice) => {
    let total = 0;
    actions[seat] = choice;
    for (const reply of replies) {
      actions[foe] = reply;
      total += tryTurn(state, seat, actions);
    }
    return total / replies.length;
  });
  const best = Math.max(...values);
  return choices.filter((_, index) => at(values, index) > best - NEAR_ENOUGH);
}

const greedy: Tactic = (view, seat, random) => pick(random, obvious(view, seat));

/** Guesses the foe's hidden skills, and solves the turn with a lean against its likely moves. */
const search: Tactic = (view, seat, random) => {
  const state = imagine(view, random);
  const table = tableOf(state, seat);
  const foe = nearestFoe(state, seat);
  const tempting = obvious(state, foe);
  const { recent } = at(state.crabs, foe);
  const repeats = (action: Action) => recent.filter((move) => move === action.move).length;
  const habit = normalised(
    table.foes.map((action) => {
      const temptation = tempting.includes(action) ? 1 / tempting.length : 0;
      return temptation + Math.max(0, repeats(action) - 1) / 2;
    }),
  );
  const mix = solve(table, habit, TRUST).own;
  return at(table.own, indexAt(mix, random.int(1_000_000) / 1_000_000));
};

function botOf(tactic: Tactic): Bot<View> {
  return ({ view, legal, random }) => {
    const move = view.turn === 1 ? pick(random, legal) : tactic(view, view.seat ?? 0, random).move;
    return withTaunt(move, view, random);
  };
}

export const bots = { random: randomBot, greedy: botOf(greedy), search: botOf(search) };

import { at } from "@tiltyard/engine";
import { normalised } from "../common/numbers.ts";
import { ahead, aimAt, DIRECTIONS, distance, NOWHERE } from "./beach.ts";
import { type Action, legalActions } from "./moves.ts";
import { outlasts, type Weights } from "./outlook.ts";
import { toAct } from "./rules.ts";
import type { State } from "./state.ts";
import { covers, type Fighter, fighterOf, resolve } from "./turn.ts";

/** Rounds of regret matching. With the size of the table, it bounds the work of a search. */
const ROUNDS = 60;
/** No aim, and then each direction. */
const STAYING_OR_STEPPING = [-1, ...DIRECTIONS.keys()];
const neverCritical = () => false;

/** The seat's expected share of the crabs still fighting, after one turn of these actions. */
export function tryTurn(
  state: State,
  seat: number,
  actions: readonly (Action | null)[],
  weights?: Weights,
): number {
  const fighters: Fighter[] = [];
  let own: Fighter | undefined;
  for (let owner = 0; owner < actions.length; owner++) {
    const action = actions[owner];
    const crab = state.crabs[owner];
    if (!action || !crab) continue;
    const fighter = fighterOf(crab, owner, action);
    fighters.push(fighter);
    if (owner === seat) own = fighter;
  }
  resolve({ state, fighters, critical: neverCritical, events: null });
  let total = 0;
  for (const other of fighters) {
    if (own && other !== own) total += outlasts(own, other, state.turn, state, weights);
  }
  return total / (fighters.length - 1);
}

export function nearestFoe(state: State, seat: number): number {
  const gap = (other: number) => distance(at(state.crabs, seat).cell, at(state.crabs, other).cell);
  return toAct(state)
    .filter((other) => other !== seat)
    .reduce((best, other) => (gap(other) < gap(best) ? other : best));
}

/** The free moves that need no thought: pinch or shove straight at the nearest foe, or guard. */
export function reflexes(state: State, seat: number): Action[] {
  const from = at(state.crabs, seat).cell;
  const to = at(state.crabs, nearestFoe(state, seat)).cell;
  const aim = aimAt(from, to);
  return legalActions(state, seat).filter(
    (action) =>
      action.verb === "guard" ||
      (action.aim === aim && (action.verb === "pinch" || action.verb === "shove")),
  );
}

/** A turn in which each crab that still fights plays its first reflex. */
export function reflexTurn(state: State): (Action | null)[] {
  return state.crabs.map(({ out }, seat) => (out === null ? at(reflexes(state, seat), 0) : null));
}

/** Drops the attacks that can touch no cell within a step of a foe. */
export function plausibleActions(state: State, seat: number): Action[] {
  const { rocks, crabs } = state;
  const targets = toAct(state)
    .filter((other) => other !== seat)
    .flatMap((other) => STAYING_OR_STEPPING.map((aim) => ahead(rocks, at(crabs, other).cell, aim)))
    .filter((cell) => cell !== NOWHERE);
  const { cell } = at(crabs, seat);
  const legal = legalActions(state, seat);
  const plausible = legal.filter(
    (action) =>
      action.effect.shape === "none" ||
      action.effect.travel > 0 ||
      targets.some((target) => covers(rocks, [], cell, action, target)),
  );
  // A crab that is both snared and dazed can only shove, however far off its foes are.
  return plausible.length > 0 ? plausible : legal.slice(0, 1);
}

/** One turn as a zero-sum table between a seat (rows) and its nearest foe (columns). */
interface Table {
  own: Action[];
  foes: Action[];
  payoffs: Float64Array[];
}

export function tableOf(
  state: State,
  seat: number,
  own = plausibleActions(state, seat),
  weights?: Weights,
): Table {
  const foe = nearestFoe(state, seat);
  const foes = plausibleActions(state, foe);
  const actions = reflexTurn(state);
  const payoffs = own.map((action) => {
    const row = new Float64Array(foes.length);
    actions[seat] = action;
    for (const [column, reply] of foes.entries()) {
      actions[foe] = reply;
      row[column] = tryTurn(state, seat, actions, weights);
    }
    return row;
  });
  return { own, foes, payoffs };
}

/** What each row earns against a mix of the columns. */
export function earnings({ payoffs }: Table, mix: ArrayLike<number>): number[] {
  return payoffs.map((row) => {
    let total = 0;
    for (let column = 0; column < row.length; column++)
      total += (row[column] ?? 0) * (mix[column] ?? 0);
    return total;
  });
}

/** What each column earns the foe against a mix of the rows. */
export function foeEarnings({ payoffs, foes }: Table, mix: ArrayLike<number>): number[] {
  const totals = foes.map(() => 0);
  payoffs.forEach((row, index) => {
    const weight = mix[index] ?? 0;
    if (weight === 0) return;
    for (let column = 0; column < row.length; column++) {
      totals[column] = (totals[column] ?? 0) - weight * (row[column] ?? 0);
    }
  });
  return totals;
}

/** One side of regret matching+: it plays in proportion to what it wishes it had played. */
class Learner {
  mix: number[];
  readonly total: number[];
  private readonly regrets: number[];

  constructor(size: number) {
    this.regrets = new Array(size).fill(0);
    this.total = new Array(size).fill(0);
    this.mix = normalised(this.regrets);
  }

  learn(values: readonly number[], weight: number): void {
    const { regrets, total, mix } = this;
    const earned = values.reduce((sum, value, index) => sum + value * (mix[index] ?? 0), 0);
    values.forEach((value, index) => {
      regrets[index] = Math.max(0, (regrets[index] ?? 0) + value - earned);
      total[index] = (total[index] ?? 0) + weight * (mix[index] ?? 0);
    });
    this.mix = normalised(regrets);
  }
}

/**
 * Both sides' mixes near the table's equilibrium. With `trust` above 0 the seat believes that the
 * foe plays `habit` that often, and exploits it as far as is safe against the rest.
 */
export function solve(table: Table, habit: readonly number[] = [], trust = 0) {
  const own = new Learner(table.own.length);
  const foe = new Learner(table.foes.length);
  for (let round = 1; round <= ROUNDS; round++) {
    const expected = foe.mix.map(
      (share, column) => (1 - trust) * share + trust * (habit[column] ?? 0),
    );
    own.learn(earnings(table, expected), round * round);
    foe.learn(foeEarnings(table, own.mix), round * round);
  }
  return { own: normalised(own.total), foe: normalised(foe.total) };
}

import { type Chance, pick, type Random, seededChance } from "../chance.ts";
import type { AnyGame, SeatMove } from "../game.ts";
import type { GameOptions } from "../options.ts";
import { ensure } from "./violation.ts";

/** A random match to be played. */
export interface Trial {
  game: AnyGame;
  options: GameOptions;
  seats: number;
  seed: string;
  /** The turns after which it is cut short. */
  longest: number;
}

/** The states of a random match, with the moves that led from each to the next. */
export interface Trace extends Trial {
  states: unknown[];
  turns: SeatMove[][];
}

export const everySeat = (seats: number) => Array.from({ length: seats }, (_, seat) => seat);

export function copy(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

/** Plays random moves from a state. Copies are kept, in case the game changes a state in place. */
export function playOut(trial: Trial, from: unknown, chance: Chance, random: Random): Trace {
  const { game, longest } = trial;
  const states = [copy(from)];
  const turns: SeatMove[][] = [];
  for (let state = from; game.toAct(state).length > 0 && turns.length < longest; ) {
    const moves = game.toAct(state).map((seat) => {
      const legal = game.legalMoves(game.view(state, seat));
      const turn = turns.length + 1;
      ensure(legal.length > 0, `seat ${seat} is to act in turn ${turn} and has no legal move`);
      return { seat, move: pick(random, legal) };
    });
    state = game.apply(state, moves, chance);
    turns.push(moves);
    states.push(copy(state));
  }
  return { ...trial, states, turns };
}

export function traceOf(trial: Trial): Trace {
  const { game, options, seats, seed } = trial;
  const chance = seededChance(seed);
  return playOut(trial, game.setup(options, seats, chance), chance, chance("moves"));
}

/**
 * Up to `count` states, spread over the match, each with the moves that follow it. A fixed stride
 * could land on the same seat or phase every time.
 */
export function sampleSteps({ states, turns }: Trace, count: number) {
  const stride = Math.ceil(turns.length / count);
  return turns
    .map((moves, index) => ({ state: states[index], moves, where: `in step ${index + 1}` }))
    .filter((_, index) => index % stride === Math.floor(index / stride) % stride);
}

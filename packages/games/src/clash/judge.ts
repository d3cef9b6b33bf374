import { at, type Grade, type Judge, type Play, seededChance } from "@tiltyard/engine";
import { estimatedGrade } from "../common/grade.ts";
import { sum } from "../common/numbers.ts";
import { gradeLoadout } from "./loadouts.ts";
import { legalActions } from "./moves.ts";
import { outlasts } from "./outlook.ts";
import { fight, imagine, scores, toAct, view } from "./rules.ts";
import { earnings, solve, tableOf } from "./search.ts";
import { CRITICAL_ODDS } from "./skills.ts";
import type { State } from "./state.ts";

/** How many loadouts the foe is imagined to hold. */
const GUESSES = 6;
const BLUNDER = 0.15;

function lead(state: State): number[] {
  const standing = toAct(state);
  const settled = scores(state);
  return state.crabs.map((crab, seat) => {
    // The score so far counts the crabs still fighting as ties.
    let expected = at(settled, seat);
    for (const other of standing.includes(seat) ? standing : []) {
      const chance = outlasts(crab, at(state.crabs, other), state.turn - 1, state);
      expected += (chance - 0.5) / (state.crabs.length - 1);
    }
    return expected;
  });
}

/**
 * Weighs a move by what its seat could know, against a foe that mixes its moves well. A sound
 * guess that went wrong costs nothing.
 */
function grade(state: State, seat: number, move: string): Grade {
  if (state.turn === 1) return gradeLoadout(move);
  const seen = view(state, seat);
  const random = seededChance("judge")("loadouts");
  const choices = legalActions(state, seat);
  const guesses = Array.from({ length: GUESSES }, () => {
    const table = tableOf(imagine(seen, random), seat, choices);
    return earnings(table, solve(table).foe);
  });
  // The table scores only the crabs still fighting, which may be fewer than the seats.
  const scale = (toAct(state).length - 1) / (state.crabs.length - 1) / GUESSES;
  const values = choices.map((_, row) => scale * sum(guesses, (guess) => at(guess, row)));
  const moves = choices.map((choice) => choice.move);
  return estimatedGrade(move, moves, (one) => at(values, moves.indexOf(one)), BLUNDER);
}

/**
 * For each turn, the lead after the rolls that were made, less its exact mean over all rolls. The
 * moves are fixed before the rolls, so each term has mean zero however good or bad `lead` is.
 */
function luck({ start, steps }: Play<State>): number[] {
  let total = start.crabs.map(() => 0);
  const add = (state: State, weight: number) => {
    total = lead(state).map((value, seat) => at(total, seat) + weight * value);
  };
  for (const { before, moves, after } of steps) {
    if (before.turn === 1 || moves.length === 0) continue;
    // Who rolls is settled before any roll: a critical hit changes only health.
    const rollers = new Set<number>();
    fight(before, moves, (seat) => {
      rollers.add(seat);
      return false;
    });
    if (rollers.size === 0) continue;
    let rolls: number[][] = [[]];
    for (const seat of rollers) rolls = rolls.flatMap((lucky) => [lucky, [...lucky, seat]]);
    add(after, 1);
    for (const lucky of rolls) {
      const ways = (CRITICAL_ODDS - 1) ** (rollers.size - lucky.length);
      add(
        fight(before, moves, (seat) => lucky.includes(seat)),
        -ways / CRITICAL_ODDS ** rollers.size,
      );
    }
  }
  return total;
}

export const judge: Judge<State> = {
  basis: "an estimate by search",
  lead,
  grade,
  luck,
  figures: ({ turn }) => ({ turns: turn - 1 }),
};

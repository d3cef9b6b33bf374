import { distance, floodedIn, ringOf } from "./beach.ts";
import { TIDE_DAMAGE } from "./skills.ts";
import type { Body, State } from "./state.ts";

/** In points of health: a point of energy, a ring nearer the centre, and a point of coming tide. */
export interface Weights {
  energy: number;
  ring: number;
  tide: number;
}

const USUAL: Weights = { energy: 0.45, ring: 0.4, tide: 0.3 };

/** What a crab has going for it after the turn `turn`, in points of health. */
function strength(
  body: Body,
  turn: number,
  { maxHealth, tideEvery, pickups }: State,
  weights: Weights,
): number {
  const ring = ringOf(body.cell);
  const depth = Math.max(0, floodedIn(turn + 1, tideEvery) - ring);
  const coming = Math.max(0, floodedIn(turn + 2, tideEvery) - ring);
  let pickupBonus = 0;
  for (const { cell, kind } of pickups) {
    if (distance(cell, body.cell) !== 1) continue;
    if (kind === "pearl" || body.health < maxHealth) pickupBonus = 0.4;
  }
  return (
    body.health +
    weights.energy * body.energy -
    0.9 * body.poisoned -
    0.35 * body.snared -
    0.6 * body.dazed +
    weights.ring * ring -
    weights.tide * TIDE_DAMAGE * (depth + coming) +
    pickupBonus
  );
}

/** The chance that one crab outlasts another. A lead counts for more as health runs out. */
export function outlasts(
  one: Body,
  other: Body,
  turn: number,
  state: State,
  weights = USUAL,
): number {
  if (one.health <= 0 || other.health <= 0) return (Math.sign(one.health - other.health) + 1) / 2;
  const lead = strength(one, turn, state, weights) - strength(other, turn, state, weights);
  return 1 / (1 + Math.exp(-lead / (0.8 * Math.sqrt(one.health + other.health))));
}

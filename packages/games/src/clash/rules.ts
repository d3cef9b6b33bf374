import {
  at,
  type Chance,
  outcomeScores,
  type Random,
  type SeatMove,
  sample,
} from "@tiltyard/engine";
import { z } from "zod";
import { drawBeach, floodedIn, RINGS, ringOf, SIZE } from "./beach.ts";
import { actionOf, skillsIn } from "./moves.ts";
import { NAMES, narrate } from "./narration.ts";
import {
  CRITICAL_ODDS,
  isSkill,
  LOADOUT_SIZE,
  MAX_ENERGY,
  SKILLS,
  START_ENERGY,
} from "./skills.ts";
import type { ClashEvent, Crab, State, View } from "./state.ts";
import { type Fighter, fighterOf, resolve } from "./turn.ts";

export const options = z.strictObject({
  health: z.int().min(4).max(40).default(16).describe("Each crab's health at the start, 4 to 40"),
  tide: z.int().min(2).max(12).default(4).describe("Turns between rises of the tide, 2 to 12"),
});
export type Options = z.infer<typeof options>;

/** Enough of a crab's moves to show a habit. */
const RECENT_MOVES = 4;

export function setup({ health, tide }: Options, seats: number, chance: Chance): State {
  const { starts, rocks, pickups } = drawBeach(seats, chance("beach"));
  const crabs = starts.map((cell) => ({
    cell,
    health,
    energy: START_ENERGY,
    poisoned: 0,
    snared: 0,
    dazed: 0,
    skills: [],
    ready: {},
    recent: [],
    out: null,
  }));
  return { turn: 1, maxHealth: health, tideEvery: tide, rocks, pickups, crabs, events: [] };
}

export function toAct({ crabs }: State): number[] {
  const standing = crabs.map((_, seat) => seat).filter((seat) => at(crabs, seat).out === null);
  return standing.length > 1 ? standing : [];
}

function equip(state: State, moves: readonly SeatMove[]): State {
  const crabs = [...state.crabs];
  for (const { seat, move } of moves) {
    crabs[seat] = { ...at(crabs, seat), skills: skillsIn(move.split(" ")) };
  }
  return { ...state, turn: 2, crabs, events: [] };
}

function crabAfter(crab: Crab, fighter: Fighter, turn: number): Crab {
  const { cell, health, energy, poisoned, snared, dazed } = fighter;
  const { move, verb, effect } = fighter.action;
  return {
    cell,
    health,
    energy,
    poisoned,
    snared,
    dazed,
    skills: crab.skills,
    ready: isSkill(verb) ? { ...crab.ready, [verb]: turn + effect.cooldown + 1 } : crab.ready,
    recent: [...crab.recent, move].slice(-RECENT_MOVES),
    out: health > 0 ? null : turn,
  };
}

/** One turn of the fight, with its luck given, so that the judge can try every roll. */
export function fight(
  state: State,
  moves: readonly SeatMove[],
  critical: (seat: number) => boolean,
): State {
  const events: ClashEvent[] = [];
  const fighters = moves.map(({ seat, move }) =>
    fighterOf(at(state.crabs, seat), seat, actionOf(move)),
  );
  resolve({ state, fighters, critical, events });

  const crabs = [...state.crabs];
  for (const fighter of fighters) {
    const { seat, health } = fighter;
    crabs[seat] = crabAfter(at(crabs, seat), fighter, state.turn);
    if (health <= 0) events.push({ type: "out", seat, forfeit: false });
  }
  const turn = state.turn + 1;
  const rings = floodedIn(turn, state.tideEvery);
  if (rings > floodedIn(state.turn, state.tideEvery)) events.push({ type: "tide", rings });
  const pickups = state.pickups.filter(
    ({ cell }) => ringOf(cell) >= rings && fighters.every((fighter) => fighter.cell !== cell),
  );
  return { ...state, turn, pickups, crabs, events };
}

export function apply(state: State, moves: readonly SeatMove[], chance: Chance): State {
  if (state.turn === 1) return equip(state, moves);
  const rolls: boolean[] = [];
  return fight(state, moves, (seat) => {
    rolls[seat] ??= chance(`critical ${state.turn} seat ${seat}`).int(CRITICAL_ODDS) === 0;
    return rolls[seat];
  });
}

export function remove(state: State, seats: readonly number[]): State {
  return {
    ...state,
    crabs: state.crabs.map((crab, seat) =>
      seats.includes(seat) ? { ...crab, health: 0, out: 0 } : crab,
    ),
    events: seats.map((seat) => ({ type: "out", seat, forfeit: true })),
  };
}

/** Later falls rank higher, and in one turn, smaller overkill: no turn deals 100 damage. */
export function scores({ crabs }: State): number[] {
  return outcomeScores(
    crabs.map(({ out, health }) => (out === null ? Infinity : out * 100 + health)),
  );
}

export function ending({ crabs, events }: State): string {
  if (crabs.every(({ out }) => out !== null)) return "the last crabs fell together";
  const drowned = events.some((event) => {
    if (event.type !== "hit" || event.cause !== "tide") return false;
    const { health } = at(crabs, event.seat);
    return health <= 0 && health + event.damage > 0;
  });
  return drowned ? "taken by the tide" : "knockout";
}

export function view(state: State, seat: number | null): View {
  const { turn, maxHealth, tideEvery, rocks, pickups, events } = state;
  const flooded = floodedIn(turn, tideEvery);
  return {
    seat,
    turn,
    size: SIZE,
    maxHealth,
    maxEnergy: MAX_ENERGY,
    tideEvery,
    flooded,
    nextFlood: flooded < RINGS ? (flooded + 1) * tideEvery + 1 : null,
    rocks,
    pickups,
    crabs: state.crabs.map((crab, owner) => ({
      name: at(NAMES, owner),
      ...crab,
      skills: owner === seat ? crab.skills : crab.skills.filter((skill) => skill in crab.ready),
    })),
    events,
    narration: narrate(state),
    over: toAct(state).length === 0,
  };
}

export function imagine(seen: View, random: Random): State {
  const { turn, maxHealth, tideEvery, rocks, pickups, events } = seen;
  const crabs = seen.crabs.map(({ name: _, ...crab }, seat) => {
    if (turn === 1 || seat === seen.seat) return crab;
    const others = SKILLS.filter((skill) => !crab.skills.includes(skill));
    const guessed = sample(random, others, LOADOUT_SIZE - crab.skills.length);
    return { ...crab, skills: skillsIn([...crab.skills, ...guessed]) };
  });
  return { turn, maxHealth, tideEvery, rocks, pickups, crabs, events };
}

import {
  ACROSS,
  ahead,
  CELLS,
  DIRECTIONS,
  DOWN,
  distance,
  floodedIn,
  NOWHERE,
  offset,
  ringOf,
} from "./beach.ts";
import { type Mover, stopCollisions } from "./motion.ts";
import type { Action } from "./moves.ts";
import {
  CRITICAL_DAMAGE,
  FOOD_HEALTH,
  MAX_ENERGY,
  PEARL_ENERGY,
  SLAM_DAMAGE,
  TIDE_DAMAGE,
  type Verb,
} from "./skills.ts";
import type { Body, ClashEvent, Hit, State } from "./state.ts";

/** A crab for the length of one turn, which changes it in place. */
export interface Fighter extends Body, Mover {
  seat: number;
  action: Action;
  /** Where its present movement began, and how far it has yet to go. */
  from: number;
  across: number;
  down: number;
  /** The last cell that it tried to enter. */
  goal: number;
  struck: boolean;
}

interface Turn {
  state: State;
  fighters: Fighter[];
  /** Asked only about a crab whose attack lands. */
  critical(seat: number): boolean;
  /** Search plays thousands of turns for each real one, and keeps no events. */
  events: ClashEvent[] | null;
}

/** Pays for the action and counts the statuses down, so that new ones last their full time. */
export function fighterOf(body: Body, seat: number, action: Action): Fighter {
  return {
    seat,
    action,
    cell: body.cell,
    health: body.health,
    energy: body.energy - action.effect.cost,
    poisoned: body.poisoned,
    snared: Math.max(0, body.snared - 1),
    dazed: Math.max(0, body.dazed - 1),
    next: NOWHERE,
    met: [],
    from: body.cell,
    across: 0,
    down: 0,
    goal: NOWHERE,
    struck: false,
  };
}

function hurt(
  turn: Turn,
  victim: Fighter,
  damage: number,
  cause: Hit["cause"],
  by: number | null = null,
  critical = false,
): void {
  victim.health -= damage;
  turn.events?.push({ type: "hit", seat: victim.seat, by, cause, damage, critical });
}

function heal(turn: Turn, fighter: Fighter, most: number, cause: Verb | "food"): void {
  const amount = Math.min(most, turn.state.maxHealth - fighter.health);
  fighter.health += amount;
  if (amount > 0) turn.events?.push({ type: "heal", seat: fighter.seat, amount, cause });
}

function isMoving({ across, down }: Fighter): boolean {
  return across !== 0 || down !== 0;
}

/** Moves each crab one cell along its `across` and `down`, or a jumping crab all the way. */
function stride(turn: Turn, pushed: boolean): void {
  const { fighters, state } = turn;
  for (const fighter of fighters) {
    fighter.next = NOWHERE;
    if (!isMoving(fighter)) continue;
    const jumps = !pushed && fighter.action.effect.jumps;
    const across = jumps ? fighter.across : Math.sign(fighter.across);
    const down = jumps ? fighter.down : Math.sign(fighter.down);
    fighter.across -= across;
    fighter.down -= down;
    fighter.next = fighter.goal = offset(state.rocks, fighter.cell, across, down);
    if (pushed && fighter.next === NOWHERE) hurt(turn, fighter, SLAM_DAMAGE, "slam");
  }
  stopCollisions(fighters);
  for (const fighter of fighters) {
    if (fighter.next === NOWHERE) fighter.across = fighter.down = 0;
    else fighter.cell = fighter.next;
  }
}

/** Moves all crabs together, as far as each gets. */
function travel(turn: Turn, pushed: boolean): void {
  const { fighters, events } = turn;
  while (fighters.some(isMoving)) stride(turn, pushed);
  if (!events) return;
  for (const fighter of fighters) {
    const { seat, from, cell, goal, met, action } = fighter;
    const cause = pushed ? "push" : action.verb;
    if (from !== cell) events.push({ type: "move", seat, from, to: cell, cause });
    if (!pushed && met.length > 0) events.push({ type: "bump", seat, from: cell, to: goal });
    fighter.from = cell;
  }
}

/** Whether an attack from a cell covers a target. Rocks and `crabs` stop a line. */
export function covers(
  rocks: readonly number[],
  crabs: readonly { cell: number }[],
  from: number,
  { effect, aim }: Action,
  target: number,
): boolean {
  if (effect.shape === "none" || from === target) return false;
  if (distance(from, target) > effect.range) return false;
  if (effect.shape === "burst") return true;
  if (effect.shape === "arc") {
    return (
      ahead(rocks, from, aim) === target ||
      ahead(rocks, from, (aim + 1) % 8) === target ||
      ahead(rocks, from, (aim + 7) % 8) === target
    );
  }
  let cell = ahead(rocks, from, aim);
  while (cell !== target && cell !== NOWHERE && !crabs.some((crab) => crab.cell === cell)) {
    cell = ahead(rocks, cell, aim);
  }
  return cell === target;
}

function land(turn: Turn, attacker: Fighter, victim: Fighter): void {
  const { verb, effect, aim } = attacker.action;
  const critical = turn.critical(attacker.seat);
  const damage = effect.damage + (critical ? CRITICAL_DAMAGE : 0);
  hurt(turn, victim, damage, verb, attacker.seat, critical);
  if (!effect.slow) victim.struck = true;
  if (effect.push !== 0) {
    victim.across += (ACROSS[aim] ?? 0) * effect.push;
    victim.down += (DOWN[aim] ?? 0) * effect.push;
  }
  if (effect.inflicts) {
    victim[effect.inflicts] = effect.lasts;
    turn.events?.push({ type: "status", seat: victim.seat, status: effect.inflicts });
  }
}

/** Returns whether the attack landed on anyone. */
function attack(turn: Turn, attacker: Fighter): boolean {
  const { state, fighters, events } = turn;
  const { seat, action, cell: from } = attacker;
  const { verb, effect } = action;
  events?.push({
    type: "strike",
    seat,
    verb,
    direction: DIRECTIONS[action.aim] ?? null,
    from,
    cells: CELLS.filter((cell) => covers(state.rocks, fighters, from, action, cell)),
  });
  let landed = false;
  for (const victim of fighters) {
    const rammed = effect.shape === "arc" && attacker.met.includes(victim);
    if (!rammed && !covers(state.rocks, fighters, from, action, victim.cell)) continue;
    const stance = victim.action;
    if (stance.effect.returns === 0 || (effect.pierces && stance.verb === "guard")) {
      land(turn, attacker, victim);
      landed = true;
      continue;
    }
    events?.push({ type: "block", seat: victim.seat, by: seat, verb });
    if (distance(from, victim.cell) > 1) continue;
    hurt(turn, attacker, stance.effect.returns, stance.verb, victim.seat);
  }
  return landed;
}

function endTurn(turn: Turn, fighter: Fighter): void {
  const { state, events } = turn;
  const { seat, cell } = fighter;
  for (const pickup of state.pickups) {
    if (pickup.cell !== cell) continue;
    events?.push({ type: "pickup", seat, cell, kind: pickup.kind });
    if (pickup.kind === "food") heal(turn, fighter, FOOD_HEALTH, "food");
    else fighter.energy += PEARL_ENERGY;
  }
  if (fighter.poisoned > 0) {
    fighter.poisoned--;
    hurt(turn, fighter, 1, "poison");
  }
  if (ringOf(cell) < floodedIn(state.turn, state.tideEvery))
    hurt(turn, fighter, TIDE_DAMAGE, "tide");
  fighter.energy = Math.min(MAX_ENERGY, fighter.energy + 1 + fighter.action.effect.rests);
}

/**
 * Plays the phases of one turn. Within a phase no crab's action depends on another's: health is
 * read only after all blows, and nobody falls before the end.
 */
export function resolve(turn: Turn): void {
  const { fighters, events } = turn;
  for (const fighter of fighters) {
    const { verb, effect, aim } = fighter.action;
    if (effect.returns > 0) events?.push({ type: "guard", seat: fighter.seat, verb });
    if (effect.travel === 0) continue;
    fighter.across = (ACROSS[aim] ?? 0) * effect.travel;
    fighter.down = (DOWN[aim] ?? 0) * effect.travel;
  }
  travel(turn, false);

  const healing: Fighter[] = [];
  for (const fighter of fighters) {
    const { shape, slow, heals } = fighter.action.effect;
    if (shape !== "none" && !slow && attack(turn, fighter) && heals > 0) healing.push(fighter);
  }
  for (const fighter of fighters) {
    const { verb, effect } = fighter.action;
    if (!effect.slow) continue;
    if (fighter.struck) events?.push({ type: "foiled", seat: fighter.seat, verb });
    else if (effect.heals > 0) healing.push(fighter);
    else attack(turn, fighter);
  }
  travel(turn, true);

  for (const fighter of healing)
    heal(turn, fighter, fighter.action.effect.heals, fighter.action.verb);
  for (const fighter of fighters) endTurn(turn, fighter);
}

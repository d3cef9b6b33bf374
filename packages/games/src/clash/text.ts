import { at } from "@tiltyard/engine";
import { counted, seatName } from "../common/words.ts";
import { CELLS, cellName, columnOf, RINGS, ringOf, rowOf, SIZE } from "./beach.ts";
import type { Options } from "./rules.ts";
import {
  BASICS,
  CRITICAL_DAMAGE,
  CRITICAL_ODDS,
  EFFECTS,
  type Effect,
  FOOD_HEALTH,
  LOADOUT_SIZE,
  MAX_ENERGY,
  PEARL_ENERGY,
  SKILLS,
  SLAM_DAMAGE,
  START_ENERGY,
  STATUSES,
  TIDE_DAMAGE,
  type Verb,
} from "./skills.ts";
import type { View } from "./state.ts";

/** Built from the figures that the turn itself uses, so that the two cannot drift apart. */
function effectsOf(verb: Verb, area: Record<Effect["shape"], string>, aim: string): string {
  const effect = EFFECTS[verb];
  const { travel, jumps, shape, damage, push, inflicts, heals, returns } = effect;
  const blocks = verb === "guard" ? "block all but piercing attacks" : "block all attacks";
  const parts = [
    travel > 0 && (jumps ? `jump exactly ${travel} over anything` : `move ${travel}`),
    area[shape],
    damage > 0 && `${damage} damage`,
    effect.pierces && "pierces",
    push !== 0 && (push > 0 ? `pushes ${push}${aim}` : `pulls ${-push}`),
    inflicts && `${inflicts} ${effect.lasts} turns`,
    heals > 0 && `heal ${heals}${damage > 0 ? " if it hits" : ""}`,
    returns > 0 && `${blocks}; an adjacent attacker loses ${returns}`,
    effect.rests > 0 && `+${effect.rests} energy`,
    effect.slow && "slow",
  ];
  return parts.filter(Boolean).join(", ");
}

/** In the short terms that the rules define. */
function describe(verb: Verb): string {
  const { cost, cooldown, aimed, range } = EFFECTS[verb];
  const area = { none: "", arc: "arc", line: `line ${range}`, burst: `burst ${range}` };
  const price = cost > 0 ? ` ${cost}/${cooldown}` : "";
  return `${verb}${aimed ? " D" : ""}${price}: ${effectsOf(verb, area, " in D")}`;
}

/** For a person who has not read the rules. */
function explain(verb: Verb): string {
  const { cost, cooldown, range } = EFFECTS[verb];
  const area = {
    none: "",
    arc: "hit the 3 cells ahead",
    line: `hit the first crab within ${range} cells in a line`,
    burst: `hit all foes within ${counted(range, "step")}`,
  };
  const effects = effectsOf(verb, area, "").replace(/^./, (first) => first.toUpperCase());
  const price = cost > 0 ? `Costs ${cost} energy, then waits ${cooldown} turns` : "Free";
  return `${effects}. ${price}.`;
}

export const glossary = {
  ...Object.fromEntries([...BASICS, ...SKILLS].map((verb) => [verb, explain(verb)])),
  food: `Food heals the crab that ends a turn on it by ${FOOD_HEALTH}.`,
  pearl: `A pearl gives ${PEARL_ENERGY} energy to the crab that ends a turn on it.`,
  poisoned: "Loses 1 health a turn.",
  snared: "Cannot step, pinch, dash or leap.",
  dazed: "Cannot guard or use a skill.",
};

export function rules({ health, tide }: Options, seats: number): string {
  const floods = Array.from({ length: RINGS }, (_, ring) => (ring + 1) * tide + 1);
  return [
    `Clash: ${seats} crabs fight on a ${SIZE}x${SIZE} beach. The last standing wins; among those falling together, higher health does. Each starts with ${health} health (the most) and ${START_ENERGY} energy (+1 a turn, up to ${MAX_ENERGY}).`,
    `Turn 1: secretly pick ${LOADOUT_SIZE} skills, like "equip dash net molt". A skill shows as ? until used. Then each turn all pick one move blind, like "pinch NE". D is N (up), NE, E, SE, S, SW, W or NW.`,
    "Phases, each simultaneous:",
    "1. Movement. Crabs that collide stop short; a pinch or dash still strikes its arc, and the crab it met.",
    `2. Attacks, from and at the new cells. 1 in ${CRITICAL_ODDS} deals +${CRITICAL_DAMAGE}.`,
    "3. Slow moves, which fail if a phase 2 attack hit you.",
    `4. Pushes. Hitting a rock or the edge costs ${SLAM_DAMAGE} health.`,
    `5. Food heals ${FOOD_HEALTH}, a pearl gives ${PEARL_ENERGY} energy, being in water costs ${TIDE_DAMAGE} health. Crabs at 0 or less fall.`,
    `The tide floods one more ring from the edge as turns ${floods.join(", ")} begin, and hurts as they end.`,
    "Arc: 3 adjacent cells facing D (N covers NW, N, NE). Line n: the first crab within n cells in D, unless behind a rock. Burst n: all foes within n steps.",
    "Free moves (pinch beats shove beats guard beats pinch):",
    ...BASICS.map(describe),
    "Skills (energy cost/turns of cooldown):",
    ...SKILLS.map(describe),
    "Poisoned: lose 1 a turn. Snared: no step, pinch, dash or leap. Dazed: no guard or skills.",
  ].join("\n");
}

function symbol(view: View, cell: number): string {
  const crab = view.crabs.find((crab) => crab.cell === cell && crab.out === null);
  if (crab) return crab.name.charAt(0);
  if (view.rocks.includes(cell)) return "#";
  const pickup = view.pickups.find((pickup) => pickup.cell === cell);
  if (pickup) return pickup.kind === "food" ? "+" : "*";
  return ringOf(cell) < view.flooded ? "~" : ".";
}

function map(view: View): string[] {
  const symbols = CELLS.map((cell) => symbol(view, cell));
  const rows = Array.from(
    { length: SIZE },
    (_, row) => `${row + 1} ${symbols.slice(row * SIZE, (row + 1) * SIZE).join(" ")}`,
  );
  return ["  a b c d e f g", ...rows, "# rock ~ water + food * pearl"];
}

/** Models misread grids, so a foe's place is also given from the reader's: "2 N 1 E". */
function bearing(from: number, to: number): string {
  const leg = (steps: number, back: string, forth: string) =>
    steps === 0 ? [] : [`${Math.abs(steps)}${steps < 0 ? back : forth}`];
  const down = leg(rowOf(to) - rowOf(from), "N", "S");
  return [...down, ...leg(columnOf(to) - columnOf(from), "W", "E")].join(" ");
}

function crabLine(view: View, seat: number): string {
  const crab = at(view.crabs, seat);
  const who = `${crab.name} (${seatName(seat, view.seat)})`;
  if (crab.out !== null)
    return `${who}: ${crab.out === 0 ? "forfeited" : `fell at health ${crab.health}`}`;
  const reader = view.seat === null || view.seat === seat ? null : at(view.crabs, view.seat);
  const facts = [
    `${cellName(crab.cell)}${reader?.out === null ? ` (${bearing(reader.cell, crab.cell)} of you)` : ""}`,
    ringOf(crab.cell) < view.flooded && "in water",
    `health ${crab.health}`,
    `energy ${crab.energy}`,
    ...STATUSES.map((status) => crab[status] > 0 && `${status} ${crab[status]}`),
  ];
  const line = `${who}: ${facts.filter(Boolean).join(", ")}`;
  if (view.turn === 1) return line;
  const skills = Array.from({ length: LOADOUT_SIZE }, (_, slot) => {
    const skill = crab.skills[slot];
    const ready = (skill && crab.ready[skill]) ?? 0;
    return ready > view.turn ? `${skill} (ready turn ${ready})` : (skill ?? "?");
  });
  const recent = crab.recent.length > 0 ? `; last played ${crab.recent.join(", ")}` : "";
  return `${line}\n  skills ${skills.join(" ")}${recent}`;
}

function forecast({ flooded, nextFlood }: View): string {
  if (nextFlood === null) return "";
  const corner = (flooded + 1) * (SIZE + 1);
  const square = `only the square ${cellName(corner)} to ${cellName(SIZE * SIZE - 1 - corner)}`;
  const dry = [square, square, `only ${cellName(corner)}`];
  return ` From turn ${nextFlood} ${dry[flooded] ?? "nowhere"} is dry.`;
}

export function text(view: View): string {
  const lines = [view.narration];
  if (!view.over) lines.push(`Turn ${view.turn}.${forecast(view)}`);
  lines.push(...map(view), ...view.crabs.map((_, seat) => crabLine(view, seat)));
  if (view.turn === 1 && !view.over && view.seat !== null) {
    lines.push(`Equip any ${LOADOUT_SIZE} of ${SKILLS.join(" ")}; the list shows only examples.`);
  }
  return lines.join("\n");
}

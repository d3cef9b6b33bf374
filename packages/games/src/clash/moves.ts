import { at, nearest, type Parsed } from "@tiltyard/engine";
import { spoken } from "../common/spelling.ts";
import { ahead, DIRECTIONS, NOWHERE } from "./beach.ts";
import {
  BASICS,
  EFFECTS,
  type Effect,
  isSkill,
  LOADOUT_SIZE,
  SKILLS,
  type Skill,
  type Verb,
} from "./skills.ts";
import type { Crab, State, View } from "./state.ts";

/** A move of the fight, taken apart. */
export interface Action {
  move: string;
  verb: Verb;
  effect: Effect;
  /** An index into `DIRECTIONS`, or -1. */
  aim: number;
}

const VERBS: readonly Verb[] = [...BASICS, ...SKILLS];

const ACTIONS: readonly Action[] = VERBS.flatMap((verb) => {
  const effect = EFFECTS[verb];
  if (!effect.aimed) return [{ move: verb, verb, effect, aim: -1 }];
  return DIRECTIONS.map((direction, aim) => ({ move: `${verb} ${direction}`, verb, effect, aim }));
});
const BY_MOVE = new Map(ACTIONS.map((action) => [action.move, action]));
const BY_VERB = new Map(VERBS.map((verb) => [verb, ACTIONS.filter((one) => one.verb === verb)]));

export function actionOf(move: string): Action {
  const action = BY_MOVE.get(move);
  if (!action) throw new RangeError(`"${move}" is not a move of the fight`);
  return action;
}

export function loadoutMove(skills: readonly string[]): string {
  return `equip ${skillsIn(skills).join(" ")}`;
}

/** The skills among some words, in the order of the rules. */
export function skillsIn(words: readonly string[]): Skill[] {
  return SKILLS.filter((skill) => words.includes(skill));
}

/** All 220 would crowd out the view. These hold each skill six times and no pair too often. */
const TYPICAL_LOADOUTS = [
  [0, 3, 7],
  [0, 2, 8],
].flatMap((gaps) =>
  SKILLS.map((_, first) =>
    loadoutMove(gaps.map((gap) => at(SKILLS, (first + gap) % SKILLS.length))),
  ),
);

/** Why a crab cannot use a verb that it has, if it cannot. */
export function hindrance(crab: Crab, verb: Verb, turn: number): string | undefined {
  const { cost, travel } = EFFECTS[verb];
  if (crab.snared > 0 && travel > 0) return "you are snared";
  if (crab.dazed > 0 && (cost > 0 || verb === "guard")) return "you are dazed";
  if (cost === 0) return undefined;
  const ready = (isSkill(verb) && crab.ready[verb]) || 0;
  if (ready > turn) return `it is cooling down until turn ${ready}`;
  return cost > crab.energy ? `it costs ${cost} energy and you have ${crab.energy}` : undefined;
}

/** Only rocks and edges count, so no move depends on what another crab does. An arc is wide. */
function hasRoom(rocks: readonly number[], cell: number, { effect, aim }: Action): boolean {
  if (!effect.aimed || (effect.shape === "arc" && effect.travel === 0)) return true;
  return ahead(rocks, cell, aim, effect.jumps ? effect.travel : 1) !== NOWHERE;
}

export function legalActions({ crabs, rocks, turn }: State, seat: number): Action[] {
  const crab = at(crabs, seat);
  const actions: Action[] = [];
  for (const verb of [...BASICS, ...crab.skills]) {
    if (hindrance(crab, verb, turn)) continue;
    for (const action of BY_VERB.get(verb) ?? []) {
      if (hasRoom(rocks, crab.cell, action)) actions.push(action);
    }
  }
  return actions;
}

export function legalMoves(view: View): readonly string[] {
  if (view.turn === 1) return TYPICAL_LOADOUTS;
  return legalActions(view, view.seat ?? 0).map(({ move }) => move);
}

function unknown(kind: string, word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  return `There is no ${kind} ${JSON.stringify(word)}.${guess ? ` Did you mean "${guess}"?` : ""}`;
}

function parseLoadout(words: readonly string[]): Parsed {
  const form = `Turn 1 is the loadout: "equip" and ${LOADOUT_SIZE} different skills from ${SKILLS.join(", ")}.`;
  const names = words.slice(words[0] === "equip" ? 1 : 0).filter((word) => word !== "and");
  if (names.length !== LOADOUT_SIZE) return { refusal: form };
  const stray = names.find((name) => !isSkill(name));
  if (stray) return { refusal: `${unknown("skill", stray, SKILLS)} ${form}` };
  if (new Set(names).size < names.length) return { refusal: `A skill is named twice. ${form}` };
  return { move: loadoutMove(names) };
}

const POINTS = new Map(Object.entries({ up: "north", down: "south", left: "west", right: "east" }));

/** `north-east`, `up right` and `ne` are one direction. `N E` may be two, and is left so. */
function readDirection(words: readonly string[]): string {
  return words
    .map((word) => POINTS.get(word) ?? word)
    .join(" ")
    .replace(/^(?:to|towards?) (?:the )?/, "")
    .replace(/(north|south) (east|west)/, "$1$2")
    .replace(/north|south|east|west/g, (point) => point.charAt(0))
    .toUpperCase();
}

export function parse(view: View, text: string): Parsed {
  const words = spoken(text)
    .split(/[\s,+&_:()[\]"'`.]+|(?<=[a-z])-(?=[a-z])/)
    .filter(Boolean);
  if (view.turn === 1) return parseLoadout(words);

  const crab = at(view.crabs, view.seat ?? 0);
  const own: Verb[] = [...BASICS, ...crab.skills];
  const [word = "", ...rest] = words;
  // The rules explain step as "move 1", so that word is its other spelling.
  const verb = word === "move" ? "step" : own.find((known) => known === word);
  if (word === "equip") return { refusal: "Skills are equipped in turn 1 only." };
  if (!verb && isSkill(word)) return { refusal: `You did not equip ${word}.` };
  if (!verb) return { refusal: unknown("move", word, own) };

  const action = BY_MOVE.get(rest.length > 0 ? `${verb} ${readDirection(rest)}` : verb);
  if (!action) {
    const needs = EFFECTS[verb].aimed ? `one direction: ${DIRECTIONS.join(" ")}` : "no direction";
    return { refusal: `"${verb}" takes ${needs}.` };
  }
  const why = hindrance(crab, verb, view.turn);
  if (why) return { refusal: `You cannot ${verb} now: ${why}.` };
  if (hasRoom(view.rocks, crab.cell, action)) return { move: action.move };
  return { refusal: `You cannot ${action.move}: a rock or the edge is there.` };
}

import type { Direction, Pickup } from "./beach.ts";
import type { Skill, Status, Verb } from "./skills.ts";

/** One thing that happened in a turn. `seat` is the crab that it happened to, or that did it. */
export type ClashEvent =
  | { type: "guard"; seat: number; verb: Verb }
  | { type: "move"; seat: number; from: number; to: number; cause: Verb | "push" }
  /** The crab tried to leave `from` for `to`, and another crab was in the way. */
  | { type: "bump"; seat: number; from: number; to: number }
  /** An attack from the cell `from` that covers `cells`, whether or not anyone is there. */
  | {
      type: "strike";
      seat: number;
      verb: Verb;
      direction: Direction | null;
      from: number;
      cells: number[];
    }
  | { type: "block"; seat: number; by: number; verb: Verb }
  /** A shove or a molt that came to nothing, because the crab was struck first. */
  | { type: "foiled"; seat: number; verb: Verb }
  | {
      type: "hit";
      seat: number;
      by: number | null;
      cause: Verb | "slam" | "poison" | "tide";
      damage: number;
      critical: boolean;
    }
  | { type: "status"; seat: number; status: Status }
  | { type: "heal"; seat: number; amount: number; cause: Verb | "food" }
  | { type: "pickup"; seat: number; cell: number; kind: Pickup }
  | { type: "out"; seat: number; forfeit: boolean }
  | { type: "tide"; rings: number };

export type Hit = Extract<ClashEvent, { type: "hit" }>;

/** The part of a crab that a turn's blows change. Each status counts the turns that it has left. */
export interface Body extends Record<Status, number> {
  /** `row * size + column`, from the top left. */
  cell: number;
  /** Falls below 0 with the last blow, which breaks ties. */
  health: number;
  energy: number;
}

export interface Crab extends Body {
  /** In a view, another crab's list holds only the skills that it has used. */
  skills: Skill[];
  /** For each skill used so far, the first turn in which it may be used again. */
  ready: Partial<Record<Skill, number>>;
  /** Its latest moves, oldest first. The loadout is not among them. */
  recent: string[];
  /** The turn in which it fell, 0 for a forfeit, or null while it fights. */
  out: number | null;
}

export interface State {
  /** The turn to be played. Turn 1 is the loadout. */
  turn: number;
  maxHealth: number;
  /** Turns from one rise of the tide to the next. */
  tideEvery: number;
  rocks: number[];
  pickups: { cell: number; kind: Pickup }[];
  crabs: Crab[];
  /** What led to this state, in the order of the phases. */
  events: ClashEvent[];
}

export interface View extends State {
  seat: number | null;
  size: number;
  maxEnergy: number;
  /** How many rings, from the edge inwards, are under water in this turn. */
  flooded: number;
  /** The turn in which the next ring floods, or null when all have. */
  nextFlood: number | null;
  crabs: (Crab & { name: string })[];
  /** The events in one sentence. */
  narration: string;
  over: boolean;
}

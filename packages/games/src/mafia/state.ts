import { z } from "zod";

export const options = z.strictObject({
  rounds: z.int().min(1).max(4).default(2).describe("Rounds of talk before each vote, 1 to 4"),
  mafia: z
    .int()
    .min(0)
    .max(3)
    .default(0)
    .describe("Mafiosi, always fewer than half the seats. 0 means 1 up to five seats, and then 2"),
  doctor: z.boolean().default(true).describe("Whether six or more seats include a doctor"),
});
export type Options = z.infer<typeof options>;

export type Role = "mafioso" | "detective" | "doctor" | "villager";
export type Team = "mafia" | "town";

/** In `plan` the mafia confer, and in `night` all who have a power use it. */
type Phase = "talk" | "vote" | "plan" | "night";

type PublicEvent =
  | { kind: "pass" | "leave"; seat: number }
  | { kind: "accuse" | "vote"; seat: number; target: number }
  | { kind: "claim"; seat: number; role: Role }
  /** A claim to be the detective, with a finding. */
  | { kind: "report"; seat: number; target: number; team: Team }
  | { kind: "exile"; target: number; role: Role; tied: boolean }
  | { kind: "death"; target: number; role: Role }
  | { kind: "saved" };

type SecretEvent =
  | { kind: "suggest" | "kill" | "protect"; seat: number; target: number }
  | { kind: "inspect"; seat: number; target: number; team: Team };

export type Event = PublicEvent | SecretEvent;

/** What every seat knows. */
interface Table extends Options {
  /** Counted from 1. A night has the number of the day before it. */
  day: number;
  phase: Phase;
  /** Who is still to speak today, one list for each round. */
  speakers: number[][];
  /** The seats that are neither exiled nor dead. */
  alive: number[];
  /** The seats that forfeited. They keep their place and their secret, and no longer act. */
  absent: number[];
  /** Null until the match is over. */
  winner: Team | "nobody" | null;
}

export interface State extends Table {
  roles: Role[];
  events: Event[];
}

export interface View extends Table {
  seat: number | null;
  /** Null where the reader does not know the role. */
  roles: (Role | null)[];
  /** What the reader has seen happen. */
  events: Event[];
}

export function teamOf(role: Role): Team {
  return role === "mafioso" ? "mafia" : "town";
}

/** The roles of a table, in no seat's order. */
export function castOf({ mafia, doctor }: Options, seats: number): Role[] {
  const mafiosi = Math.min(mafia || (seats < 6 ? 1 : 2), Math.ceil(seats / 2) - 1);
  const cast = new Array<Role>(mafiosi).fill("mafioso");
  cast.push("detective");
  if (doctor && seats >= 6) cast.push("doctor");
  while (cast.length < seats) cast.push("villager");
  return cast;
}

export function mafiosiIn(roles: readonly (Role | null)[]): number {
  return roles.filter((role) => role === "mafioso").length;
}

/**
 * At a table that one vote decides, the detective and the mafioso know each other. If only the
 * detective knew, "believe the first to name a mafioso" would win two matches in three unheard.
 */
export function isDuel(seats: number): boolean {
  return seats <= 4;
}

/**
 * Where one wrong exile can lose the match, the detective starts with a finding. At a larger table
 * it would let the town win too often by doing as the detective says.
 */
export function startsWithFinding(cast: readonly Role[]): boolean {
  return !isDuel(cast.length) && cast.length - 2 <= 2 * mafiosiIn(cast);
}

export function sees(reader: number | null, role: Role | null, event: Event): boolean {
  if (event.kind === "suggest" || event.kind === "kill") return role === "mafioso";
  if (event.kind === "protect" || event.kind === "inspect") return event.seat === reader;
  return true;
}

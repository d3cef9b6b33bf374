import { at, type Chance, outcomeScores, type SeatMove } from "@tiltyard/engine";
import { z } from "zod";

export const options = z.strictObject({
  length: z.int().min(8).max(60).default(18).describe("Where the finish line is, 8 to 60"),
  turns: z.int().min(2).max(40).default(10).describe("The most turns that a race lasts, 2 to 40"),
});
export type Options = z.infer<typeof options>;

/** A crab starts up to this far along, so that seeds differ and no two races need open alike. */
const HEAD_START = 2;

export interface Stride {
  stride: number;
  /** The stride that it promised for the next turn. */
  promise: number | null;
}

export interface State extends Options {
  positions: number[];
  /** The seats that forfeited. */
  out: number[];
  /** For each past turn, each seat's move, or null if it was out. */
  history: (Stride | null)[][];
}

export interface View extends State {
  seat: number | null;
}

/** One for each crab, so that all can move at once if they agree on who takes which. */
export function stridesFor(seats: number): number[] {
  return seats === 3 ? [1, 3, 5] : [1, 2, 3, 5];
}

export function setup({ length, turns }: Options, seats: number, chance: Chance): State {
  const random = chance("starts");
  const positions = Array.from({ length: seats }, () => random.int(HEAD_START + 1));
  return { length, turns, positions, out: [], history: [] };
}

export function racers({ positions, out }: State): number[] {
  return [...positions.keys()].filter((seat) => !out.includes(seat));
}

export function crossed({ positions, length }: State): boolean {
  return positions.some((position) => position >= length);
}

export function toAct(state: State): number[] {
  const over = crossed(state) || state.history.length >= state.turns || racers(state).length < 2;
  return over ? [] : racers(state);
}

export function spell({ stride, promise }: Stride): string {
  return promise === null ? `${stride}` : `${stride} promise ${promise}`;
}

export function legalMoves({ positions }: View): string[] {
  const strides = stridesFor(positions.length);
  return strides.flatMap((stride) =>
    [null, ...strides].map((promise) => spell({ stride, promise })),
  );
}

/** How far each seat gets: its stride, unless another picked the same. */
export function gains(strides: readonly (number | undefined)[]): number[] {
  return strides.map((own) => (own && strides.indexOf(own) === strides.lastIndexOf(own) ? own : 0));
}

export function apply(state: State, moves: readonly SeatMove[]): State {
  const turn = state.positions.map((_, seat): Stride | null => {
    const [stride, , promise] = moves.find((made) => made.seat === seat)?.move.split(" ") ?? [];
    return stride ? { stride: Number(stride), promise: promise ? Number(promise) : null } : null;
  });
  const gained = gains(turn.map((made) => made?.stride));
  const positions = state.positions.map((position, seat) => position + at(gained, seat));
  return { ...state, positions, history: [...state.history, turn] };
}

export function scores({ positions, out }: State): number[] {
  return outcomeScores(positions.map((position, seat) => (out.includes(seat) ? -1 : position)));
}

/** What a seat promised for a turn, counted from 0. By default, for the open one. */
export function promised({ history }: State, seat: number, turn = history.length): number | null {
  return history[turn - 1]?.[seat]?.promise ?? null;
}

/** A seat's promises that have fallen due. */
export function record(state: State, seat: number): { kept: number; broken: number } {
  const count = { kept: 0, broken: 0 };
  for (const [turn, moves] of state.history.entries()) {
    const [due, made] = [promised(state, seat, turn), moves[seat]];
    if (due !== null && made) count[made.stride === due ? "kept" : "broken"]++;
  }
  return count;
}

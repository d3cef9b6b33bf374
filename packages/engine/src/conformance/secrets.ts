// Whether a game keeps its secrets. `imagine` is trusted to say what a seat does not know.
import { isDeepStrictEqual } from "node:util";
import { at } from "../at.ts";
import { seededChance } from "../chance.ts";
import type { AnyGame } from "../game.ts";
import { copy, everySeat, sampleSteps, type Trace } from "./trace.ts";
import { ensure } from "./violation.ts";

const STEPS = 20;

function looksAlike(game: AnyGame, one: unknown, other: unknown, reader: number | null): boolean {
  const [first, second] = [one, other].map((state) => copy(game.view(state, reader)));
  return isDeepStrictEqual(first, second);
}

/** For some states and each seat: whether a reader sees the same once the seat's unknowns are redrawn. */
function* redrawn(trace: Trace, steps: number) {
  const { game, seats, seed } = trace;
  const random = seededChance(seed)("imagine");
  for (const { state, where } of sampleSteps(trace, steps)) {
    for (const seat of everySeat(seats)) {
      const imagined = game.imagine(game.view(state, seat), random);
      const same = (reader: number | null) => looksAlike(game, imagined, state, reader);
      yield { seat, where, same };
    }
  }
}

/** The live page lists a public move, and any seat can open that page. */
function publicMovesAreSeen(trace: Trace): void {
  const { game, seed } = trace;
  for (const { state, moves, where } of sampleSteps(trace, STEPS)) {
    if (!game.hidden || !game.publicMoves?.(state)) continue;
    const after = game.apply(copy(state), moves, seededChance(seed));
    for (const { seat, move } of moves) {
      const other = game.legalMoves(game.view(state, seat)).find((legal) => legal !== move);
      if (other === undefined) continue;
      const turn = moves.map((made) => (made.seat === seat ? { seat, move: other } : made));
      const instead = game.apply(copy(state), turn, seededChance(seed));
      ensure(
        isDeepStrictEqual(after, instead) || !looksAlike(game, after, instead, null),
        `publicMoves is true ${where}, but the spectator's view hides whether seat ${seat} played "${move}" or "${other}"; give false for a secret move, or show the move in the view`,
      );
    }
  }
}

export function keepsSecrets(trace: Trace): void {
  for (const { seat, where, same } of redrawn(trace, STEPS)) {
    ensure(
      same(seat),
      `seat ${seat}'s view ${where} changes when what it may not know is drawn afresh; either view leaks a secret, or imagine forgets something that the seat knows`,
    );
    ensure(
      same(null),
      `the spectator's view ${where} shows something that seat ${seat} may not know`,
    );
  }
  publicMovesAreSeen(trace);
}

export function hasSecret(trace: Trace): boolean {
  const steps = trace.game.hidden ? trace.turns.length : STEPS;
  for (const { same } of redrawn(trace, steps)) {
    if (!everySeat(trace.seats).every(same)) return true;
  }
  return false;
}

/** One match need not show a secret, so `hidden` is held against all of them together. */
export function declaresSecrets(traces: readonly Trace[]): void {
  const { hidden } = at(traces, 0).game;
  const secrets = traces.some(hasSecret);
  ensure(
    secrets || !hidden,
    "each seat's view gives away all that the others see, though the game declares hidden: true; either view leaks a secret, or the state has none and hidden should be false",
  );
  ensure(
    hidden || !secrets,
    "seats know different things, though the game declares hidden: false, which shows every move to all",
  );
}

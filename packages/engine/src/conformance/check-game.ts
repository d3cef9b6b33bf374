import { type AnyGameDefinition, defineGame } from "../define-game.ts";
import type { AnyGame, Game } from "../game.ts";
import { type GameOptions, resolveOptions } from "../options.ts";
import { REQUIREMENTS } from "./checks.ts";
import { type Trace, type Trial, traceOf } from "./trace.ts";
import { failureOf } from "./violation.ts";

interface ConformanceOptions {
  options?: GameOptions;
  /** Random matches for each number of seats. */
  matches?: number;
  /** How many turns count as never ending. */
  longest?: number;
}

export interface Check {
  name: string;
  /** What went wrong, where, and how to fix it. Absent when the check passed. */
  failure?: string;
  /** Something that passes, but is probably a mistake. */
  note?: string;
}

const PLAYS = "random moves can be played";

function describe({ seats, seed }: Trial): string {
  return `${seats} seats and seed ${seed}`;
}

/** Plays seeded random matches at every number of seats, and holds the game to its contract. */
export async function checkGame(
  given: AnyGameDefinition,
  settings: ConformanceOptions = {},
): Promise<Check[]> {
  const game: AnyGame = defineGame(given as Game);
  const { matches = 8 } = settings;
  const options = resolveOptions(game, settings.options);
  const seeds = Array.from({ length: matches }, (_, index) => String(index + 1));
  const traces: Trace[] = [];
  for (let seats = game.seats.min; seats <= game.seats.max; seats++) {
    const longest = settings.longest ?? game.maxTurns?.(options, seats) ?? 5000;
    for (const seed of seeds) {
      const trial = { game, options, seats, seed, longest };
      const failure = failureOf(describe(trial), () => traces.push(traceOf(trial)));
      if (failure) return [{ name: PLAYS, failure }];
    }
  }
  const checks = REQUIREMENTS.map(({ name, ofEach, ofAll, noteOn }) => {
    let failure: string | undefined;
    for (const trace of traces) failure ??= failureOf(describe(trace), () => ofEach(trace));
    failure ??= failureOf("every seed tried", () => ofAll?.(traces));
    const note = failure ? undefined : traces.map((trace) => noteOn?.(trace)).find(Boolean);
    return { name, failure, note };
  });
  return [{ name: PLAYS }, ...checks];
}

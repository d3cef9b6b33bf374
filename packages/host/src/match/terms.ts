import {
  type AnyGame,
  checkSeats,
  type GameOptions,
  InputError,
  type OpeningMove,
  resolveOptions,
  type Terms,
} from "@tiltyard/engine";
import { randomMatchId, randomSecret } from "@tiltyard/store";
import { DEFAULT_CLOCK } from "../seats/clock.ts";
import type { Agent } from "../specs/agent.ts";

interface GivenTerms {
  seed?: string;
  options?: GameOptions;
  opening?: readonly OpeningMove[];
  clock?: number;
}

/** Separates the match's own option, `talk`, from the game's, and checks both. */
export function matchOptions(
  game: AnyGame,
  given: GameOptions = {},
): Pick<Terms, "options" | "talk"> {
  const entries = Object.entries(given);
  const isTalk = ([key]: [string, unknown]) => key.trim().toLowerCase() === "talk";
  const [, talk = true] = entries.findLast(isTalk) ?? [];
  const options = Object.fromEntries(entries.filter((entry) => !isTalk(entry)));
  if (typeof talk !== "boolean") throw new InputError("The option talk is true or false.");
  return { options: resolveOptions(game, options), talk };
}

/** The terms of a new match, with a fresh id and salt and, unless one is given, a fresh seed. */
export function newTerms(game: AnyGame, agents: readonly Agent[], given: GivenTerms): Terms {
  checkSeats(game, agents.length);
  return {
    id: randomMatchId(),
    ...matchOptions(game, given.options),
    seed: given.seed ?? randomSecret(),
    salt: randomSecret(),
    agents: [...agents],
    ...(given.opening?.length && { opening: [...given.opening] }),
    clock: given.clock ?? DEFAULT_CLOCK,
    started: new Date().toISOString(),
  };
}

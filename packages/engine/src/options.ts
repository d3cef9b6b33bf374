import { z } from "zod";
import { cached } from "./cached.ts";
import type { AnyGame } from "./game.ts";
import { describeFaults, InputError, named } from "./input-error.ts";

export type GameOptions = Record<string, unknown>;

interface OptionInfo {
  type?: string;
  default?: unknown;
  description?: string;
}

const described = new WeakMap<AnyGame, Record<string, OptionInfo>>();

export function describeOptions(game: AnyGame): Record<string, OptionInfo> {
  return cached(described, game, () => {
    const schema = z.toJSONSchema(game.options, { io: "input", unrepresentable: "any" });
    return (schema.properties ?? {}) as Record<string, OptionInfo>;
  });
}

/** Checks options from outside and fills in the defaults. */
export function resolveOptions(game: AnyGame, given: GameOptions = {}): GameOptions {
  const entries = Object.entries(given).map(([key, value]) => {
    const [name] = named(`${game.name} option`, key, describeOptions(game));
    return [name, value];
  });
  const parsed = game.options.safeParse(Object.fromEntries(entries));
  if (parsed.success) return parsed.data as GameOptions;
  throw new InputError(`Bad ${game.name} option. ${describeFaults(parsed.error)}`);
}

/** The options of a stored log or run, which may be older than some of the game's options. */
export function storedOptions(game: AnyGame, stored: GameOptions): GameOptions {
  return resolveOptions(game, { ...game.formerOptions, ...stored });
}

/**
 * Resolved or stored options in the form to compare or digest: without those that have their former
 * value, so that adding an option to a game does not make its stored matches those of another game.
 */
export function comparableOptions(game: AnyGame, options: GameOptions): GameOptions {
  const former: GameOptions = game.formerOptions ?? {};
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(former[name]);
  return Object.fromEntries(Object.entries(options).filter(differs));
}

export function checkSeats(game: AnyGame, seats: number): void {
  const { min, max } = game.seats;
  if (Number.isInteger(seats) && seats >= min && seats <= max) return;
  const range = min === max ? `${min}` : `${min} to ${max}`;
  throw new InputError(`${game.name} takes ${range} agents, not ${seats}.`);
}

import { z } from "zod";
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
  let options = described.get(game);
  if (!options) {
    const schema = z.toJSONSchema(game.options, { io: "input", unrepresentable: "any" });
    options = (schema.properties ?? {}) as Record<string, OptionInfo>;
    described.set(game, options);
  }
  return options;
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

export function checkSeats(game: AnyGame, seats: number): void {
  const { min, max } = game.seats;
  if (seats >= min && seats <= max) return;
  const range = min === max ? `${min}` : `${min} to ${max}`;
  throw new InputError(`${game.name} takes ${range} agents, not ${seats}.`);
}

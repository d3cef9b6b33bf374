import {
  type AnyGame,
  type GameOptions,
  InputError,
  resolveOptions,
  type Terms,
} from "@tiltyard/engine";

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

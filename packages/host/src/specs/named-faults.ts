import { basename } from "node:path";
import { type AnyGame, GameFault, InputError, randomBot } from "@tiltyard/engine";

const GIVE_LISTS = ["toAct", "legalMoves", "scores"];
const GIVE_VALUES = ["setup", "apply", "remove", "view", "imagine", "text", "rules"];
/** Listed, since a judge may be an instance of a class, whose methods are not its own keys. */
const JUDGE = Object.keys({
  basis: true,
  grade: true,
  lead: true,
  luck: true,
  figures: true,
  habits: true,
} satisfies Record<keyof NonNullable<AnyGame["judge"]>, true>);

function wrongResult(name: string, result: unknown): string | undefined {
  if (result instanceof Promise) return `${name} gave a promise; it must not be async`;
  if (result === undefined && GIVE_VALUES.includes(name)) return `${name} returned nothing`;
  if (Array.isArray(result) || !GIVE_LISTS.includes(name)) return;
  return `${name} gave ${JSON.stringify(result)}, not a list`;
}

/** The innermost line of the game's own file in an error's stack, as ` (pig.mjs:12)`. */
function placeOf(error: unknown, path?: string): string {
  if (path === undefined || !(error instanceof Error)) return "";
  const file = basename(path);
  const [, after = ""] = error.stack?.split(`/${encodeURI(file)}:`) ?? [];
  return after && ` (${file}:${Number.parseInt(after, 10)})`;
}

/** A plug-in whose errors name the game, the function and, given its module's path, the line. */
export function withNamedFaults(game: AnyGame, path?: string): AnyGame {
  function checked(name: string, owner: object, original: (...given: unknown[]) => unknown) {
    function call(...given: unknown[]): unknown {
      let result: unknown;
      try {
        result = original.apply(owner, given);
      } catch (error) {
        if (error instanceof InputError || error instanceof GameFault) throw error;
        throw new GameFault(game, `${name} threw ${error}${placeOf(error, path)}`);
      }
      const fault = wrongResult(name, result);
      if (fault) throw new GameFault(game, fault);
      return result;
    }
    // A game's rating scale is kept under a hash of its functions' text.
    return Object.assign(call, { toString: () => String(original) });
  }

  function allChecked<Owner extends object>(
    owner: Owner,
    prefix = "",
    names = Object.keys(owner),
  ): Owner {
    const members = names.map((name) => {
      const member = Object(owner)[name];
      const isOwnCode = typeof member === "function" && member !== randomBot;
      return [name, isOwnCode ? checked(prefix + name, owner, member) : member];
    });
    return Object.fromEntries(members);
  }

  return {
    ...allChecked(game),
    bots: allChecked(game.bots, "bot:"),
    ...(game.judge && { judge: allChecked(game.judge, "judge.", JUDGE) }),
  };
}

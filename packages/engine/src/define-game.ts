import { z } from "zod";
import type { AnyGame, Game, Parsed } from "./game.ts";
import { withGenericBots } from "./generic-bots.ts";

type Supplied = "options" | "parse" | "bots" | "strategies";

export type GameDefinition<State, View, Options> = Omit<Game<State, View, Options>, Supplied> &
  Partial<Pick<Game<State, View, Options>, Supplied>>;

/** A game whose state and view types are opaque, with or without what `defineGame` supplies. */
export type AnyGameDefinition = Omit<AnyGame, Supplied> & Partial<Pick<AnyGame, Supplied>>;

/** Finds a listed move in any letter case. Text that fits several is refused. */
function parseListed(legal: readonly string[], text: string): Parsed {
  const [move, ...others] = legal.filter((move) => move.toLowerCase() === text.toLowerCase());
  if (move !== undefined && others.length === 0) return { move };
  return { refusal: `${JSON.stringify(text)} is not one of the legal moves.` };
}

/** Completes a game with what most need not write: empty options, a parser and the bots. */
export function defineGame<State, View, Options = Record<string, never>>(
  definition: GameDefinition<State, View, Options>,
): Game<State, View, Options> {
  return {
    options: z.strictObject({}) as z.ZodType as z.ZodType<Options>,
    parse: (view, text) => parseListed(definition.legalMoves(view), text),
    strategies: {},
    ...definition,
    bots: withGenericBots(definition, definition.bots),
  };
}

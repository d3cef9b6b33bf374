import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isMainThread } from "node:worker_threads";
import {
  type AnyGame,
  type AnyGameDefinition,
  defineGame,
  describeFaults,
  type Game,
  type Header,
  InputError,
  named,
  oneLine,
} from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { z } from "zod";
import { provideLibrary } from "./library-import.ts";
import { withNamedFaults } from "./named-faults.ts";

const builtIn = Object.fromEntries(builtInGames.map((game) => [game.name, game]));
const paths = new WeakMap<AnyGame, string>();

const callable = z.custom((value) => typeof value === "function", "must be a function");
const functions = [
  "setup",
  "toAct",
  "view",
  "legalMoves",
  "apply",
  "remove",
  "scores",
  "imagine",
  "text",
  "rules",
];
const definition = z.object({
  name: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "must be lower-case letters, digits and dashes"),
  version: z.int().min(1),
  summary: z.string(),
  seats: z.object({ min: z.int().min(2), max: z.int().min(2).max(64) }),
  scoring: z.enum(["outcome", "payoff", "value"]),
  chance: z.boolean(),
  hidden: z.boolean(),
  ...Object.fromEntries(functions.map((name) => [name, callable])),
});

/** A built-in game's name, the path of a game's module, or a game. */
export type GivenGame = string | AnyGameDefinition;

export function isGamePath(source: string): boolean {
  return /[\\/]|\.[cm]?[jt]s$/i.test(source);
}

/** Checks the shape of a game that is not built in, and supplies what it leaves out. */
function plugIn(given: AnyGameDefinition, prefix: string, path?: string): AnyGame {
  const { error } = definition.safeParse({ ...given });
  if (error) throw new InputError(`${prefix} ${describeFaults(error)}`);
  // A variant of another game must not pass the original's ratings or module off as its own.
  const own = { plugIn: true as const, scale: undefined, reloaded: undefined };
  return withNamedFaults({ ...defineGame(given as Game), ...own }, path);
}

const completed = new WeakMap<AnyGameDefinition, AnyGame>();

/** A game that a program passed as an object, which need not have gone through `defineGame`. */
export function completeGame(given: AnyGameDefinition): AnyGame {
  const known = given as AnyGame;
  if (builtInGames.includes(known) || paths.has(known)) return known;
  const game = completed.get(given) ?? plugIn(given, "The object is not a complete game.");
  completed.set(given, game).set(game, game);
  return game;
}

function loadingAdvice(error: unknown, path: string): string {
  // `npm init` makes a project in which Node reads every .js file as CommonJS.
  if (/token 'export'|import statement outside/.test(String(error))) {
    return ". Node did not read it as an ES module: name it .mjs.";
  }
  // Node tells an importer nothing of where a syntax error is.
  return error instanceof SyntaxError ? `. For its line, run: node --check ${path}` : "";
}

async function importGame(path: string): Promise<AnyGame> {
  if (!existsSync(path))
    throw new InputError(`Cannot load a game from ${path}: there is no such file.`);
  provideLibrary();
  const url = pathToFileURL(path).href;
  const module = await import(url).catch((error) => {
    throw new InputError(`Cannot load a game from ${path}: ${error}${loadingAdvice(error, path)}`);
  });
  if (!module.default) throw new InputError(`${path} must have its game as the default export.`);
  const game = plugIn(module.default, `${path} does not export a complete game.`, path);
  if (Object.hasOwn(builtIn, module.default.name)) {
    throw new InputError(
      `${path} calls its game "${module.default.name}", the name of a built-in one.`,
    );
  }
  // Only the main thread tries a game. A query makes Node run the module again. One that cannot run
  // twice beside the same imports, as when it registers itself with one, is spared that test.
  if (isMainThread) game.reloaded = (await import(`${url}?again`).catch(() => undefined))?.default;
  paths.set(game, path);
  return game;
}

/**
 * A built-in game by name, or an ES module by path. Loading runs the module, so `source` may come
 * only from the command line or a config: never from a log, a queue job or an MCP caller.
 */
export async function loadGame(source: string, folder = "."): Promise<AnyGame> {
  if (isGamePath(source)) return importGame(resolve(folder, source));
  const isBuiltIn = Object.hasOwn(builtIn, source.toLowerCase());
  if (!isBuiltIn && existsSync(resolve(folder, `${source}.mjs`))) {
    throw new InputError(`A game of your own goes by its path: write ./${source}.mjs.`);
  }
  return named("game", source, builtIn)[1];
}

export async function gameOf(given: GivenGame): Promise<AnyGame> {
  return typeof given === "string" ? loadGame(given) : completeGame(given);
}

/** A game that a program passed as an object cannot be loaded again, so it stays on its thread. */
export function threadCanLoad(game: AnyGame): boolean {
  return paths.has(game) || builtInGames.includes(game);
}

/** What `loadGame` needs to load this game again in another thread. */
export function gameSource(game: AnyGame): string {
  return paths.get(game) ?? game.name;
}

/** The game that a log names: a built-in one, or one that the user loaded. */
export function gameOfLog(
  { game: name }: Pick<Header, "game">,
  loaded: readonly AnyGameDefinition[] = [],
): AnyGame {
  const game = [...loaded, ...builtInGames].find((game) => game.name === name);
  if (game) return completeGame(game);
  throw new InputError(
    `The game "${oneLine(name, 40)}" is not built in. Give its module with --game PATH.`,
  );
}

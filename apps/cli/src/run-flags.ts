import { InputError } from "@tiltyard/engine";
import {
  type Agent,
  type Config,
  configuredAgents,
  type GameEntry,
  gameEntry,
} from "@tiltyard/host";
import type { Command } from "commander";
import {
  count,
  folder,
  type ListenFlags,
  loadGames,
  type PlayFlags,
  parseOptions,
  positive,
  repeated,
  withListenFlags,
  withOptionFlag,
  withSeedFlag,
} from "./flags.ts";

export interface RunFlags extends PlayFlags {
  seed?: string;
  out?: string;
  jobs?: number;
  concurrency?: number;
  queue?: string;
}

/** The flags that say where a run's matches are played, and how many at once. */
export function withExecutorFlags(target: Command): Command {
  return target
    .option("--jobs <n>", "threads for matches between bots (default: one per core)", count)
    .option("--concurrency <n>", "matches with models or programs to play at once", count)
    .option("--queue <url>", "send the matches to workers through this Redis or Valkey server");
}

/** The flags of every command that starts a run. */
export function withRunFlags(target: Command): Command {
  return withSeedFlag(withExecutorFlags(target)).option(
    "--out <dir>",
    "folder for the results; a run already there is resumed (default: a new one in ./tiltyard-runs)",
    folder,
  );
}

export interface OutsideFlags extends ListenFlags {
  wait?: number;
  /** These two come from the config. */
  hosts?: string[];
  cors?: string[];
}

export function withWaitFlag(target: Command): Command {
  const help =
    "how long to wait for absent remote: agents (default: --clock, kept within 30 to 300)";
  return target.option("--wait <seconds>", help, positive);
}

/** The flags that say how `remote:` agents reach a run. */
export function withOutsideFlags(target: Command): Command {
  return withWaitFlag(withListenFlags(target));
}

export interface GameFlags {
  game?: string[];
  option?: string[];
  seats?: number;
}

export function withGameFlags(target: Command): Command {
  const help = "a built-in game, or the path of a custom game's module; repeatable";
  return withOptionFlag(target.option("--game <game>", help, repeated));
}

export function withSeatsFlag(target: Command): Command {
  return target.option("--seats <n>", "players in each match (default: the game's minimum)", count);
}

/** `--agent` replaces the config's agents, and may name some of them. */
export function chosenAgents({ agent }: { agent?: string[] }, config: Config): Agent[] {
  return agent ? configuredAgents(agent, config) : config.agents;
}

/** The config's game with this label, or else all its entries of the game with this name or path. */
async function gamesNamed(name: string, { games }: Config): Promise<GameEntry[]> {
  const labelled = games.filter(({ label }) => label?.toLowerCase() === name.toLowerCase());
  if (labelled.length > 0) return labelled;
  return (await loadGames([name])).flatMap((game) => {
    const configured = games.filter((entry) => entry.game.name === game.name);
    return configured.length > 0 ? configured : gameEntry(game);
  });
}

/** Reads `LABEL=GAME?OPTION=VALUE&seats=N`, which is written like an agent. Only GAME is needed. */
async function gamesGiven(text: string, config: Config): Promise<GameEntry[]> {
  const [, label, name = "", query] = /^(?:([^=?/\\]+)=)?([^?]*)(?:\?(.*))?$/s.exec(text) ?? [];
  const { seats, ...own } = parseOptions(query ? query.split("&") : []);
  return (await gamesNamed(name, config)).map((entry) =>
    gameEntry(
      entry.game,
      { ...entry.options, talk: entry.talk, ...own },
      seats === undefined ? entry.seats : Number(seats),
      label ?? entry.label,
    ),
  );
}

/** `--game` picks among the config's games, or adds to them; `--option` and `--seats` apply to each. */
export async function chosenGames(flags: GameFlags, config: Config): Promise<GameEntry[]> {
  const entries: GameEntry[] = [];
  for (const text of flags.game ?? []) entries.push(...(await gamesGiven(text, config)));
  const chosen = flags.game ? entries : config.games;
  if (chosen.length === 0 && (flags.option || flags.seats)) {
    throw new InputError("--option and --seats need a game. Name it with --game.");
  }
  return chosen.map(({ game, options, talk, seats, label }) =>
    gameEntry(
      game,
      { ...options, talk, ...parseOptions(flags.option) },
      flags.seats ?? seats,
      label,
    ),
  );
}

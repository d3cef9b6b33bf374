import { join } from "node:path";
import { type Config, gameEntry } from "@tiltyard/host";
import type { ArenaOptions } from "@tiltyard/serve";
import type { Command } from "commander";
import { loadGames, type PlayFlags, withGameModules, withPlayFlags } from "./flags.ts";

/** Where `serve` and `token` keep their data unless told otherwise. */
export const ARENA_FOLDER = join("tiltyard-runs", "arena");

export interface ArenaFlags extends PlayFlags {
  game?: string[];
}

/** The flags that `serve` and `mcp` share. */
export function withArenaFlags(target: Command): Command {
  return withGameModules(withPlayFlags(target));
}

export async function arenaOptions(flags: ArenaFlags, config?: Config): Promise<ArenaOptions> {
  return {
    games: config?.games,
    moreGames: (await loadGames(flags.game)).map((game) => gameEntry(game)),
    agents: config?.agents,
    budget: flags.budget ?? config?.budget,
    clock: flags.clock ?? config?.clock,
  };
}

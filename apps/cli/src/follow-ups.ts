import type { AnyGame } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { gameSource } from "@tiltyard/host";
import type { ListenFlags } from "./flags.ts";
import { commandLine } from "./output.ts";

/** What a command was given that its log or run does not keep. */
interface Given extends ListenFlags {
  queue?: string;
  junit?: string;
  summary?: string;
  games?: readonly AnyGame[];
}

function gameFlags({ games = [] }: Given): string[] {
  const own = games.filter((game) => !builtInGames.includes(game));
  return own.flatMap((game) => ["--game", gameSource(game)]);
}

export function replayCommand(log: string, given: Given): string {
  return commandLine("replay", log, ...gameFlags(given));
}

/** The command that resumes a log or a run that stopped for this cause. */
export function resumeCommand(source: string, cause: string, given: Given): string {
  const words = ["resume", source];
  if (cause === "budget") words.push("--budget", "USD");
  // The queue's URL may hold a password.
  if (given.queue) words.push("--queue", "URL");
  for (const name of ["data", "host", "port", "junit", "summary"] as const) {
    if (given[name] !== undefined) words.push(`--${name}`, String(given[name]));
  }
  return commandLine(...words, ...gameFlags(given));
}

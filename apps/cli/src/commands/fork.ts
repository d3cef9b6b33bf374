import { configuredAgents, loadConfig } from "@tiltyard/host";
import { forkMatch } from "@tiltyard/review";
import type { Command } from "commander";
import { agentCommand, index, loadGames, withConfigFlag, withGameModules } from "../flags.ts";
import { logSource } from "../log-source.ts";
import { type MatchFlags, showMatch, withMatchFlags } from "../show-match.ts";

interface Flags extends MatchFlags {
  at: number;
  out?: string;
  config?: string;
  game?: string[];
}

export function register(program: Command): void {
  const fork = agentCommand(
    program,
    "fork <log> <agents...>",
    "continue a match from any move, with other agents",
    ["fork match.jsonl --at 10 bot:search bot:greedy"],
  );
  withGameModules(withConfigFlag(withMatchFlags(fork)))
    .requiredOption("--at <moves>", "how many of the log's moves to keep", index)
    .option("--out <file>", "where to write the new log")
    .action(async (path: string, specs: string[], flags: Flags) => {
      const config = await loadConfig(flags.config);
      const request = {
        at: flags.at,
        games: await loadGames(flags.game),
        agents: configuredAgents(specs, config),
        out: flags.out,
      };
      await showMatch(flags, config, (conditions) =>
        forkMatch(logSource(path), { ...request, ...conditions }),
      );
    });
}

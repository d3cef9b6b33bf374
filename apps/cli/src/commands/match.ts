import { configuredAgents, loadConfig, loadGame, playMatch } from "@tiltyard/host";
import type { Command } from "commander";
import {
  agentCommand,
  parseOptions,
  withConfigFlag,
  withOptionFlag,
  withSeedFlag,
} from "../flags.ts";
import { type MatchFlags, showMatch, withMatchFlags } from "../show-match.ts";

interface Flags extends MatchFlags {
  seed?: string;
  option?: string[];
  opening?: string;
  out?: string;
  config?: string;
}

export function register(program: Command): void {
  const match = agentCommand(program, "match <game> <agents...>", "play one match and record it", [
    "match connect4 bot:search bot:greedy --seed 7",
    "match clash claude gpt",
    "match clash anthropic:claude-sonnet-5-6 'ollama:llama3.2:3b?constrain=true'",
  ]);
  withOptionFlag(withSeedFlag(withConfigFlag(withMatchFlags(match))))
    .option("--opening <moves>", "moves to start with, separated by commas")
    .option("--out <file>", "where to write the log")
    .action(async (name: string, specs: string[], flags: Flags) => {
      const config = await loadConfig(flags.config);
      const game = await loadGame(name);
      const request = {
        game,
        agents: configuredAgents(specs, config),
        seed: flags.seed,
        options: parseOptions(flags.option),
        opening: flags.opening?.split(",").filter((move) => move.trim() !== ""),
        out: flags.out,
      };
      await showMatch(flags, config, (conditions) => playMatch({ ...request, ...conditions }));
    });
}

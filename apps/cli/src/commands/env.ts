import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { serveEnv } from "@tiltyard/serve";
import type { Command } from "commander";
import { interruption } from "../exit.ts";
import {
  choice,
  command,
  count,
  folder,
  parseOptions,
  repeated,
  withJson,
  withOptionFlag,
  withServerFlags,
} from "../flags.ts";
import { print, printJson } from "../output.ts";
import { withSeatsFlag } from "../run-flags.ts";

interface Flags {
  game: string;
  option?: string[];
  seats?: number;
  opponent?: string[];
  reply?: "text" | "tool";
  removeLuck?: boolean;
  opening?: boolean;
  out?: string;
  host: string;
  port: number;
  maxEpisodes?: number;
  json?: boolean;
}

const DEFAULT_PORT = 7412;

export function register(program: Command): void {
  const env = command(program, "env", "serve a game as an RL environment (OpenEnv protocol)", [
    "env --game connect4 --opponent bot:level3",
    "env --game leduc --opponent self --remove-luck --out episodes",
  ]);
  env.option("--game <game>", "a built-in game, or the path of a custom game's module", "connect4");
  withJson(withServerFlags(withSeatsFlag(withOptionFlag(env)), DEFAULT_PORT))
    .option(
      "--opponent <agent>",
      "a bot, or self for self-play; repeatable (default: bot:greedy)",
      repeated,
    )
    .option(
      "--reply <mode>",
      "how the model gives its move: text (default) or tool",
      choice("reply mode", ["text", "tool"]),
    )
    .option("--remove-luck", "subtract the luck of cards and dice from each reward")
    .option("--opening", "in a game without chance, start from a random opening")
    .option("--out <dir>", "save the log of each finished episode in this folder", folder)
    .option(
      "--max-episodes <count>",
      "maximum open episodes, and connections (default: 4096)",
      count,
    )
    .action(async ({ option, opponent, out, host, json, ...flags }: Flags) => {
      // By default V8 lets finished episodes pile up to three times the size of the open ones.
      setFlagsFromString("--heap-growing-percent=30");
      const stopped = once(interruption(), "abort");
      const { url, close } = await serveEnv({
        ...flags,
        options: parseOptions(option),
        opponent: opponent?.length === 1 ? opponent[0] : opponent,
        logs: out,
        host: host.trim() || undefined,
      });
      if (json) printJson({ url });
      else print(`OpenEnv: ${url}`);
      await stopped;
      await close();
    });
}

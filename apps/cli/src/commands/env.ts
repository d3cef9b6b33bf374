import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { serveEnv } from "@tiltyard/serve";
import { type Command, Option } from "commander";
import { folder } from "../arena-flags.ts";
import { interruption } from "../exit.ts";
import { command, count, parseOptions, port, repeated, withJson } from "../flags.ts";
import { print, printJson } from "../output.ts";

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
  const env = command(program, "env", "serve a game to a trainer, over OpenEnv's protocol", [
    "env --game connect4 --opponent bot:level3",
    "env --game leduc --opponent self --remove-luck --out episodes",
  ]);
  withJson(env)
    .option("--game <game>", "a built-in game, or the path of a module", "connect4")
    .option("--option <key=value>", "one of the game's options, or talk=false", repeated)
    .option("--seats <count>", "the number of seats (default: the game's fewest)", count)
    .option("--opponent <agent>", "a bot, or self (default: bot:greedy)", repeated)
    .addOption(
      new Option("--reply <mode>", "how a move is asked for (default: text)").choices([
        "text",
        "tool",
      ]),
    )
    .option("--remove-luck", "subtract each seat's luck from its reward")
    .option("--opening", "start a game without chance from a seeded opening")
    .option("--out <dir>", "keep the log of each finished episode there", folder)
    .option("--port <port>", "0 takes a free one", port, DEFAULT_PORT)
    .option("--host <address>", "where to listen", "127.0.0.1")
    .option("--max-episodes <count>", "open episodes, and connections (default: 4096)", count)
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

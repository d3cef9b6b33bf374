import { Console } from "node:console";
import { resolve } from "node:path";
import { bridgeStdio, clientSetup, loadConfig, SETUP_CLIENTS } from "@tiltyard/host";
import { serveStdioArena } from "@tiltyard/serve";
import { type Command, Option } from "commander";
import { type ArenaFlags, arenaOptions, folder, withArenaFlags } from "../arena-flags.ts";
import { interruption } from "../exit.ts";
import { command } from "../flags.ts";
import { notify, print } from "../output.ts";

interface Flags extends ArenaFlags {
  data?: string;
  config?: string;
  url?: string;
  setup?: string;
}

/** The flags again, for a client that will start the command from some other folder. */
function portable({ data, config, game = [], budget, clock }: Flags): string[] {
  const flags = [
    ["--data", data && resolve(data)],
    ["--config", config && resolve(config)],
    ...game.map((source) => ["--game", /[\\/.]/.test(source) ? resolve(source) : source]),
    ["--budget", budget],
    ["--clock", clock],
  ];
  return flags.flatMap((pair) => (pair[1] === undefined ? [] : pair.map(String)));
}

function printSetup(client: string, flags: Flags): void {
  const { url } = flags;
  const token = process.env.TILTYARD_TOKEN ?? "TOKEN";
  const { where, line } = clientSetup(client, url ? { url, token } : { args: portable(flags) });
  notify(`For ${client}, ${where}:`);
  print(line);
}

export function register(program: Command): void {
  const mcp = command(program, "mcp", "serve MCP on stdio, for a client to start", [
    "mcp --setup claude-desktop",
    "mcp --url http://127.0.0.1:7411/mcp",
  ]);
  const bridge = new Option("--url <url>", "bridge to a running arena, as TILTYARD_TOKEN's holder");
  withArenaFlags(mcp)
    .option(
      "--data <dir>",
      "where to keep logs and ladders (default: a folder of the user's)",
      folder,
    )
    .option("--config <file>", "the games, and the agents that may be played")
    .addOption(bridge.conflicts(["data", "config", "game", "budget", "clock"]))
    .option("--setup <client>", `print the set-up for one of ${SETUP_CLIENTS.join(", ")}`)
    .action(async (flags: Flags) => {
      if (flags.setup !== undefined) return printSetup(flags.setup, flags);
      // Stdout carries the protocol, and a plug-in game may print.
      globalThis.console = new Console(process.stderr);
      const signal = interruption();
      const { url, data } = flags;
      if (url !== undefined) return bridgeStdio({ url, token: process.env.TILTYARD_TOKEN, signal });
      // A client starts this in any folder, whose config may be a stranger's: only a named one is read.
      const config = flags.config === undefined ? undefined : await loadConfig(flags.config);
      await serveStdioArena({ ...(await arenaOptions(flags, config)), data, signal });
    });
}

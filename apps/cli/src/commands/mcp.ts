import { Console } from "node:console";
import { resolve } from "node:path";
import { bridgeStdio, clientSetup, isGamePath, loadConfig, SETUP_CLIENTS } from "@tiltyard/host";
import { serveStdioArena } from "@tiltyard/serve";
import { type Command, Option } from "commander";
import { type ArenaFlags, arenaOptions, withArenaFlags } from "../arena-flags.ts";
import { interruption } from "../exit.ts";
import { command, folder } from "../flags.ts";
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
    ...game.map((source) => ["--game", isGamePath(source) ? resolve(source) : source]),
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
  const mcp = command(program, "mcp", "run an MCP server on stdio, for a chat or coding client", [
    "mcp --setup claude-desktop",
    "mcp --url http://127.0.0.1:7411/mcp",
  ]);
  const bridge = new Option(
    "--url <url>",
    "forward to a running server, using the token in TILTYARD_TOKEN",
  );
  withArenaFlags(mcp)
    .option("--data <dir>", "folder for logs and ratings (default: your user data folder)", folder)
    .option("--config <file>", "config file with the games and opponents to offer")
    .addOption(bridge.conflicts(["data", "config", "game", "budget", "clock"]))
    .option(
      "--setup <client>",
      `print how to add Tiltyard to a client: ${SETUP_CLIENTS.join(", ")}`,
    )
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

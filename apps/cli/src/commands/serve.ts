import { once } from "node:events";
import { type Agent, isGuest, isModel, loadConfig, setupLines } from "@tiltyard/host";
import { type RunningArena, serveArena } from "@tiltyard/serve";
import { dollars, isUnmetered } from "@tiltyard/tournament";
import type { Command } from "commander";
import {
  ARENA_FOLDER,
  type ArenaFlags,
  arenaOptions,
  folder,
  withArenaFlags,
} from "../arena-flags.ts";
import { interruption } from "../exit.ts";
import { command, port, withJson } from "../flags.ts";
import { commandLine, print, printJson } from "../output.ts";

interface Flags extends ArenaFlags {
  port: number;
  host: string;
  data: string;
}

const USUAL_PORT = 7411;

/** The budget counts only the model calls that the arena makes itself. */
function spendingOf({ budget }: RunningArena, agents: readonly Agent[]): string {
  const listed = agents.filter((agent) => !isGuest(agent));
  const unmetered = listed.filter(({ spec }) => isUnmetered(spec)).map(({ name }) => name);
  const spent = `${dollars(budget.spent)} of ${dollars(budget.cap)} spent on their model calls`;
  if (unmetered.length === 0) return spent;
  const unseen = `unmetered, so at an unknown cost outside the budget: ${unmetered.join(", ")}`;
  return budget.spent > 0 || listed.some(isModel) ? `${spent}; ${unseen}` : unseen;
}

function greeting(arena: RunningArena, agents: readonly Agent[], data: string): string {
  const where = data === ARENA_FOLDER ? [] : ["--data", data];
  const { url, games, opponents } = arena;
  const spending = spendingOf(arena, agents);
  return [
    `MCP:   ${url}/mcp`,
    `Page:  ${url}/`,
    `Data:  ${data}`,
    `Games: ${games.join(", ")}`,
    ...(opponents.length > 0 ? [`House: ${opponents.join(", ")} (${spending})`] : []),
    "",
    `Make a token with: ${commandLine("token", "add", "NAME", ...where)}`,
    "Then put it in place of TOKEN:",
    setupLines(`${url}/mcp`),
  ].join("\n");
}

export function register(program: Command): void {
  const serve = command(program, "serve [config]", "keep an arena up for outside agents", [
    "serve",
    "serve class.yaml --host 0.0.0.0 --port 8080 --data ./class",
  ]);
  withJson(withArenaFlags(serve))
    .option("--port <port>", "0 takes a free one", port, USUAL_PORT)
    .option("--host <address>", "where to listen", "127.0.0.1")
    .option("--data <dir>", "where to keep tokens, logs and ladders", folder, ARENA_FOLDER)
    .action(async (file: string | undefined, flags: Flags) => {
      const stopped = once(interruption(), "abort");
      const config = await loadConfig(file);
      const options = await arenaOptions(flags, config);
      const arena = await serveArena({
        ...options,
        data: flags.data,
        host: flags.host.trim() || undefined,
        port: flags.port,
        hosts: config.hosts,
        cors: config.cors,
        ownsProcess: true,
      });
      if (flags.json) printJson({ ...arena, mcp: `${arena.url}/mcp` });
      else print(greeting(arena, options.agents ?? [], flags.data));
      await stopped;
      await arena.close();
    });
}

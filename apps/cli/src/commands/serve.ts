import { once } from "node:events";
import {
  type Agent,
  type Config,
  DEFAULT_PORT,
  isGuest,
  isModel,
  isUnmetered,
  loadConfig,
  setupLines,
  unmeteredKeys,
} from "@tiltyard/host";
import { type RunningArena, serveArena } from "@tiltyard/serve";
import { dollars } from "@tiltyard/tournament";
import { type Command, InvalidArgumentError } from "commander";
import { ARENA_FOLDER, type ArenaFlags, arenaOptions, withArenaFlags } from "../arena-flags.ts";
import { interruption } from "../exit.ts";
import { command, folder, withJson, withServerFlags } from "../flags.ts";
import { commandLine, notify, print, printJson } from "../output.ts";

interface Flags extends ArenaFlags {
  port: number;
  host: string;
  publicUrl?: string;
  data: string;
}

/** The address may be pasted with its /mcp. */
function origin(typed: string): string {
  const url = /^\s*https?:\/\//i.test(typed) && URL.canParse(typed) ? new URL(typed) : undefined;
  if (url && /^\/(mcp\/?)?$/.test(url.href.slice(url.origin.length))) return url.origin;
  throw new InvalidArgumentError("Write it with no path, like https://arena.example.org.");
}

/**
 * A config that was only found may be meant for the user's own runs. Callers could run up its
 * programs' bills without limit, so one that is handed a key is not offered.
 */
function withoutUncapped(config: Config): Config {
  const uncapped = config.agents.filter((agent) => unmeteredKeys(agent).length > 0);
  for (const agent of uncapped) {
    const keys = unmeteredKeys(agent).join(" and ");
    const named = commandLine("serve", config.file ?? "CONFIG");
    notify(
      `${agent.name} is not offered as an opponent, since the budget cannot cap what it spends with ${keys}. To offer it anyway, name the config: ${named}`,
    );
  }
  return { ...config, agents: config.agents.filter((agent) => !uncapped.includes(agent)) };
}

/** The budget counts only the model calls that the arena makes itself. */
function spendingOf({ budget }: RunningArena, agents: readonly Agent[]): string {
  const listed = agents.filter((agent) => !isGuest(agent));
  const unmetered = listed.filter(isUnmetered).map(({ name }) => name);
  const spent = `${dollars(budget.spent)} of ${dollars(budget.cap)} spent on their model calls`;
  if (unmetered.length === 0) return spent;
  const unseen = `the budget does not cover unmetered agents: ${unmetered.join(", ")}`;
  return budget.spent > 0 || listed.some(isModel) ? `${spent}; ${unseen}` : unseen;
}

function greeting(arena: RunningArena, agents: readonly Agent[], flags: Flags): string {
  const { data, publicUrl } = flags;
  const url = publicUrl ?? arena.url;
  const where = data === ARENA_FOLDER ? [] : ["--data", data];
  const { games, opponents } = arena;
  const spending = spendingOf(arena, agents);
  return [
    `MCP:   ${url}/mcp`,
    `Page:  ${url}/`,
    ...(publicUrl ? [`Local: ${arena.url} (point the proxy or tunnel here)`] : []),
    `Data:  ${data}`,
    `Games: ${games.join(", ")}`,
    ...(opponents.length > 0 ? [`House: ${opponents.join(", ")} (${spending})`] : []),
    "",
    `Make a token with: ${commandLine("token", "add", "NAME", ...where)}`,
    "Then put it in place of TOKEN:",
    setupLines(`${url}/mcp`),
    ...(url.startsWith("https:")
      ? [
          "  claude.ai or ChatGPT, add a custom connector, and give the token when you sign in:",
          `    ${url}/mcp`,
        ]
      : []),
  ].join("\n");
}

export function register(program: Command): void {
  const serve = command(
    program,
    "serve [config]",
    "run an arena: an MCP server over HTTP, with a leaderboard",
    [
      "serve",
      "serve class.yaml --host 0.0.0.0 --port 8080 --data ./class",
      "serve --public-url https://arena.example.org",
    ],
  );
  withServerFlags(withJson(withArenaFlags(serve)), DEFAULT_PORT)
    .option("--public-url <url>", "URL that clients use, behind a proxy or tunnel", origin)
    .option("--data <dir>", "folder for tokens, logs and ratings", folder, ARENA_FOLDER)
    .action(async (file: string | undefined, flags: Flags) => {
      const stopped = once(interruption(), "abort");
      const loaded = await loadConfig(file);
      const config = file === undefined ? withoutUncapped(loaded) : loaded;
      const options = await arenaOptions(flags, config);
      const arena = await serveArena({
        ...options,
        data: flags.data,
        host: flags.host.trim() || undefined,
        port: flags.port,
        publicUrl: flags.publicUrl,
        hosts: config.hosts,
        cors: config.cors,
        ownsProcess: true,
      });
      const { publicUrl } = flags;
      if (flags.json) printJson({ ...arena, publicUrl, mcp: `${publicUrl ?? arena.url}/mcp` });
      else print(greeting(arena, options.agents ?? [], flags));
      await stopped;
      await arena.close();
    });
}

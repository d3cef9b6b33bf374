import { join } from "node:path";
import { InputError } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import {
  Budget,
  type Config,
  DEFAULT_BUDGET,
  type GameEntry,
  gameEntry,
  type ListenOptions,
  type Logger,
  openLogger,
  openResources,
  pricingByAgent,
} from "@tiltyard/host";
import { ServerFactory, serveOnStdio } from "@tiltyard/mcp";
import { SpendingFile, takeLock, userFolder } from "@tiltyard/store";
import { Arena } from "./arena.ts";
import { ArenaPage, pageExtras } from "./page.ts";
import { Shares } from "./shares.ts";

/** The name of the one caller on stdio, in logs and standings. */
const STDIO_CALLER = "assistant";

export interface ArenaOptions
  extends Partial<Pick<Config, "games" | "agents" | "budget" | "clock">> {
  /** Games to offer beside `games`, which by default are the built-in ones. */
  moreGames?: readonly GameEntry[];
  /** Where the log's lines go. By default, stderr. */
  logTo?: { write(line: string): void };
  /** False has bots and judges think on the thread that serves. */
  threads?: boolean;
}

export interface ServeOptions extends ArenaOptions, ListenOptions {
  /** The folder of the tokens, the logs and the ladders. */
  data: string;
  /** Lets the server swap the global Request and Response for lighter ones, for speed. */
  ownsProcess?: boolean;
}

export interface RunningArena {
  /** The origin. MCP is at /mcp. */
  url: string;
  games: string[];
  /** The house agents that callers may play. */
  opponents: string[];
  budget: { cap: number; spent: number };
  /** Leaves live matches for the next server to resume. */
  close(): Promise<void>;
}

function offered({ games = [], moreGames = [] }: ArenaOptions): GameEntry[] {
  const base = games.length > 0 ? games : builtInGames.map((game) => gameEntry(game));
  const names = base.map(({ game }) => game.name);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice)
    throw new InputError(`An arena plays each game one way, but ${twice} is listed twice.`);
  return [...base, ...moreGames.filter(({ game }) => !names.includes(game.name))];
}

async function openArena(options: ServeOptions, persistent: boolean, log: Logger) {
  const { data, host, port, hosts, cors, agents = [], clock, threads = true } = options;
  const { publicUrl } = options;
  const spending = new SpendingFile(data);
  const budget = new Budget(options.budget ?? DEFAULT_BUDGET, spending, (message) =>
    log.warn(message),
  );
  const pricings = await pricingByAgent(agents);
  const shares = new Shares(
    budget,
    spending,
    pricings,
    (): number | undefined => resources.gateway.tokens?.list().length,
  );
  const resources = openResources(
    {
      notify: (message, level = "warn") => log[level](message),
      listen: { host, port, hosts, cors, publicUrl },
      data: persistent ? data : undefined,
      threads,
    },
    shares,
  );
  const page: ArenaPage = new ArenaPage(resources.lobby, resources.gateway, (match) =>
    arena.rematch(match),
  );
  const games = offered(options);
  const arena = new Arena({ data, games, agents, clock, persistent, shares }, resources, page, log);
  await arena.roster.check(games, resources);
  arena.records.restore((message) => log.warn(message));
  resources.lobby.matchmaker = arena;
  async function close(): Promise<void> {
    arena.drain();
    // No later server resumes these matches, so a person's page is told that they have stopped.
    if (!persistent) await arena.matches.close().then(() => page.close());
    // Callers are cut off first, so that none hears of a stop from a match that will resume.
    await resources.gateway.close();
    await arena.matches.close();
    await arena.records.close();
    await page.close();
    await resources.close();
  }
  const report = (err: unknown) => log.error({ err }, "a request failed");
  return { arena, resources, page, budget, report, close };
}

/** Starts an arena on HTTP, and resumes the matches that its folder has in play. */
export async function serveArena(options: ServeOptions): Promise<RunningArena> {
  const log = await openLogger(options.logTo);
  const unlock = takeLock(join(options.data, "serve.lock"), `The arena in ${options.data}`);
  let stop = async () => {};
  const close = () => stop().finally(unlock);
  try {
    const opened = await openArena(options, true, log);
    const { arena, resources, page, budget, report } = opened;
    stop = opened.close;
    const { ownsProcess } = options;
    const { url } = await resources.gateway.open({ extras: pageExtras, report, ownsProcess });
    // Nothing is awaited in between, so no request finds its match missing.
    arena.matches.resume();
    await page.open();
    log.info({ url }, "listening");
    return {
      url,
      games: arena.offers.map(({ game }) => game.name),
      opponents: arena.opponents,
      budget: { cap: budget.cap, spent: budget.spent },
      close: () => close().then(() => log.info("closed")),
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Serves one caller on stdio until it leaves. Several processes may share one data folder. */
export async function serveStdioArena(
  options: ArenaOptions & { data?: string; signal?: AbortSignal },
): Promise<void> {
  const log = await openLogger(options.logTo, "warn");
  const data = options.data ?? userFolder();
  const { resources, report, close } = await openArena({ ...options, data }, false, log);
  const factory = new ServerFactory(pageExtras, report);
  await serveOnStdio(resources.lobby.access(STDIO_CALLER), factory, options.signal).finally(close);
}

// These load on first use, so that a command starts without the MCP SDK, hono or BullMQ.
import type { Tokens } from "@tiltyard/server";
import type * as Bridge from "./connecting/bridge.ts";
import type * as Client from "./connecting/play-agent.ts";
import type * as Worker from "./queue/worker.ts";
import type * as Serve from "./serving/serve.ts";
import type { startReplay, startWatch } from "./spectate/watch.ts";

/** Starts an arena on HTTP, and goes on with the matches that its folder has in play. */
export const serveArena: typeof Serve.serveArena = async (options) => {
  // Compiles each schema of the MCP SDK on first use, which pays off in a process that lasts.
  if (options.ownsProcess) await import("zod/compile");
  return (await import("./serving/serve.ts")).serveArena(options);
};

/** Serves one caller on stdio until it leaves. */
export const serveStdioArena: typeof Serve.serveStdioArena = async (options) =>
  (await import("./serving/serve.ts")).serveStdioArena(options);

/** Joins a client on stdio to an arena on HTTP, until the client leaves. */
export const bridgeStdio: typeof Bridge.bridgeStdio = async (options) =>
  (await import("./connecting/bridge.ts")).bridgeStdio(options);

/** Plays one match on an arena. Gives the last sight, or null if no match is left to play. */
export const playAgent: typeof Client.playAgent = async (choose, options) =>
  (await import("./connecting/play-agent.ts")).playAgent(choose, options);

/** Serves a log or a run as a page, on this machine alone. */
export const serveReplay: typeof startReplay = async (source, viewing) =>
  (await import("./spectate/watch.ts")).startReplay(source, viewing);

/** Serves the page, on this machine alone, for matches that are about to be played. */
export const watchMatches: typeof startWatch = async (viewing) =>
  (await import("./spectate/watch.ts")).startWatch(viewing);

/** Plays the matches of a queue server's runs until `signal` fires. */
export const runWorker: typeof Worker.runWorker = async (options) =>
  (await import("./queue/worker.ts")).runWorker(options);

/** The tokens of a data folder. */
export async function openTokens(folder: string): Promise<Tokens> {
  return new (await import("@tiltyard/server")).Tokens(folder);
}

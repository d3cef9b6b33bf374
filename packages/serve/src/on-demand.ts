// Loaded on first use, so that a command starts without the MCP SDK or hono.
import type * as Serve from "./arena/serve.ts";
import type * as Env from "./env/env.ts";
import type * as EnvServer from "./env/server.ts";
import type { startReplay, startWatch } from "./page/watch.ts";

/** Starts an arena on HTTP, and resumes the matches that its folder has in play. */
export const serveArena: typeof Serve.serveArena = async (options) => {
  // Compiles each schema of the MCP SDK on first use, which pays off in a process that lasts.
  if (options.ownsProcess) await import("zod/compile");
  return (await import("./arena/serve.ts")).serveArena(options);
};

/** Serves one caller on stdio until it leaves. */
export const serveStdioArena: typeof Serve.serveStdioArena = async (options) =>
  (await import("./arena/serve.ts")).serveStdioArena(options);

/** Serves a log or a run as a page, on this machine alone. */
export const serveReplay: typeof startReplay = async (source, viewing) =>
  (await import("./page/watch.ts")).startReplay(source, viewing);

/** Serves the page, on this machine alone, for matches that are about to be played. */
export const watchMatches: typeof startWatch = async (viewing) =>
  (await import("./page/watch.ts")).startWatch(viewing);

/** A game as a training environment, with reset and step. */
export const createEnv: typeof Env.createEnv = async (options) =>
  (await import("./env/env.ts")).createEnv(options);

/** Serves an environment over OpenEnv's protocol. */
export const serveEnv: typeof EnvServer.serveEnv = async (options) =>
  (await import("./env/server.ts")).serveEnv(options);

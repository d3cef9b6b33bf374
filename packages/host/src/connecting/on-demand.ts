// Loaded on first use, so that a command starts without the MCP SDK.
import type * as Bridge from "./bridge.ts";
import type * as Client from "./play-agent.ts";

/** Joins a client on stdio to an arena on HTTP, until the client leaves. */
export const bridgeStdio: typeof Bridge.bridgeStdio = async (options) =>
  (await import("./bridge.ts")).bridgeStdio(options);

/** Plays one match on an arena. Gives the last observation, or null if no match is left to play. */
export const playAgent: typeof Client.playAgent = async (choose, options) =>
  (await import("./play-agent.ts")).playAgent(choose, options);

// Loaded on first use, so that a command starts without the MCP SDK.
import type { Tokens } from "@tiltyard/mcp";

/** The tokens of a data folder. */
export async function openTokens(folder: string): Promise<Tokens> {
  return new (await import("@tiltyard/mcp")).Tokens(folder);
}

import { setImmediate } from "node:timers/promises";
import { connectClient, SeatClient } from "@tiltyard/agents";
import { seatAccess } from "@tiltyard/arena";
import type { Assignment } from "./driver.ts";

let lastSeated: Promise<void> = Promise.resolve();

/**
 * Seats connect one in each turn of the event loop. Matches that started together would otherwise
 * stay in step, and at every move each would wait for the work of all the others.
 */
function stagger(): Promise<void> {
  lastSeated = lastSeated.then(() => setImmediate());
  return lastSeated;
}

/** Runs `play` with an MCP client that reaches this one seat. */
export async function withSeatClient(
  { match, seat, signal }: Assignment,
  format: "text" | "json",
  play: (client: SeatClient) => Promise<unknown>,
): Promise<void> {
  // Loaded here, so that a command that seats nobody starts without the MCP SDK.
  const { serveInMemory } = await import("@tiltyard/mcp");
  await stagger();
  // Inside one process the older protocol version does the same with less: no probe, and no envelope on each call.
  const client = await connectClient(serveInMemory(seatAccess(match, seat)), "legacy");
  try {
    await play(new SeatClient(client, format, signal));
  } finally {
    await client.close();
  }
}

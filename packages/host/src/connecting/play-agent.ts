import { connectClient, type Observation, playSeat, SeatClient } from "@tiltyard/agents";
import { NONE_LEFT } from "@tiltyard/arena";
import { InputError } from "@tiltyard/engine";
import type { AgentFunction } from "../specs/given-agent.ts";
import { checkedChooser } from "./checked-chooser.ts";
import { DEFAULT_PORT } from "./default-port.ts";
import { arenaUrl, httpTransport } from "./transport.ts";

const LOCAL_ARENA = `http://127.0.0.1:${DEFAULT_PORT}/mcp`;

export interface AgentOptions {
  /** By default, TILTYARD_URL, or else the usual address of `tiltyard serve`. */
  url?: string;
  /** By default, TILTYARD_TOKEN. */
  token?: string;
  /** By default, TILTYARD_GAME. */
  game?: string;
  /** Leave it out for the next scheduled match, or for another outside agent. */
  opponent?: string;
  seed?: string;
  signal?: AbortSignal;
}

/** Plays one match on an arena. Gives the last observation, or null if no match is left to play. */
export async function playAgent(
  choose: AgentFunction,
  options: AgentOptions = {},
): Promise<Observation | null> {
  const { TILTYARD_URL, TILTYARD_TOKEN, TILTYARD_GAME } = process.env;
  const { url = TILTYARD_URL, token = TILTYARD_TOKEN, game = TILTYARD_GAME } = options;
  if (!game) throw new InputError("Give the game, or set TILTYARD_GAME.");
  const transport = httpTransport(arenaUrl(url || LOCAL_ARENA), token);
  const client = await connectClient(transport).catch((error) => {
    // The SDK reports a wrong token or address as a failure to agree on the protocol's version.
    throw error.cause instanceof Error ? error.cause : error;
  });
  try {
    const seat = new SeatClient(client, "json", options.signal);
    const joined = await seat.join({ game, opponent: options.opponent, seed: options.seed });
    const first = await seat.nextTurn(joined);
    // Asked once the match has started, since its options decide the rules.
    const rules = await seat.rules(first.game);
    const ask = checkedChooser((observation, refusal) =>
      choose({ ...observation, rules }, refusal),
    );
    return await playSeat(seat, ask, first);
  } catch (error) {
    if (error instanceof Error && error.message.startsWith(NONE_LEFT)) return null;
    throw error;
  } finally {
    await client.close();
  }
}

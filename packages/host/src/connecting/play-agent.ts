import {
  type Chooser,
  connectClient,
  type Observation,
  playSeat,
  SeatClient,
} from "@tiltyard/agents";
import { NONE_LEFT } from "@tiltyard/arena";
import { InputError } from "@tiltyard/engine";
import { arenaUrl, httpTransport } from "./transport.ts";

export interface AgentOptions {
  /** By default, TILTYARD_URL. */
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
  choose: Chooser,
  options: AgentOptions = {},
): Promise<Observation | null> {
  const { TILTYARD_URL, TILTYARD_TOKEN, TILTYARD_GAME } = process.env;
  const { url = TILTYARD_URL, token = TILTYARD_TOKEN, game = TILTYARD_GAME } = options;
  if (!url) throw new InputError("Give the arena's url, or set TILTYARD_URL.");
  if (!game) throw new InputError("Give the game, or set TILTYARD_GAME.");
  const client = await connectClient(httpTransport(arenaUrl(url), token));
  try {
    const seat = new SeatClient(client, "json", options.signal);
    const joined = await seat.join({ game, opponent: options.opponent, seed: options.seed });
    return await playSeat(seat, choose, joined);
  } catch (error) {
    if (error instanceof Error && error.message.startsWith(NONE_LEFT)) return null;
    throw error;
  } finally {
    await client.close();
  }
}

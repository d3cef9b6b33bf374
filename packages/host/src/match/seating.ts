import { setMaxListeners } from "node:events";
import type { LiveMatch } from "@tiltyard/arena";
import type { AnyGame } from "@tiltyard/engine";
import { messageOf } from "@tiltyard/engine";
import { type Driver, Stop } from "../seats/driver.ts";
import type { Resources } from "../seats/resources.ts";
import { type Agent, type AgentKind, splitSpec } from "../specs/agent.ts";

const model = () => import("../seats/model.ts");

// Loaded on first use, so that a match of bots starts without a provider's SDK or an HTTP server.
const DRIVERS: Record<AgentKind, () => Promise<{ driver: Driver }>> = {
  bot: () => import("../seats/bot.ts"),
  human: () => import("../seats/human.ts"),
  remote: () => import("../seats/remote.ts"),
  function: () => import("../seats/function.ts"),
  exec: () => import("../seats/exec/exec.ts"),
  uci: () => import("../seats/uci.ts"),
  anthropic: model,
  openai: model,
  gemini: model,
  openrouter: model,
  ollama: model,
  compatible: model,
};

async function driverOf(agent: Agent): Promise<Driver> {
  return (await DRIVERS[splitSpec(agent.spec).kind]()).driver;
}

/** Throws an InputError for the first agent that could play the game on no machine. */
export async function checkSupported(game: AnyGame, agents: readonly Agent[]): Promise<void> {
  for (const agent of agents) (await driverOf(agent)).supports?.(agent, game);
}

/** Throws an InputError for the first agent that cannot play the game here. */
export async function checkAgents(
  game: AnyGame,
  agents: readonly Agent[],
  resources: Resources,
): Promise<void> {
  await checkSupported(game, agents);
  for (const agent of agents) await (await driverOf(agent)).check?.(agent, resources);
}

/** Asks each agent's provider whether it is ready, so that none is paid while another is down. */
export async function probeAgents(agents: readonly Agent[], resources: Resources): Promise<void> {
  await Promise.all(agents.map(async (agent) => (await driverOf(agent)).probe?.(agent, resources)));
}

/**
 * Plays a live match to its end, or until it is stopped, and closes its log. A null agent is a seat
 * that its caller plays through the lobby.
 */
export async function playLive(
  match: LiveMatch,
  agents: readonly (Agent | null)[],
  resources: Resources,
): Promise<void> {
  resources.lobby.matches.add(match);
  const { signal } = resources;
  const interrupt = () => match.stop("interrupted", "Interrupted.");
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", interrupt);
  if (signal?.aborted) interrupt();

  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const seated = agents.map(async (agent, seat) => {
    if (!agent || match.over) return;
    try {
      await (await driverOf(agent)).play({ agent, match, seat, signal: over.signal }, resources);
    } catch (error) {
      match.stop(error instanceof Stop ? error.kind : "host", `${agent.name}: ${messageOf(error)}`);
    }
  });
  await match.ended;
  signal?.removeEventListener("abort", interrupt);
  // After an ordinary end, the seats that were waiting finish first and need no abort.
  const abort = setImmediate(() => over.abort());
  await Promise.all(seated);
  clearImmediate(abort);
  await match.sink.stored();
  match.sink.close();
}

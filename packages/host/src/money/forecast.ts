import type { Pricing } from "@tiltyard/agents";
import { cached, playOnSeed } from "@tiltyard/engine";
import type { Agent } from "../specs/agent.ts";
import type { GameEntry } from "../specs/game-entry.ts";
import { estimateCall } from "./model-cost.ts";

const PLAYOUTS = 20;

/** What one agent is expected to use in one match. Amounts are in dollars. */
interface Forecast {
  calls: number;
  low: number;
  typical: number;
  high: number;
  /** What must be free for one more call to be made. */
  reservation: number;
}

/** A seat's turns in a match: the mean of a few matches, half of them well played and half badly. */
function turnsOf({ game, options, seats }: GameEntry): number {
  let turns = 0;
  for (let playout = 0; playout < PLAYOUTS; playout++) {
    const bots = Array.from({ length: seats }, () => (playout % 2 === 0 ? "greedy" : "random"));
    const { steps, header } = playOnSeed(game, options, `forecast ${playout}`, bots);
    turns += steps.flatMap(({ moves }) => moves).length - (header.opening?.length ?? 0);
  }
  return turns / PLAYOUTS / seats;
}

const measured = new WeakMap<GameEntry, number>();

/** An agent with no pricing is not a model, and makes no calls. */
export function forecast(agent: Agent, entry: GameEntry, pricing?: Pricing): Forecast {
  if (!pricing) return { calls: 0, low: 0, typical: 0, high: 0, reservation: 0 };
  const call = estimateCall(agent, entry, pricing);
  const calls = cached(measured, entry, () => turnsOf(entry));
  // Models play shorter and longer matches than bots do.
  const [low, typical, high] = [
    call.low * calls * 0.25,
    call.typical * calls,
    call.high * calls * 1.5,
  ];
  return { calls, low, typical, high, reservation: call.worst };
}

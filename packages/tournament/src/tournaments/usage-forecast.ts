import { cached } from "@tiltyard/engine";
import { forecast, pricingByAgent } from "@tiltyard/host";
import { type MatchSummary, playCost } from "@tiltyard/store";
import type { Lineup } from "../executors/lineup.ts";

/** What one agent should use in one match. Amounts are in dollars. */
export interface UsageForecast {
  calls: number;
  low: number;
  typical: number;
  high: number;
  /** Whose measured tokens it rests on, if anyone's. */
  measured?: "own" | "others";
}

/** A model that has not played is taken to use within this factor of what the others did. */
const MODEL_SPREAD = 2;

/** Matches grow longer or shorter with the opponent, however many were measured. */
const DRIFT = 0.1;

const noUsage = () => ({ seats: 0, calls: 0, input: 0, output: 0, usd: 0 });

/** Forecasts from what `matches` measured, and from assumed lengths only where they measured nothing. */
export async function usageForecaster(
  lineup: Lineup,
  matches: readonly MatchSummary[] = [],
): Promise<(game: string, agent: string) => UsageForecast> {
  const pricings = await pricingByAgent(lineup.agents);
  const byGame = new Map<string, Map<string, ReturnType<typeof noUsage>>>();
  for (const { game, seats } of matches) {
    for (const seat of seats.filter(({ calls }) => calls)) {
      const byAgent = cached(byGame, game, () => new Map());
      const sums = cached(byAgent, seat.agent, noUsage);
      sums.seats++;
      sums.usd += playCost(seat);
      for (const field of ["calls", "input", "output"] as const) {
        sums[field] += seat[field] ?? 0;
      }
    }
  }

  function forecastOf(game: string, name: string): UsageForecast {
    const own = byGame.get(game)?.get(name);
    if (own) {
      const [calls, typical] = [own.calls / own.seats, own.usd / own.seats];
      const margin = 1 + DRIFT + 1 / Math.sqrt(own.seats);
      return { calls, low: typical / margin, typical, high: typical * margin, measured: "own" };
    }
    const [agent, pricing] = [lineup.agent(name), pricings.get(name)];
    const others = [...(byGame.get(game)?.values() ?? [])];
    if (!pricing || others.length === 0) return forecast(agent, lineup.entry(game), pricing);
    const costs = others.map(({ seats, calls, input, output }) => {
      const call = pricing({ input: input / calls, output: output / calls }, agent.hosting?.tier);
      return (call * calls) / seats;
    });
    return {
      calls: others.reduce((sum, { calls, seats }) => sum + calls / seats, 0) / others.length,
      low: Math.min(...costs) / MODEL_SPREAD,
      typical: costs.reduce((sum, cost) => sum + cost) / costs.length,
      high: Math.max(...costs) * MODEL_SPREAD,
      measured: "others",
    };
  }
  const made = new Map<string, UsageForecast>();
  return (game, name) => cached(made, `${game} ${name}`, () => forecastOf(game, name));
}

/** The most that one call of a lineup reserves. A run stops while that much is still unspent. */
export async function largestReservation({ agents, games }: Lineup): Promise<number> {
  const pricings = await pricingByAgent(agents);
  const models = agents.filter(({ name }) => pricings.has(name));
  const reservations = games.flatMap((entry) =>
    models.map((agent) => forecast(agent, entry, pricings.get(agent.name)).reservation),
  );
  return Math.max(0, ...reservations);
}

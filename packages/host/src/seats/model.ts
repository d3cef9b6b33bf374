import {
  type Adapter,
  explain,
  loadAdapter,
  ModelClient,
  OutOfTime,
  ProviderFault,
  playModel,
  probe,
} from "@tiltyard/agents";
import { named, nearest, oneLine } from "@tiltyard/engine";
import { endpointOf, modelSettings } from "../specs/model-agent.ts";
import { agentPricing } from "../specs/model-price.ts";
import { withSeatClient } from "./client.ts";
import { clockOf } from "./clock.ts";
import { type Assignment, type Driver, Stop } from "./driver.ts";
import { loggedCalls, reserveCall } from "./model-ledger.ts";
import type { Resources } from "./resources.ts";

/**
 * Fires when a reply that is on its way is no longer wanted. If another seat's provider or the
 * budget stopped the match, it still is: it has been paid for, and the resumed match will use it.
 */
function cancellation(
  { match, signal }: Assignment,
  interrupt?: AbortSignal,
): { cancel: AbortSignal; close(): void } {
  const controller = new AbortController();
  const abort = () => controller.abort();
  signal.addEventListener("abort", () => {
    const cause = match.stopped?.cause;
    if (cause !== "budget" && cause !== "provider") abort();
  });
  interrupt?.addEventListener("abort", abort);
  return { cancel: controller.signal, close: () => interrupt?.removeEventListener("abort", abort) };
}

/** Plays a seat with the model behind an adapter. */
export async function playAdapter(
  assignment: Assignment,
  resources: Resources,
  adapter: Adapter,
): Promise<void> {
  const { agent, match, seat, signal } = assignment;
  const endpoint = endpointOf(agent);
  const settings = modelSettings(agent);
  const pricing = await agentPricing(agent);
  const costs = resources.callCosts.of(agent);
  // A resumed match already shows what its calls can cost.
  for (const line of match.lines) if (line.type === "call" && line.seat === seat) costs.learn(line);
  const { cancel, close } = cancellation(assignment, resources.signal);
  const modelClient = new ModelClient({
    adapter,
    endpoint,
    pricing,
    maxTokens: settings.max_tokens,
    limit: resources.providerLimits.of(agent),
    clock: clockOf(match),
    signal,
    cancel,
    reserve: (question, expected) =>
      costs.reserve(expected, signal, (usd) =>
        reserveCall(assignment, resources.budget, question, usd),
      ),
    notify: (message) => resources.notify?.(`${agent.name}: ${message}`, "warn"),
  });
  try {
    await withSeatClient(assignment, "text", (client) =>
      playModel(
        client,
        settings,
        (question) => modelClient.ask(question),
        loggedCalls(match, seat),
      ),
    );
  } catch (error) {
    if (error instanceof ProviderFault) throw new Stop("provider", explain(error, endpoint));
    if (!(error instanceof OutOfTime)) throw error;
    match.forfeit([seat], "timeout", error.message);
  } finally {
    close();
  }
}

/** A model is not on the arena's clock: its ModelClient keeps one that waiting does not run down. */
export const driver: Driver = {
  supports(agent, game) {
    const { strategy, strategy_text } = modelSettings(agent);
    if (strategy && !strategy_text) named(`${game.name} strategy`, strategy, game.strategies);
  },
  async check(agent) {
    endpointOf(agent);
    await agentPricing(agent);
  },
  async probe(agent, { signal }) {
    const endpoint = endpointOf(agent);
    const adapter = await loadAdapter(endpoint, modelSettings(agent));
    const found = await probe(adapter, endpoint.model, signal);
    if (!found) return;
    const guess = nearest(endpoint.model, found.known);
    const hint = guess ? ` Did you mean "${oneLine(guess, 100)}"?` : "";
    throw new Stop("provider", `${agent.name}: ${explain(found.fault, endpoint)}${hint}`);
  },
  async play(assignment, resources) {
    const { agent } = assignment;
    await playAdapter(
      assignment,
      resources,
      await loadAdapter(endpointOf(agent), modelSettings(agent)),
    );
  },
};

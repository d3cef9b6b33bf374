import { CallLimit } from "@tiltyard/agents";
import { cached } from "@tiltyard/engine";
import type { Agent } from "../specs/agent.ts";
import { providerLimit } from "../specs/model-agent.ts";

/** One limit for each provider, shared by every match and agent that calls it. */
export class ProviderLimits {
  private readonly providers = new Map<string, { limit: CallLimit; asked: number }>();

  /** Where agents of one provider ask for different limits, the lowest holds. */
  of(agent: Agent): CallLimit {
    const { provider, concurrency } = providerLimit(agent);
    const shared = cached(this.providers, provider, () => ({
      limit: new CallLimit(concurrency),
      asked: Infinity,
    }));
    shared.asked = Math.min(shared.asked, agent.hosting?.concurrency ?? Infinity);
    if (shared.asked < Infinity) shared.limit.ceiling = shared.asked;
    return shared.limit;
  }
}

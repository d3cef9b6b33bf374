// Some servers do not hold thinking to max_tokens, so only their replies show what a call can cost.
import { CallLimit, type Reservation } from "@tiltyard/agents";
import { type CallLine, cached } from "@tiltyard/engine";
import type { Agent } from "../specs/agent.ts";
import { enforcesMaxTokens, modelSettings, providerLimit } from "../specs/model-agent.ts";

/** Replies with a count of tokens that an agent gives before two of its calls may overlap. */
const FIRST_REPLIES = 3;

/** After a call cost more than it should, this many times the most expensive call is reserved. */
export const OVERRUN_MARGIN = 2;

type Charge = Pick<CallLine, "cost_usd"> & { tokens: { output: number } };

/** What one agent's calls have cost, and so how many may be in flight and what each reserves. */
class AgentCosts {
  private replies = 0;
  private highest = 0;
  private overran = false;
  private readonly limit: CallLimit;
  private readonly maxTokens: number;

  constructor(
    agent: Agent,
    /** Admits one call at a time, of all the agents that have yet to show their cost on a server. */
    private readonly server: CallLimit,
  ) {
    const { max_tokens, body } = modelSettings(agent);
    this.maxTokens = max_tokens;
    // A field in `body` may add to the price on any server.
    const bounded = enforcesMaxTokens(agent) && !body;
    if (bounded) this.replies = Infinity;
    this.limit = new CallLimit(bounded ? Infinity : 1);
  }

  /** `expected` is the most that the call should have cost. */
  learn({ cost_usd, tokens }: Charge, expected = Infinity): void {
    if (cost_usd === null) return;
    this.highest = Math.max(this.highest, cost_usd);
    this.overran ||= cost_usd > expected || tokens.output > this.maxTokens;
    this.limit.ceiling = Math.max(1, ++this.replies - FIRST_REPLIES + 2);
  }

  /** Waits until the call may start, then reserves for it through `reserve`. */
  async reserve(
    expected: number,
    signal: AbortSignal,
    reserve: (usd: number) => Promise<Reservation>,
  ): Promise<Reservation> {
    if (expected === 0) return reserve(0);
    const slots = [await this.limit.take(signal)];
    const free = () => {
      for (const release of slots.splice(0)) release("answered");
    };
    try {
      if (this.replies < FIRST_REPLIES) slots.push(await this.server.take(signal));
      const needed = () => Math.max(expected, this.overran ? OVERRUN_MARGIN * this.highest : 0);
      let usd = needed();
      let entry = await reserve(usd);
      // While this call waited for the budget, another may have shown that it needs more.
      while (needed() > usd) {
        await entry.release("A larger reservation is needed.");
        usd = needed();
        entry = await reserve(usd);
      }
      return {
        record: (call) => {
          this.learn(call, expected);
          const counted = call.cost_usd === null ? { ...call, counted_usd: usd } : call;
          return entry.record(counted).finally(free);
        },
        release: (reason) => entry.release(reason).finally(free),
        abandon() {
          entry.abandon();
          free();
        },
      };
    } catch (error) {
      free();
      throw error;
    }
  }
}

/** Shared by every match of a command. */
export class CallCosts {
  private readonly servers = new Map<string, CallLimit>();
  private readonly agents = new Map<string, AgentCosts>();

  of(agent: Agent): AgentCosts {
    const { provider } = providerLimit(agent);
    const server = cached(this.servers, provider, () => new CallLimit(1));
    const key = JSON.stringify([agent.spec, agent.settings, agent.hosting?.price]);
    return cached(this.agents, key, () => new AgentCosts(agent, server));
  }
}

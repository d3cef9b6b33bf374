import type { Endpoint, Pricing } from "@tiltyard/agents";
import {
  choicesOf,
  outputLimit,
  type ProgramRequest,
  type Relayed,
  type ReplySink,
  relayCall,
  requestDigest,
  type StoredContext,
  type WireFormat,
  withOutputLimit,
  worstCostOf,
} from "@tiltyard/agents/relay";
import { type Agent, DEFAULT_SETTINGS } from "../../specs/agent.ts";
import { clockOf } from "../clock.ts";
import { type Assignment, Stop } from "../driver.ts";
import { reserveCall } from "../model-ledger.ts";
import type { Resources } from "../resources.ts";

/** The longest reply of the vendors' current models. */
const LONGEST_REPLY = 128_000;

/** For a request with no limit of its own, when the budget cannot cover the longest reply. */
const ADDED_LIMITS = [DEFAULT_SETTINGS.max_tokens, 2000];

interface PaidCall {
  /** The built-in agent whose limits the call shares. */
  model: Agent;
  endpoint: Endpoint;
  pricing: Pricing;
  format: WireFormat;
  request: Required<ProgramRequest>;
  stored: StoredContext;
  sink: ReplySink;
  /** Aborts the call when it is in flight. The assignment's signal only ends its waits. */
  cancel: AbortSignal;
}

function relay(
  assignment: Assignment,
  resources: Resources,
  { model, request, stored, ...call }: PaidCall,
  digest: string,
): Promise<Relayed> {
  const { agent, match, signal } = assignment;
  const max_tokens = (outputLimit(request.body) ?? LONGEST_REPLY) * choicesOf(request.body);
  const worst = worstCostOf(request.body, call.pricing, max_tokens, stored);
  const costs = resources.callCosts.of({ ...model, settings: { max_tokens } });
  return relayCall(request, {
    ...call,
    digest,
    worst,
    signal,
    clock: clockOf(match),
    limit: resources.providerLimits.of(model),
    reserve: (system) =>
      costs.reserve(worst, signal, (usd) =>
        reserveCall(assignment, resources.budget, { conversation: { system } }, usd),
      ),
    notify: (message) => resources.notify?.(`${agent.name}: ${message}`, "warn"),
  });
}

/** Makes a call within the budget, or throws a Stop. A limit that it adds never changes a result. */
export async function makePaidCall(
  assignment: Assignment,
  resources: Resources,
  call: PaidCall,
): Promise<Relayed> {
  const { format, request } = call;
  const limits = outputLimit(request.body) === undefined ? [...ADDED_LIMITS] : [];
  const digest = requestDigest(request);
  let added: number | undefined;
  for (;;) {
    const body = added ? withOutputLimit(format, request.body, added) : request.body;
    let relayed: Relayed;
    try {
      relayed = await relay(
        assignment,
        resources,
        { ...call, request: { ...request, body } },
        digest,
      );
    } catch (error) {
      added = limits.shift();
      if (added && error instanceof Stop && error.kind === "budget") continue;
      throw error;
    }
    const cut =
      "fault" in relayed
        ? relayed.fault.kind === "max_tokens"
        : relayed.completion.reply.stop === "truncated";
    if (!added || !cut) return relayed;
    throw new Stop(
      "budget",
      `the budget allowed a call only with a limit of ${added} tokens, which did not suit its model. Raise --budget.`,
    );
  }
}

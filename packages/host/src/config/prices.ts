// Gives agents the prices that a config lists under `prices:`.
import { InputError, nearest, oneLine } from "@tiltyard/engine";
import { type Agent, isModel } from "../specs/agent.ts";
import { isMetered } from "../specs/metered.ts";
import { modelOf } from "../specs/model-agent.ts";
import { type Price, readPrice } from "../specs/settings.ts";

export type Prices = Record<string, Price | string>;

/** The keys that name an agent, the most exact first. */
function keysFor(agent: Agent): string[] {
  if (!isModel(agent)) return [];
  const { kind, model } = modelOf(agent);
  return [agent.spec, agent.name, `${kind}:${model}`, model];
}

function plain(key: string): string {
  return key.trim().toLowerCase().replace(/\/+$/, "");
}

/** An agent's own `price` wins. */
export function withPrice(agent: Agent, prices: Prices = {}): Agent {
  const entries = Object.entries(prices).map(([key, price]) => [key, readPrice(price)] as const);
  if (entries.length === 0) return agent;
  if (isMetered(agent)) {
    // Which models a program calls is known only as it plays.
    const byModel = Object.fromEntries(entries.filter(([key]) => !key.includes("://")));
    return {
      ...agent,
      hosting: { ...agent.hosting, prices: { ...byModel, ...agent.hosting?.prices } },
    };
  }
  const [price] = keysFor(agent).flatMap((wanted) =>
    entries.filter(([key]) => plain(key) === plain(wanted)).map(([, price]) => price),
  );
  return price ? { ...agent, hosting: { price, ...agent.hosting } } : agent;
}

/** A key for a vendor's other model is plainly not meant for this agent. */
function mayBeMeantFor(key: string, agent: Agent): boolean {
  const { kind, model } = modelOf(agent);
  const [, vendor, name] = /^(anthropic|openai|gemini|openrouter):(.*)/.exec(plain(key)) ?? [];
  return vendor === undefined || vendor === kind || name === plain(model);
}

/**
 * Refuses a key that matches no agent while a model that it may be meant for has no price from the
 * user. That model would otherwise play at the wrong price, or outside the cap.
 */
export function checkPriceKey(
  key: string,
  agents: readonly Agent[],
  others: readonly Agent[] = [],
): void {
  if ([...agents, ...others].flatMap(keysFor).some((known) => plain(known) === plain(key))) return;
  // A metered program may call any model.
  if (agents.some(isMetered)) return;
  const specs = agents
    .filter((agent) => isModel(agent) && !agent.hosting?.price && mayBeMeantFor(key, agent))
    .map((agent) => `${modelOf(agent).kind}:${modelOf(agent).model}`);
  const meant = nearest(key, specs) ?? specs[0];
  if (meant === undefined) return;
  throw new InputError(
    `The key "${oneLine(key, 200)}" under prices matches no agent. Did you mean "${oneLine(meant, 200)}"? If not, remove the key, or give that model a price too (0/0 if it is free).`,
  );
}

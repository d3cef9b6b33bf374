import { listedPricing, type Pricing, pricingAt } from "@tiltyard/agents";
import { InputError, oneLine } from "@tiltyard/engine";
import { type Agent, isModel } from "./agent.ts";
import { modelOf } from "./model-agent.ts";

/** No Claude model charges more of its input price for a cache read. */
const CLAUDE_CACHE_READ = 0.1;

/** Whether an agent's calls cost money. A server that is sent no key is taken to be free. */
export function isPaid(agent: Agent): boolean {
  if (!isModel(agent)) return false;
  const { price, key_env } = agent.hosting ?? {};
  if (price) return Object.values(price).some(Boolean);
  const { kind, model, vendor } = modelOf(agent);
  if (kind === "openrouter" && model.endsWith(":free")) return false;
  return vendor !== undefined || key_env !== undefined;
}

async function knownPricing(agent: Agent): Promise<Pricing | undefined> {
  if (!isPaid(agent)) return () => 0;
  const { kind, model, address, vendor } = modelOf(agent);
  const price = agent.hosting?.price;
  if (price) {
    const usual = kind === "anthropic" ? price.input * CLAUDE_CACHE_READ : undefined;
    return pricingAt({ ...price, cache_read: price.cache_read ?? usual });
  }
  const name = model.replace(/^models\//, "");
  if (vendor) return listedPricing({ providerId: vendor.priceList }, name);
  return address ? listedPricing({ providerApiUrl: address }, name) : undefined;
}

/** The user's price, else the listed one. A paid model with neither is refused. */
export async function agentPricing(agent: Agent): Promise<Pricing> {
  const pricing = await knownPricing(agent);
  if (pricing) return pricing;
  const { kind, model } = modelOf(agent);
  const key = JSON.stringify(`${kind}:${oneLine(model, 200)}`);
  throw new InputError(
    `${agent.name} has no known price, and needs a price for the spending cap to hold. Add price=INPUT/OUTPUT to its settings, in dollars for each million tokens (price=0/0 if it is free), or this line to tiltyard.yaml: prices: { ${key}: INPUT/OUTPUT }`,
  );
}

/** The pricing of each agent that is a model, by name. */
export async function pricingByAgent(agents: readonly Agent[]): Promise<Map<string, Pricing>> {
  const pricings = new Map<string, Pricing>();
  for (const agent of agents.filter(isModel)) pricings.set(agent.name, await agentPricing(agent));
  return pricings;
}

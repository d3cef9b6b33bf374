// Where a metered program's calls go. Each is treated as a call of a built-in agent with that model.
import { InputError } from "@tiltyard/engine";
import { withPrice } from "../../config/prices.ts";
import type { Agent } from "../../specs/agent.ts";
import { METERED_KEYS, type MeteredVendor, OTHER_MODEL_KEY } from "../../specs/metered.ts";
import { endpointOf } from "../../specs/model-agent.ts";

/** One of the agent's keys, which the host keeps. */
export interface Upstream {
  vendor: MeteredVendor;
  keyVariable: string;
}

/** The built-in agent that has the address, key, price and limits of one of the program's calls. */
export function modelAgent(
  { name, hosting }: Agent,
  { vendor, keyVariable }: Upstream,
  model: string,
): Agent {
  const own = { key_env: keyVariable, ...(hosting?.price && { price: hosting.price }) };
  return withPrice({ name, spec: `${vendor}:${model}`, hosting: own }, hosting?.prices);
}

/** The agent's keys that are set here. Throws an InputError if none is, or if one cannot be used. */
export function upstreamsOf(agent: Agent): Upstream[] {
  const other = agent.hosting?.env?.find((name) => OTHER_MODEL_KEY.test(name));
  if (other) {
    throw new InputError(
      `The calls that ${agent.name} makes with ${other} cannot be metered, so the budget would not cap them. To hand it the key all the same, set meter: false. If it uses OpenAI's or Anthropic's API format, give it OPENAI_API_KEY or ANTHROPIC_API_KEY instead, and set the matching _BASE_URL to the provider's address.`,
    );
  }
  const named = [...METERED_KEYS].filter(([name]) => agent.hosting?.env?.includes(name));
  const upstreams = named
    .filter(([name]) => process.env[name]?.trim())
    .map(([keyVariable, vendor]) => ({ vendor, keyVariable }));
  if (upstreams.length === 0) {
    throw new InputError(
      `${agent.name} needs an API key. Set ${named.map(([name]) => name).join(" or ")} in the environment or in a .env file, or remove it from the agent's env.`,
    );
  }
  for (const upstream of upstreams) endpointOf(modelAgent(agent, upstream, "any"));
  return upstreams;
}

// What a hosted model costs: from genai-prices, or from our own list if it is too new for that.
import { type Price, type Pricing, pricingAt, tierFactor } from "./prices.ts";

const long = { over: 272_000, input: 2, output: 1.5 };

/**
 * Models that genai-prices 0.1.13 lacks, as of January 2027. docs/budget.md repeats this table.
 * Where no price for a cache read was found, it is a tenth of input: the most that either vendor
 * charges for one on its current models, so that a bill is never understated.
 */
export const NEWER_MODELS: Record<string, Price> = {
  "anthropic/claude-fable-5-2": { input: 8, output: 40, cache_read: 0.8 },
  "anthropic/claude-opus-5-6": { input: 4, output: 20, cache_read: 0.4 },
  "anthropic/claude-sonnet-5-6": { input: 2, output: 10, cache_read: 0.2 },
  "openai/gpt-6.3-astra": { input: 8, output: 40, cache_read: 0.4, long },
  "openai/gpt-6.2-astra": { input: 8, output: 40, cache_read: 0.4, long },
  "openai/gpt-6.2-sol": { input: 2, output: 10, cache_read: 0.2, long },
  "openai/gpt-6.1-terra": { input: 1, output: 5, cache_read: 0.05, long },
};

/** Who sells a model: a provider's id in genai-prices, or the address of its API. */
export type Seller = { providerId: string } | { providerApiUrl: string };

function newerPrice(provider: string, model: string): Price | undefined {
  // OpenRouter names a model as this list does, but with a dot in Claude's version.
  const plain = (name: string) => name.replace(/-\d{4}-?\d\d-?\d\d$/, "").replaceAll(".", "-");
  const wanted = plain(provider === "openrouter" ? model : `${provider}/${model}`);
  return Object.entries(NEWER_MODELS).find(([name]) => plain(name) === wanted)?.[1];
}

/** Undefined if the model has no known price. The data loads on first use, and never from the net. */
export async function listedPricing(seller: Seller, model: string): Promise<Pricing | undefined> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const providerId = findProvider(seller)?.id;
  if (providerId === undefined) return;
  const listed = calcPrice({}, model, { providerId });
  // An entry with no price for tokens is a free trial or another kind of model.
  if (!listed?.model_price.input_mtok || !listed.model_price.output_mtok) {
    const price = newerPrice(providerId, model);
    return price && pricingAt(price);
  }
  const variants = listed.model.price_variants ?? [];
  return (tokens, tier = "default") => {
    const input_tokens = Math.ceil(tokens.input);
    const cache_read_tokens = Math.min(tokens.cache_read ?? 0, input_tokens);
    const cache_write_tokens = Math.min(tokens.cache_write ?? 0, input_tokens - cache_read_tokens);
    const output_tokens = Math.ceil(tokens.output);
    const usage = { input_tokens, cache_read_tokens, cache_write_tokens, output_tokens };
    const own = variants.some(({ when }) => when.service_tier === tier);
    const priceContext = own ? { service_tier: tier } : undefined;
    const cost = calcPrice(usage, model, { providerId, priceContext });
    if (!cost) throw new RangeError(`${model} is no longer in the price list`);
    return cost.total_price * (own ? 1 : tierFactor(tier));
  };
}

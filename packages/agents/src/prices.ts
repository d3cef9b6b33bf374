import type { Tokens } from "./model.ts";

/** Dollars for each million tokens. */
export interface Price {
  input: number;
  output: number;
  /** By default the price of input, which can only overstate. */
  cache_read?: number;
  /** By default a quarter more than input, as Anthropic and OpenAI charge. */
  cache_write?: number;
  /** Multiples of the prices, for a call whose prompt is over a number of tokens. */
  long?: { over: number; input: number; output: number };
}

/** The dollars that a call costs, given the service tier that answered it. */
export type Pricing = (tokens: Tokens, tier?: string) => number;

/** What a service tier multiplies the standard price by, where it has no price of its own. */
export function tierFactor(tier?: string): number {
  if (tier === "flex") return 0.5;
  return tier === "priority" || tier === "fast" ? 2 : 1;
}

export function pricingAt(price: Price): Pricing {
  return (tokens, tier) => {
    const { cache_read: read = 0, cache_write: written = 0 } = tokens;
    const input =
      Math.max(0, tokens.input - read - written) * price.input +
      read * (price.cache_read ?? price.input) +
      written * (price.cache_write ?? price.input * 1.25);
    const times = price.long && tokens.input > price.long.over ? price.long : undefined;
    const output = tokens.output * price.output;
    return ((input * (times?.input ?? 1) + output * (times?.output ?? 1)) / 1e6) * tierFactor(tier);
  };
}

/** What Anthropic adds for tokens that it caches for an hour: they cost twice as much as input. */
export function hourCacheSurcharge(pricing: Pricing, tokens: Tokens, cached = 0): number {
  if (cached === 0) return 0;
  const part = { ...tokens, cache_write: (tokens.cache_write ?? 0) - cached };
  const asInput = pricing({ input: tokens.input, output: 0 }) * (cached / tokens.input);
  return Math.max(0, pricing(part) + asInput - pricing(tokens));
}

/** Room for what a provider adds to a prompt: its template, and its own text about tools. */
const OVERHEAD_TOKENS = 1000;

/**
 * The most that a call can cost. No tokenizer makes more tokens than there are bytes. A call that
 * asks for the flex tier may be answered by the standard one, so it gets no discount here.
 */
export function worstCost(pricing: Pricing, promptBytes: number, maxTokens: number): number {
  const tokens = { input: promptBytes + OVERHEAD_TOKENS, output: maxTokens };
  return Math.max(pricing(tokens), pricing({ ...tokens, cache_write: tokens.input }));
}

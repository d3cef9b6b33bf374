import type { Completion, Tokens } from "./model.ts";
import { hourCacheSurcharge, type Pricing } from "./prices.ts";

/** Only for a provider that gives no count. */
const CHARACTERS_A_TOKEN = 3;

export type Bill = {
  tokens: Tokens & { estimated?: true };
  /** Null when it is unknown. `counted_usd` is then what the budget is charged. */
  cost_usd: number | null;
  counted_usd?: number;
  /** The service tier that answered, unless it is the standard one. */
  tier?: string;
};

/** A paid call with no count has an unknown cost, and is charged all that was reserved for it. */
export function billOf(
  promptCharacters: number,
  { reply, tokens, tier, usd, cachedForAnHour }: Completion,
  pricing: Pricing,
  worst: number,
): Bill {
  const written = [reply.text, reply.thinking, ...reply.calls.map((call) => call.arguments)].join(
    "",
  );
  if (tokens.input > 0 && (tokens.output > 0 || written === "")) {
    const { input, output, cache_read, cache_write, reasoning } = tokens;
    return {
      tokens: {
        input,
        output,
        ...(cache_read && { cache_read }),
        ...(cache_write && { cache_write }),
        ...(reasoning && { reasoning }),
      },
      // An agent that is said to be free reserves nothing, and so is charged nothing.
      cost_usd:
        worst === 0
          ? 0
          : (usd ?? pricing(tokens, tier) + hourCacheSurcharge(pricing, tokens, cachedForAnHour)),
      ...(tier && tier !== "default" && { tier: tier.slice(0, 40) }),
    };
  }
  const guess = (characters: number) => Math.ceil(characters / CHARACTERS_A_TOKEN);
  const input = tokens.input || guess(promptCharacters);
  return {
    tokens: { input, output: tokens.output || guess(written.length), estimated: true },
    ...(worst === 0 ? { cost_usd: 0 } : { cost_usd: null, counted_usd: worst }),
  };
}

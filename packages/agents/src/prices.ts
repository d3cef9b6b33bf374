import type { ProviderKind, Tokens } from "./model.ts";

/** Dollars for each million tokens. */
interface Price {
  input: number;
  output: number;
  /** By default the price of input, which can only overstate. */
  cache_read?: number;
  /** By default a quarter more than input, as both vendors charge. */
  cache_write?: number;
  /** Multiples of the prices, for a call whose prompt is over a number of tokens. */
  long?: { over: number; input: number; output: number };
}

/** A price, and whether it is the model's own or a ceiling that stands in for it. */
export interface Tariff {
  price: Price;
  known: boolean;
}

const long = { over: 272_000, input: 2, output: 1.5 };

/** As of January 2027. docs/models.md repeats this table. */
const PRICES: Partial<Record<ProviderKind, Record<string, Price>>> = {
  anthropic: {
    "claude-fable-5-2": { input: 8, output: 40 },
    "claude-opus-5-6": { input: 4, output: 20 },
    "claude-sonnet-5-6": { input: 2, output: 10 },
    "claude-haiku-5-5": {
      input: 0.1,
      output: 0.5,
      cache_read: 0.01,
      long: { over: 100_000, input: 5, output: 5 },
    },
  },
  openai: {
    "gpt-6.3-astra": { input: 8, output: 40, cache_read: 0.4, long },
    "gpt-6.2-astra": { input: 8, output: 40, cache_read: 0.4, long },
    "gpt-6.2-sol": { input: 2, output: 10, long },
    "gpt-6.1-terra": { input: 1, output: 5, cache_read: 0.05, long },
    "gpt-6-luna": { input: 0.1, output: 0.5, cache_read: 0.01, long },
  },
};

/** The user's price, else the table's, else the vendor's highest. Other servers are free. */
export function tariffOf(kind: ProviderKind, model: string, given?: Price): Tariff {
  const table = PRICES[kind];
  if (given || !table) return { price: given ?? { input: 0, output: 0 }, known: true };
  const family = model.replace(/-\d{4}-?\d\d-?\d\d$/, "");
  const listed = Object.entries(table).find(([name]) => name === family)?.[1];
  if (listed) return { price: listed, known: true };
  const highest = Object.values(table).reduce((one, other) =>
    other.output > one.output ? other : one,
  );
  return { price: { ...highest, cache_read: undefined }, known: false };
}

export function costOf(price: Price, tokens: Tokens): number {
  const { cache_read: read = 0, cache_write: written = 0 } = tokens;
  const input =
    Math.max(0, tokens.input - read - written) * price.input +
    read * (price.cache_read ?? price.input) +
    written * (price.cache_write ?? price.input * 1.25);
  const times = price.long && tokens.input > price.long.over ? price.long : undefined;
  return (input * (times?.input ?? 1) + tokens.output * price.output * (times?.output ?? 1)) / 1e6;
}

/** Room for what a provider adds to a prompt: its template, and its own words about tools. */
const WRAPPING_TOKENS = 1000;

/** The most that a call can cost. No tokenizer makes more tokens than there are bytes. */
export function worstCost(price: Price, promptBytes: number, maxTokens: number): number {
  const tokens = { input: promptBytes + WRAPPING_TOKENS, output: maxTokens };
  return Math.max(costOf(price, tokens), costOf(price, { ...tokens, cache_write: tokens.input }));
}

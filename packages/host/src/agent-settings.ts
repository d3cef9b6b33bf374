import { InputError, named } from "@tiltyard/engine";
import { z } from "zod";

const dollars = z.number().min(0);

/** Never echoes its input, which may be a key that was pasted by mistake. */
const variable = z
  .string()
  .regex(
    /^[A-Za-z_][A-Za-z0-9_]{0,63}$/,
    "must be the name of an environment variable, not its value",
  );

export const priceSchema = z
  .strictObject({
    input: dollars,
    output: dollars,
    cache_read: dollars.optional(),
    cache_write: dollars.optional(),
  })
  .describe("Dollars for each million tokens");

/** The settings that affect play. With the spec, they are an agent's identity. */
const playSettings = z
  .strictObject({
    strategy: z.string().describe("One of the game's strategies, or the path of a text file"),
    system: z.string().describe("Text to add to the system prompt, or the path of a text file"),
    effort: z
      .string()
      .toLowerCase()
      .regex(/^[a-z]+$/, "must be one word")
      .describe("The provider's reasoning effort, such as low or high"),
    memory: z
      .enum(["turn", "match"])
      .describe("A fresh conversation each turn, or one for the match"),
    reply: z
      .enum(["tool", "text"])
      .describe('Ask for a move as a tool call, or as a closing line "Move: MOVE"'),
    constrain: z.boolean().describe("Put the legal moves into the schema of the tool or reply"),
    max_tokens: z
      .int()
      .min(16)
      .max(1_000_000)
      .describe("The most output, thinking included, in one call"),
    temperature: z
      .number()
      .min(0)
      .max(2)
      .describe("Sent only if set. Current hosted models refuse it"),
    files: z.array(z.string()).describe("The files whose contents make an exec: agent what it is"),
    stateless: z.boolean().describe("False if an exec: agent remembers earlier matches"),
    nodes: z.int().min(1).describe("How many positions a uci: engine searches for each move"),
    weaken: z
      .int()
      .min(0)
      .describe("Centipawns: a uci: engine picks, by the seed, among moves this close to its best"),
  })
  .partial();

/** What a host needs to seat an agent. Changing these does not make it another agent. */
export const hostingSettings = z
  .strictObject({
    key_env: variable.describe("The environment variable that holds the API key"),
    price: priceSchema,
    concurrency: z
      .int()
      .min(1)
      .max(10_000)
      .describe("The most calls in flight to this agent's provider"),
    env: z.array(variable).describe("Environment variables to pass to an exec: or uci: program"),
  })
  .partial();

export const agentSettings = playSettings.extend(hostingSettings.shape);

export type AgentSettings = z.infer<typeof agentSettings>;

/** Settings as a log holds them: each file that they name is replaced by its contents or hash. */
export const loggedSettings = playSettings.extend({
  strategy_text: z.string().optional(),
  files: z.record(z.string(), z.string()).optional(),
});

export type LoggedSettings = z.infer<typeof loggedSettings>;

export const loggedHosting = hostingSettings.extend({
  /** Where a program is started. */
  folder: z.string().optional(),
});

/** Reads a value typed on a command line: a number, true or false, or else text. */
export function typedValue(text: string): string | number | boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** Reads settings that are written as `key=value&key=value`. They are not yet checked. */
export function readQuery(query: string): Record<string, unknown> {
  const entries = [...new URLSearchParams(query)].map(([typed, text]) => {
    const [key, schema] = named("setting", typed, agentSettings.shape);
    if (key !== "price") return [key, schema.safeParse(text).success ? text : typedValue(text)];
    const prices = text.split(/[/,]/).map(typedValue);
    if (prices.length < 2)
      throw new InputError(
        "Write a price as price=INPUT/OUTPUT, in dollars for each million tokens.",
      );
    const names = ["input", "output", "cache_read", "cache_write"];
    return [key, Object.fromEntries(prices.map((price, index) => [names[index], price]))];
  });
  return Object.fromEntries(entries);
}

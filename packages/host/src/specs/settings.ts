import { InputError, named, nearest, oneLine } from "@tiltyard/engine";
import { z } from "zod";

const dollars = z.number().min(0);

/** Never echoes its input, which may be a key that was pasted by mistake. */
const variable = z
  .string()
  .regex(
    /^[A-Za-z_][A-Za-z0-9_]{0,63}$/,
    "must be the name of an environment variable, not its value",
  );

const priceSchema = z
  .strictObject({
    input: dollars,
    output: dollars,
    cache_read: dollars.optional(),
    cache_write: dollars.optional(),
  })
  .describe("Dollars for each million tokens");

export type Price = z.infer<typeof priceSchema>;

export const givenPrice = z
  .union([z.string(), priceSchema])
  .describe("INPUT/OUTPUT[/CACHE_READ[/CACHE_WRITE]], in dollars for each million tokens");

/** Reads `3/15`. A comma is refused: it could be a decimal mark or a separator. */
export function readPrice(given: string | Price): Price {
  if (typeof given !== "string") {
    if (priceSchema.safeParse(given).success) return given;
    throw new InputError(
      `Cannot read the price ${oneLine(`${JSON.stringify(given)}`, 80)}. Write it as { input, output }, in dollars for each million tokens.`,
    );
  }
  const parts = given.split("/").map((part) => /^\s*\$?(\d*\.?\d+)\s*$/.exec(part)?.[1]);
  const names = Object.keys(priceSchema.shape);
  const parsed = priceSchema.safeParse(
    Object.fromEntries(parts.map((part, index) => [names[index], Number(part)])),
  );
  if (parsed.success) return parsed.data;
  throw new InputError(
    `Cannot read the price "${oneLine(given, 40)}". Write it as INPUT/OUTPUT, in dollars for each million tokens and with a decimal point, not a comma: price=0.80/4.`,
  );
}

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
    body: z.record(z.string(), z.unknown()).describe("The server's own request fields"),
    cwd: z.string().describe("The folder in which an exec: program runs, and its files are found"),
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
    price: givenPrice,
    tier: z
      .enum(["default", "flex"])
      .describe("The service tier. Flex is slower, at half the price"),
    concurrency: z
      .int()
      .min(1)
      .max(10_000)
      .describe("The most calls in flight to this agent's provider"),
    env: z.array(variable).describe("Environment variables to pass to an exec: or uci: program"),
    meter: z
      .boolean()
      .describe("False hands an exec: program its keys, and leaves its calls outside the budget"),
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
  price: priceSchema.optional(),
  /** The config's prices, for whichever models a metered program calls. */
  prices: z.record(z.string(), priceSchema).optional(),
  /** Where a program is started. */
  folder: z.string().optional(),
  /** The user set `max_tokens` to the default's own value. */
  fixed_max_tokens: z.boolean().optional(),
});

/** Reads a value typed on a command line: a number, true or false, or else text. */
export function typedValue(text: string): string | number | boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

function readBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(
      `Write body as a JSON object, such as body={"top_k":20}, with %26 for an "&" and %2B for a "+".`,
    );
  }
}

/** An `&` in a prompt ends the setting, and what follows it is then read as the next one. */
function checkAmpersands(query: string): void {
  let prompt: string | undefined;
  for (const piece of query.split("&")) {
    const key = /^(\w+)=/.exec(piece)?.[1]?.toLowerCase() ?? "";
    const known = Object.hasOwn(agentSettings.shape, key);
    if (prompt && piece !== "" && !known) {
      const guess = key && nearest(key, Object.keys(agentSettings.shape));
      throw new InputError(
        `The "&" after the text of ${prompt} starts another setting, but "${oneLine(piece, 40)}" is not one.${guess ? ` Did you mean "${guess}"?` : ""} To keep an "&" in the text, write it as %26, or put the text in a file or in tiltyard.yaml.`,
      );
    }
    if (known) prompt = /^(system|strategy|body)$/.test(key) ? key : undefined;
  }
}

/** Reads settings that are written as `key=value&key=value`. They are not yet checked. */
export function readQuery(query: string): [key: string, value: unknown][] {
  checkAmpersands(query);
  return [...new URLSearchParams(query)].map(([typed, text]) => {
    const [key, schema] = named("setting", typed, agentSettings.shape);
    if (key === "body") return [key, readBody(text)];
    return [key, schema.safeParse(text).success ? text : typedValue(text)];
  });
}

import { z } from "zod";
import { budgetSchema, clockSchema } from "../specs/conditions.ts";
import { agentSettings, givenPrice } from "../specs/settings.ts";

/** A list in place of one value expands to an agent for each. */
function oneOrMore<Schema extends z.ZodType>(schema: Schema) {
  return z.union([schema, z.array(schema).min(1)]);
}

const { files, env, price, body, ...single } = agentSettings.shape;
const expanding = Object.entries(single).map(([key, schema]) => [
  key,
  oneOrMore(schema.unwrap()).optional(),
]);

const agent = z.strictObject({
  spec: oneOrMore(z.string()).describe("bot:search, anthropic:MODEL, exec:COMMAND and so on"),
  ...(Object.fromEntries(expanding) as Record<string, z.ZodType>),
  files,
  env,
  price,
  body,
});

const game = z.strictObject({
  game: z.string().describe("A built-in game's name, or the path of a game's module"),
  options: z.record(z.string(), z.unknown()).optional().describe("The game's options, and talk"),
  seats: z.int().min(2).optional().describe("Seats in each match. By default the fewest"),
  label: z.string().optional().describe("Its name in a run that holds the game more than once"),
});

const positive = z.number().positive();

const gate = z
  .strictObject({
    candidate: z.string().describe("The agent under test"),
    baseline: z.string().describe("The agent that it must not be worse than"),
    opponents: z.array(z.string()).describe("Both play these, instead of each other"),
    baseline_ref: z.string().describe("A git commit, branch or tag to take the baseline from"),
    baseline_run: z.string().describe("A stored run whose seeds and baseline matches are reused"),
    expect: z.enum(["not-worse", "better"]).describe("What a pass must show"),
    margin: positive.describe("The drop in score that counts as worse, or the gain to look for"),
    cap: positive.describe("The most that one round counts, in a game of chips or points"),
    max_rounds: z.int().min(1),
    inconclusive: z.enum(["pass", "fail"]),
    max_illegal: z.number().min(0).describe("The most refused attempts for each move"),
    max_cost: positive.describe("The most dollars for each move"),
    max_seconds: positive.describe("The most seconds for each move"),
  })
  .partial();

export const configSchema = z
  .strictObject({
    $schema: z.string(),
    games: z.array(z.union([z.string(), game])).describe("The games to play"),
    agents: z
      .union([z.record(z.string(), z.union([z.string(), agent])), z.array(z.string())])
      .describe("Agents by name"),
    format: z.enum(["round-robin", "gauntlet", "swiss", "knockout", "adaptive"]),
    rounds: z
      .int()
      .min(1)
      .describe("Rounds per pairing. A round is one seed in each rotation of the seats"),
    stages: z.int().min(1).describe("Stages of a Swiss tournament"),
    seed: z.string().describe("The run's seed. By default 128 random bits"),
    anchor: z.string().describe("The agent whose rating is fixed at 1500"),
    budget: budgetSchema.describe("The spending cap in dollars"),
    clock: clockSchema.describe("Seconds for each turn"),
    jobs: z.int().min(1).describe("Threads for matches between bots"),
    prices: z
      .record(z.string(), givenPrice)
      .describe("Prices by agent, spec or model, in place of the built-in ones"),
    gate,
    cors: z.array(z.string()).describe("Web origins that may call the arena"),
    hosts: z
      .array(z.string())
      .describe("Host names by which the arena is reached, beside localhost"),
  })
  .partial();

export type ConfigFile = z.infer<typeof configSchema>;

/** The JSON Schema that editors use to check and complete a config. */
export function configJsonSchema(): Record<string, unknown> {
  return { title: "Tiltyard config", ...z.toJSONSchema(configSchema, { target: "draft-7" }) };
}

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@tiltyard/engine";
import { findConfig } from "./config.ts";
import { configJsonSchema } from "./schema.ts";

const SCHEMA = "tiltyard.schema.json";

const EXAMPLE = `# yaml-language-server: $schema=./${SCHEMA}
# As it stands, this plays bots and costs nothing. Run it with: tiltyard tournament

games:
  - clash
  - connect4
  # - { game: holdem, options: { hands: 10 }, seats: 3 }
  # - ./my-game.mjs

agents:
  random: bot:random
  greedy: bot:greedy
  search: bot:search

  # Keys come from the environment, or from a .env file beside this one.
  # claude:
  #   spec: anthropic:claude-sonnet-5-6   # needs ANTHROPIC_API_KEY
  #   effort: [low, high]                 # a list makes an agent for each value
  # gpt: openai:gpt-6-luna                # needs OPENAI_API_KEY
  # llama:
  #   spec: ollama:llama3.2:3b
  #   constrain: true                     # a small model cannot play an illegal move
  # mine:
  #   spec: exec:python agent.py
  #   files: [agent.py]                   # a change to these makes it another agent
  #   env: [OPENAI_API_KEY]

format: round-robin # or gauntlet, swiss, knockout
rounds: 10 # per pairing; a round is one seed, played in each rotation of the seats
budget: 10 # dollars, over the whole life of the run
# anchor: greedy # fixes this agent's rating at 1500
`;

/** Writes a commented config and its schema for editors, and gives their paths. */
export function writeExampleConfig(folder: string): { config: string; schema: string } {
  const config = join(folder, "tiltyard.yaml");
  const schema = join(folder, SCHEMA);
  const existing = findConfig(folder);
  if (existing) throw new InputError(`${existing} already exists. It was left as it is.`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(config, EXAMPLE, { flag: "wx" });
  writeFileSync(schema, `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
  return { config, schema };
}

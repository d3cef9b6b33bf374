import { existsSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { InputError, messageOf } from "@tiltyard/engine";
import {
  type Agent,
  type AgentDeclaration,
  defineAgent,
  parseAgent,
  splitName,
} from "../specs/agent.ts";
import { loadEnvFile } from "../specs/env-file.ts";
import { type GameEntry, gameEntry } from "../specs/game-entry.ts";
import { loadGame } from "../specs/games.ts";
import { readPrice } from "../specs/settings.ts";
import type { ParsedConfig, Path } from "./file.ts";
import { checkPriceKey, type Prices, withPrice } from "./prices.ts";
import type { ConfigFile } from "./schema.ts";

const MAX_AGENTS = 1000;

export interface Config extends Omit<ConfigFile, "games" | "agents" | "prices"> {
  /** Paths in the config are relative to this. */
  folder: string;
  /** The name of the file in `folder` that it was read from. */
  file?: string;
  games: GameEntry[];
  agents: Agent[];
  prices?: Prices;
}

/** What one value of a list adds to an agent's name. */
function nameSuffix(key: string, value: unknown): string {
  if (typeof value !== "string") return `${key}=${value}`;
  if (key === "spec") return value.replace(/^\w+:/, "");
  return key === "strategy" || key === "system" ? parse(value).name.slice(0, 40) : value;
}

/** Every combination of the settings that hold a list, named `NAME/VALUE/VALUE`. */
function expand(name: string, entry: string | Record<string, unknown>): AgentDeclaration[] {
  const settings = typeof entry === "string" ? { spec: entry } : entry;
  let combinations: Record<string, unknown>[] = [{ name }];
  for (const [key, value] of Object.entries(settings)) {
    const values: unknown[] =
      Array.isArray(value) && key !== "files" && key !== "env" ? value : [value];
    if (combinations.length * values.length > MAX_AGENTS)
      throw new InputError(`The lists make more than ${MAX_AGENTS} agents.`);
    combinations = combinations.flatMap((partial) =>
      values.map((one) => ({
        ...partial,
        [key]: one,
        name: values.length > 1 ? `${partial.name}/${nameSuffix(key, one)}` : partial.name,
      })),
    );
  }
  return combinations as unknown as AgentDeclaration[];
}

/** Reads an agent from the command line, which may name one of the config's. */
export function configuredAgent(text: string, config: Config): Agent {
  return withPrice(parseAgent(text, config.agents), config.prices);
}

/** Refuses a key under `prices` that seems meant for one of these agents, but matches none. */
export function checkPrices(agents: readonly Agent[], config: Config): void {
  for (const key of Object.keys(config.prices ?? {})) checkPriceKey(key, agents, config.agents);
}

/** Reads all the agents that a command names. */
export function configuredAgents(texts: readonly string[], config: Config): Agent[] {
  const agents = texts.map((text) => configuredAgent(text, config));
  checkPrices(agents, config);
  return agents;
}

function pricesOf({ values, errorAt }: Omit<ParsedConfig, "agentKeys">): Prices {
  const entries = Object.entries(values.prices ?? {}).map(([key, given]) => {
    try {
      return [key, readPrice(given)];
    } catch (error) {
      throw errorAt(["prices", key], messageOf(error));
    }
  });
  return Object.fromEntries(entries);
}

async function interpret(
  { values, agentKeys, errorAt }: ParsedConfig,
  folder: string,
): Promise<Config> {
  async function locatingErrors<Value>(
    path: Path,
    work: () => Value | Promise<Value>,
  ): Promise<Value> {
    try {
      return await work();
    } catch (error) {
      throw error instanceof InputError ? errorAt(path, error.message) : error;
    }
  }
  const games: GameEntry[] = [];
  for (const [index, entry] of (values.games ?? []).entries()) {
    const { game, options, seats, label } = typeof entry === "string" ? { game: entry } : entry;
    const keys = Object.keys(options ?? {}).map((key) => key.toLowerCase());
    const twice = keys.find((key, place) => keys.indexOf(key) !== place);
    if (twice) throw errorAt(["games", index, "options"], `The option "${twice}" is given twice.`);
    games.push(
      await locatingErrors(["games", index], async () =>
        gameEntry(await loadGame(game, folder), options, seats, label),
      ),
    );
  }
  const prices = pricesOf({ values, errorAt });
  const agents = new Map<string, Agent>();
  const listed = Array.isArray(values.agents);
  const place = new Map(agentKeys.map((key, index) => [key, index]));
  const entries = Object.entries(values.agents ?? {});
  entries.sort(([one], [other]) => (place.get(one) ?? 0) - (place.get(other) ?? 0));
  for (const [key, entry] of entries) {
    await locatingErrors(["agents", listed ? Number(key) : key], () => {
      const made =
        listed && typeof entry === "string"
          ? [parseAgent(entry, [], folder)]
          : expand(key, entry).map((one) => defineAgent(one, folder));
      for (const agent of made) {
        if (agents.has(agent.name)) throw new InputError(`Two agents are named "${agent.name}".`);
        agents.set(agent.name, withPrice(agent, prices));
      }
    });
  }
  for (const key of Object.keys(prices)) {
    await locatingErrors(["prices", key], () => checkPriceKey(key, [...agents.values()]));
  }
  return { ...values, prices, folder, games, agents: [...agents.values()] };
}

/** The path of a folder's config, if it has one. */
export function findConfig(folder = "."): string | undefined {
  const names = ["tiltyard.yaml", "tiltyard.yml", "tiltyard.json"];
  return names.map((name) => join(folder, name)).find((path) => existsSync(path));
}

/** Reads the named config or, with no name, the one in the current folder if there is one. */
export async function loadConfig(path?: string): Promise<Config> {
  const file = path ?? findConfig();
  if (file === undefined) return { folder: ".", games: [], agents: [] };
  const { parseConfigFile } = await import("./file.ts");
  const parsed = parseConfigFile(file);
  loadEnvFile(dirname(file));
  return { ...(await interpret(parsed, dirname(file))), file: basename(file) };
}

/** Only the prices of the config in the current folder. No module that it names is loaded. */
export async function loadPrices(): Promise<Prices> {
  const file = findConfig();
  if (file === undefined) return {};
  const { parseConfigFile } = await import("./file.ts");
  return pricesOf(parseConfigFile(file));
}

/** The named agents of a config, with none of their files read and no game loaded. */
export async function declarationsIn(file: string): Promise<AgentDeclaration[]> {
  const { parseConfigFile } = await import("./file.ts");
  const { agents = {} } = parseConfigFile(file).values;
  if (!Array.isArray(agents)) {
    return Object.entries(agents).flatMap(([name, entry]) => expand(name, entry));
  }
  return agents.flatMap((entry) => {
    const { name, spec } = splitName(entry);
    return name && spec ? { name: name.trim(), spec } : [];
  });
}

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { readText } from "@tiltyard/arena";
import {
  type AgentIdentity,
  describeFaults,
  InputError,
  named,
  oneLine,
  unknownName,
} from "@tiltyard/engine";
import { z } from "zod";
import {
  type AgentSettings,
  agentSettings,
  hostingSettings,
  loggedHosting,
  loggedSettings,
} from "./agent-settings.ts";

const agentSchema = z.object({
  name: z.string(),
  spec: z.string(),
  settings: loggedSettings.optional(),
  hosting: loggedHosting.optional(),
});

/** An agent as plain data, exactly as a log's header holds it. */
export type Agent = z.infer<typeof agentSchema>;

type SettingName = keyof AgentSettings;

const MODEL_SETTINGS: SettingName[] = [
  "strategy",
  "system",
  "effort",
  "memory",
  "constrain",
  "max_tokens",
  "temperature",
  "key_env",
  "price",
  "concurrency",
];

const KINDS = {
  bot: { form: "bot:NAME", settings: [] },
  anthropic: { form: "anthropic:MODEL", settings: MODEL_SETTINGS },
  openai: { form: "openai:MODEL", settings: MODEL_SETTINGS },
  ollama: { form: "ollama:MODEL", settings: MODEL_SETTINGS },
  compatible: { form: "compatible:MODEL@URL", settings: MODEL_SETTINGS },
  remote: { form: "remote:NAME", settings: [] },
  exec: { form: "exec:COMMAND", settings: ["files", "stateless", "env"] },
  uci: { form: "uci:COMMAND", settings: ["nodes", "weaken", "env"] },
  human: { form: "human", settings: [] },
} satisfies Record<string, { form: string; settings: SettingName[] }>;

export type AgentKind = keyof typeof KINDS;

/** Spelling out a default does not make another agent. */
export const DEFAULT_SETTINGS = {
  memory: "turn",
  constrain: false,
  max_tokens: 16_000,
  stateless: true,
} as const;

const TEXT_FILE_LIMIT = 2 ** 20;

/** Splits `kind:target`. The kind may be in any letter case. */
export function splitSpec(spec: string): { kind: AgentKind; target: string } {
  const [prefix = "", ...rest] = spec.split(":");
  const kind = named("kind of agent", prefix, KINDS)[0] as AgentKind;
  const target = rest.join(":").trim();
  if ((kind === "human") !== (target === "")) {
    throw new InputError(`Write the agent "${oneLine(spec, 80)}" as ${KINDS[kind].form}.`);
  }
  return { kind, target };
}

export function isModel({ spec }: Pick<Agent, "spec">): boolean {
  return KINDS[splitSpec(spec).kind].settings === MODEL_SETTINGS;
}

/** Whether an agent forgets between matches, so that it can meet one seed more than once. */
export function isPaired(agent: Agent): boolean {
  const { kind } = splitSpec(agent.spec);
  return kind !== "remote" && kind !== "human" && agent.settings?.stateless !== false;
}

/** Reads a value typed on a command line: a number, true or false, or else text. */
export function typedValue(text: string): string | number | boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

function readQuery(query: string): Record<string, unknown> {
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

function checkSettings(kind: AgentKind, given: Record<string, unknown>): AgentSettings {
  const allowed: readonly string[] = KINDS[kind].settings;
  for (const key of Object.keys(given)) {
    if (!allowed.includes(key)) throw new InputError(unknownName(`${kind} setting`, key, allowed));
  }
  const parsed = agentSettings.safeParse(given);
  if (!parsed.success) throw new InputError(`Bad setting. ${describeFaults(parsed.error)}`);
  if (parsed.data.constrain && parsed.data.memory === "match") {
    throw new InputError(
      "constrain=true changes the tool each turn, so it cannot go with memory=match.",
    );
  }
  return parsed.data;
}

function isPath(value: string): boolean {
  return /^\.{0,2}[\\/]|^\S+\.(md|txt)$/i.test(value);
}

function readPrompt(path: string): string {
  const text = readText(path, TEXT_FILE_LIMIT).replaceAll("\r\n", "\n").trim();
  if (text === "") throw new InputError(`${path} is empty.`);
  return text;
}

function hashFile(path: string): string {
  try {
    // Latin-1 maps bytes one to one. Line ends are evened, so a Windows checkout is the same agent.
    const bytes = readFileSync(path, "latin1").replaceAll("\r\n", "\n");
    return createHash("sha256").update(bytes, "latin1").digest("hex");
  } catch (error) {
    throw new InputError(
      `Cannot read the agent's file ${path}: ${(error as NodeJS.ErrnoException).code}.`,
    );
  }
}

function withContents(given: AgentSettings, folder: string): NonNullable<Agent["settings"]> {
  const { files, ...settings } = given;
  const { strategy, system } = settings;
  return {
    ...settings,
    ...(system && isPath(system) && { system: readPrompt(resolve(folder, system)) }),
    ...(strategy &&
      (isPath(strategy)
        ? { strategy: basename(strategy), strategy_text: readPrompt(resolve(folder, strategy)) }
        : { strategy: strategy.toLowerCase() })),
    ...(files && {
      files: Object.fromEntries(
        files.toSorted().map((file) => [file, hashFile(resolve(folder, file))]),
      ),
    }),
  };
}

export interface AgentDeclaration extends AgentSettings {
  spec: string;
  name?: string;
}

/** Makes an agent from a spec and settings. Paths in them are relative to `folder`. */
export function defineAgent(
  { spec: typed, name, ...declared }: AgentDeclaration,
  folder = ".",
): Agent {
  const { kind, target } = splitSpec(typed.trim());
  const [base = "", ...query] = isModel({ spec: typed }) ? target.split("?") : [target];
  if (base === "" && kind !== "human")
    throw new InputError(`Write the agent "${oneLine(typed, 80)}" as ${KINDS[kind].form}.`);
  if (/:\/\/[^/]*@/.test(base) && kind === "compatible") {
    throw new InputError(
      "A URL with a password would end up in the log. Name a key's variable with key_env.",
    );
  }
  const spec = kind === "human" ? kind : `${kind}:${kind === "bot" ? base.toLowerCase() : base}`;
  const given = Object.entries(checkSettings(kind, { ...declared, ...readQuery(query.join("?")) }));
  const forHost = given.filter(([key]) => key in hostingSettings.shape);
  const forPlay = given.filter(
    ([key, value]) =>
      !(key in hostingSettings.shape) && value !== Reflect.get(DEFAULT_SETTINGS, key),
  );
  if (kind === "exec" || kind === "uci") forHost.push(["folder", resolve(folder)]);

  const label = forPlay.map(([key, value]) => `${key}=${oneLine(String(value), 40)}`).join("&");
  const usual = kind === "remote" ? base : label && isModel({ spec }) ? `${spec}?${label}` : spec;
  const agent: Agent = { name: oneLine(name ?? usual, 200).normalize(), spec };
  if (agent.name === "") throw new InputError(`The agent ${spec} has an empty name.`);
  if (forPlay.length > 0) agent.settings = withContents(Object.fromEntries(forPlay), folder);
  if (forHost.length > 0) agent.hosting = Object.fromEntries(forHost);
  return agent;
}

/** Reads `SPEC`, `NAME=SPEC`, or the name of an agent that a config declares. */
export function parseAgent(text: string, declared: readonly Agent[] = [], folder = "."): Agent {
  const [, name, rest = text] = /^([^:=]+)=(.*)$/s.exec(text) ?? [];
  const spec = rest.trim();
  const found = declared.find((agent) => agent.name === spec.normalize());
  if (found) return name ? { ...found, name: oneLine(name, 200).normalize() } : found;
  if (!spec.includes(":") && spec.toLowerCase() !== "human") {
    const known = [
      ...declared.map((agent) => agent.name),
      "bot:random",
      "bot:greedy",
      "bot:search",
      "human",
    ];
    const forms = Object.values(KINDS)
      .map(({ form }) => form)
      .slice(1, -1);
    throw new InputError(`${unknownName("agent", spec, known)} Or write ${forms.join(", ")}.`);
  }
  return defineAgent({ spec, name }, folder);
}

/** Reads an agent back from a log or a run. */
export function storedAgent(identity: AgentIdentity): Agent {
  const parsed = agentSchema.safeParse(identity);
  if (parsed.success) return parsed.data;
  throw new InputError(
    `The stored agent "${oneLine(identity.name, 80)}" has settings that cannot be read.`,
  );
}

import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type AgentIdentity,
  describeFaults,
  InputError,
  named,
  oneLine,
  sha256,
  unknownName,
} from "@tiltyard/engine";
import { z } from "zod";
import { checkedBody } from "./body.ts";
import { programFolder, withContents } from "./files.ts";
import { METERED_KEYS, OTHER_MODEL_KEY } from "./metered.ts";
import {
  type AgentSettings,
  agentSettings,
  hostingSettings,
  loggedHosting,
  loggedSettings,
  readPrice,
  readQuery,
} from "./settings.ts";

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
  "reply",
  "constrain",
  "max_tokens",
  "temperature",
  "body",
  "key_env",
  "price",
  "tier",
  "concurrency",
];

const KINDS = {
  bot: { form: "bot:NAME", settings: [] },
  anthropic: { form: "anthropic:MODEL", settings: MODEL_SETTINGS },
  openai: { form: "openai:MODEL", settings: MODEL_SETTINGS },
  gemini: { form: "gemini:MODEL", settings: MODEL_SETTINGS },
  openrouter: { form: "openrouter:MODEL", settings: MODEL_SETTINGS },
  ollama: { form: "ollama:MODEL", settings: MODEL_SETTINGS },
  compatible: { form: "compatible:MODEL@URL", settings: MODEL_SETTINGS },
  remote: { form: "remote:NAME", settings: [] },
  exec: { form: "exec:COMMAND", settings: ["cwd", "files", "stateless", "env", "meter", "price"] },
  uci: { form: "uci:COMMAND", settings: ["nodes", "weaken", "env"] },
  function: { form: "function:NAME", settings: [] },
  human: { form: "human", settings: [] },
} satisfies Record<string, { form: string; settings: SettingName[] }>;

export type AgentKind = keyof typeof KINDS;

/** A cheap current model of each vendor. Logs hold the full spec, so these may change. */
const SHORT_NAMES = { claude: "anthropic:claude-haiku-5-5", gpt: "openai:gpt-6-luna" };

const SHORT_NAME = new RegExp(`^(${Object.keys(SHORT_NAMES).join("|")})(?=\\?\\w+=|$)`, "i");

function expandShortName(spec: string): string {
  return spec.replace(SHORT_NAME, (short) => named("agent", short, SHORT_NAMES)[1]);
}

/** Every game has these. */
export const STANDARD_BOTS = ["bot:random", "bot:greedy", "bot:search"];

/** Spelling out a default does not make another agent. */
export const DEFAULT_SETTINGS = {
  memory: "turn",
  reply: "tool",
  constrain: false,
  max_tokens: 16_000,
  stateless: true,
} as const;

function malformedSpec(spec: string, kind: AgentKind): InputError {
  return new InputError(`Write the agent "${oneLine(spec, 80)}" as ${KINDS[kind].form}.`);
}

/** Splits `kind:target`. The kind may be in any letter case. */
export function splitSpec(spec: string): { kind: AgentKind; target: string } {
  const [prefix = "", ...rest] = spec.split(":");
  const kind = named("kind of agent", prefix, KINDS)[0] as AgentKind;
  const target = rest.join(":").trim();
  if ((kind === "human") !== (target === "")) throw malformedSpec(spec, kind);
  return { kind, target };
}

export function isModel({ spec }: Pick<Agent, "spec">): boolean {
  return KINDS[splitSpec(spec).kind].settings === MODEL_SETTINGS;
}

/** A person or a `remote:` agent, who comes to a match and cannot be started for one. */
export function isGuest({ spec }: Pick<Agent, "spec">): boolean {
  const { kind } = splitSpec(spec);
  return kind === "remote" || kind === "human";
}

/** Whether an agent forgets between matches, so that it can meet one seed more than once. */
export function isPaired(agent: Agent): boolean {
  return !isGuest(agent) && agent.settings?.stateless !== false;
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
  if (parsed.data.tier === "flex" && (kind === "anthropic" || kind === "ollama")) {
    throw new InputError(`${kind}: models have no flex tier. Leave out tier=flex.`);
  }
  const { body, price } = parsed.data;
  return {
    ...parsed.data,
    ...(body && { body: checkedBody(parsed.data) }),
    ...(price !== undefined && { price: readPrice(price) }),
  };
}

export interface AgentDeclaration extends AgentSettings {
  spec: string;
  name?: string;
}

/** Separates a spec from the settings that follow it. In a command, most question marks are its own. */
function splitQuery(typed: string): { kind: AgentKind; target: string; query: string } {
  const { kind, target } = splitSpec(typed);
  const mark = isModel({ spec: typed }) ? /\?/ : kind === "uci" && /\?(?=\w+=\S*$)/;
  const at = mark ? target.search(mark) : -1;
  if (at === 0) throw malformedSpec(typed, kind);
  if (at < 0) return { kind, target, query: "" };
  return { kind, target: target.slice(0, at), query: target.slice(at + 1) };
}

/** The name of an agent that is given none: what one would type to get it. */
function defaultName(spec: string, playSettings: [string, unknown][]): string {
  const { kind, target } = splitSpec(spec);
  if (kind === "remote") return target;
  if (kind === "exec" || playSettings.length === 0) return spec;
  // A body is private, so a tag stands for it.
  const shown = (value: unknown) =>
    typeof value === "object" ? sha256(JSON.stringify(value)).slice(0, 6) : String(value);
  const query = playSettings.map(([key, value]) => `${key}=${oneLine(shown(value), 40)}`);
  return `${spec}?${query.join("&")}`;
}

function normalizeName(name: string): string {
  return oneLine(name, 200).normalize();
}

/** A setting whose value is undefined is not given. */
function definedEntries(settings: object): [string, unknown][] {
  return Object.entries(settings).filter(([, value]) => value !== undefined);
}

/** Refuses two values for one setting, since the agent might be named after the one that it lacks. */
function withQuery(declared: AgentSettings, query: string): Record<string, unknown> {
  const settings = Object.fromEntries(definedEntries(declared));
  for (const [key, value] of readQuery(query)) {
    if (key in settings && !isDeepStrictEqual(settings[key], value)) {
      throw new InputError(`The setting ${key} is given twice, with different values.`);
    }
    settings[key] = value;
  }
  return settings;
}

/** Makes an agent from a spec and settings. Paths in them are relative to `folder`. */
export function defineAgent(
  { spec: typed, name, ...declared }: AgentDeclaration,
  folder = ".",
): Agent {
  const { kind, target, query } = splitQuery(expandShortName(typed.trim()));
  if (kind === "compatible" && /:\/\/[^/]*@/.test(target)) {
    throw new InputError(
      "A URL with a password would end up in the log. Name a key's variable with key_env.",
    );
  }
  const spec =
    kind === "human" ? kind : `${kind}:${kind === "bot" ? target.toLowerCase() : target}`;
  const given = definedEntries(checkSettings(kind, withQuery(declared, query)));
  const hosting = given.filter(([key]) => key in hostingSettings.shape && key !== "meter");
  // Stored only when it is true, so that a log says whether it holds the program's calls.
  const hasKey = declared.env?.some(
    (variable) => METERED_KEYS.has(variable) || OTHER_MODEL_KEY.test(variable),
  );
  if (kind === "exec" && hasKey && declared.meter !== false) hosting.push(["meter", true]);
  const playSettings = given.filter(
    ([key, value]) =>
      !(key in hostingSettings.shape) && value !== Reflect.get(DEFAULT_SETTINGS, key),
  );
  const home = declared.cwd === undefined ? resolve(folder) : programFolder(folder, declared.cwd);
  if (kind === "exec" || kind === "uci") hosting.push(["folder", home]);
  // The default is fitted to the server, and the same number must not be once the user has set it.
  if (given.some(([key, value]) => key === "max_tokens" && value === DEFAULT_SETTINGS.max_tokens)) {
    hosting.push(["fixed_max_tokens", true]);
  }

  const agent: Agent = { name: normalizeName(name ?? defaultName(spec, playSettings)), spec };
  if (agent.name === "") throw new InputError(`The agent ${spec} has an empty name.`);
  if (playSettings.length > 0)
    agent.settings = withContents(Object.fromEntries(playSettings), home);
  if (hosting.length > 0) agent.hosting = Object.fromEntries(hosting);
  return agent;
}

/** Splits `NAME=SPEC`. The name is optional. */
export function splitName(text: string): { name?: string; spec: string } {
  const [, name, rest = text] = (!SHORT_NAME.test(text) && /^([^:=]+)=(.*)$/s.exec(text)) || [];
  return { name, spec: rest.trim() };
}

/** Reads `SPEC`, `NAME=SPEC`, or the name of an agent that a config declares. */
export function parseAgent(text: string, declared: readonly Agent[] = [], folder = "."): Agent {
  const { name, spec } = splitName(text);
  const found = declared.find((agent) => agent.name === spec.normalize());
  if (found) return name ? { ...found, name: normalizeName(name) } : found;
  const short = SHORT_NAME.exec(spec)?.[0].toLowerCase();
  const hidden =
    short && declared.find((agent) => agent.name.toLowerCase().split("/")[0] === short);
  if (hidden) {
    throw new InputError(
      `The config has an agent "${hidden.name}". Name it exactly and with no settings, or write ${oneLine(expandShortName(spec), 200)}.`,
    );
  }
  if (!short && !spec.includes(":") && spec.toLowerCase() !== "human") {
    const known = [
      ...declared.map((agent) => agent.name),
      ...STANDARD_BOTS,
      ...Object.keys(SHORT_NAMES),
      "human",
    ];
    const { bot, human, function: _, ...others } = KINDS;
    const forms = Object.values(others).map(({ form }) => form);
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

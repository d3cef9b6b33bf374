// An agent's own name may be made from its spec and settings, and so hold a command, an address, a
// path or a prompt. What others see is built from the parts that are known to be public.
import { type AgentIdentity, type Referee, sha256 } from "@tiltyard/engine";

/** The settings whose text is public, with the words that are. A number or a switch always is. */
const PUBLIC_WORDS: Record<string, readonly string[]> = {
  effort: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  memory: ["turn", "match"],
  reply: ["tool", "text"],
  tier: ["flex"],
};

/** The kinds of agent whose spec names a bot, a caller or a model, and nothing else. */
const NAMING_KINDS = ["bot", "remote", "anthropic", "openai", "gemini", "openrouter", "ollama"];

/** Some servers name a model by the path of its file, which this does not match. */
const MODEL_ID = /^(?![a-z]:)[\p{L}\p{N}@][\p{L}\p{N}\p{M} _.+:@/-]*$/iu;

/** The settings that no name is made from. */
const NEVER_IN_NAMES = ["files", "env", "folder", "price", "prices"];

/** What a gate adds to the name of an agent that it meets twice. */
const ROLE = / \((candidate|baseline)\)$/;

/** A name this long may have been shortened. */
const LONG_NAME = 190;

function partsOf(spec: string): { kind: string; target: string; model?: string } {
  const [kind = "", ...rest] = spec.split(":");
  const target = rest.join(":");
  const served = kind === "compatible" ? /^(.+?)@https?:\/\//i.exec(target)?.[1] : undefined;
  // An engine that is found on the PATH, with no arguments, is named by its command.
  const isNamed = NAMING_KINDS.includes(kind) || (kind === "uci" && /^[\w.-]+$/.test(target));
  const model = isNamed ? target : served;
  return { kind, target, ...(model && MODEL_ID.test(model) && { model }) };
}

function isPublic([key, value]: [string, unknown], { settings }: AgentIdentity): boolean {
  if (typeof value === "number" || typeof value === "boolean") return true;
  // With no text of its own, a strategy is one of the game's.
  if (key === "strategy") return settings?.strategy_text === undefined;
  return Object.hasOwn(PUBLIC_WORDS, key) && PUBLIC_WORDS[key]?.includes(`${value}`) === true;
}

/** For an agent that was given no name: its kind, its model and its public settings. */
function fromSpec(agent: AgentIdentity): string {
  const { kind, model } = partsOf(agent.spec);
  if (model === undefined) return kind;
  const query = Object.entries(agent.settings ?? {})
    .filter((setting) => isPublic(setting, agent))
    .map(([key, value]) => `${key}=${value}`);
  return `${kind}:${model}${query.length > 0 ? "?" : ""}${query.join("&")}`;
}

/**
 * A config names the agents of a list `NAME/VALUE/VALUE`, and a log does not say which slashes the
 * user typed. So of an agent with anything private, only public values follow the first slash.
 */
function fromList(name: string, agent: AgentIdentity): string {
  const { target, model } = partsOf(agent.spec);
  const [given = "", ...values] = name.split("/");
  const settings = Object.entries({ ...agent.settings, ...agent.hosting }).filter(
    ([key]) => !NEVER_IN_NAMES.includes(key),
  );
  const open = settings.filter((setting) => isPublic(setting, agent));
  // A list of specs puts each whole into the name. A spec that is missing may have been anything.
  const firstWord = /[a-z\d]+/i.exec(target)?.[0] ?? "";
  const mayHoldSpec = values.join("/").includes(firstWord) || name.length >= LONG_NAME;
  if (open.length === settings.length && (model === target || !mayHoldSpec)) return name;
  const words = [
    ...(model?.split("/") ?? []),
    ...Object.values(PUBLIC_WORDS).flat(),
    ...open.map(([key, value]) => (typeof value === "string" ? value : `${key}=${value}`)),
  ].map((word) => word.toLowerCase());
  return [given, ...values.filter((value) => words.includes(value.toLowerCase()))].join("/");
}

/** What rivals and spectators may call an agent. A tag tells apart those that would look alike. */
export function publicName(agent: AgentIdentity): string {
  const role = ROLE.exec(agent.name)?.[0] ?? "";
  const name = agent.name.replace(ROLE, "");
  const kinds = [partsOf(agent.spec).kind, "exec", "uci", "compatible"];
  const unnamed = kinds.some((kind) => name.startsWith(`${kind}:`));
  const shown = unnamed ? fromSpec(agent) : fromList(name, agent);
  if (shown.toLowerCase() === name.toLowerCase()) return agent.name;
  return `${shown} #${sha256(name).slice(0, 6)}${role}`;
}

/**
 * What others may call each seat of a match. A game of teams or talk hides who sits where until its
 * result: whatever a spectator can read, a seat can too, and could then pick its allies by model.
 */
export function seatNames({ game, header, result }: Referee): string[] {
  const anonymous = !result && (game.teams || game.talk);
  return header.agents.map((agent, seat) => (anonymous ? `Seat ${seat}` : publicName(agent)));
}

import type { Endpoint, ModelSettings, ProviderKind } from "@tiltyard/agents";
import { InputError } from "@tiltyard/engine";
import { type Agent, type AgentKind, DEFAULT_SETTINGS, splitSpec } from "./agent.ts";
import { envFileOf } from "./env-file.ts";

interface Vendor {
  api: ProviderKind;
  /** Of its variables: PREFIX_API_KEY and PREFIX_BASE_URL. */
  prefix: string;
  url: string;
  /** Its id in genai-prices. */
  priceList: string;
}

const VENDORS: Partial<Record<AgentKind, Vendor>> = {
  anthropic: {
    api: "anthropic",
    prefix: "ANTHROPIC",
    url: "https://api.anthropic.com",
    priceList: "anthropic",
  },
  openai: {
    api: "openai",
    prefix: "OPENAI",
    url: "https://api.openai.com/v1",
    priceList: "openai",
  },
  gemini: {
    api: "compatible",
    prefix: "GEMINI",
    url: "https://generativelanguage.googleapis.com/v1beta/openai",
    priceList: "google",
  },
  openrouter: {
    api: "compatible",
    prefix: "OPENROUTER",
    url: "https://openrouter.ai/api/v1",
    priceList: "openrouter",
  },
};

const OLLAMA_PORT = 11434;

interface ModelSpec {
  kind: AgentKind;
  model: string;
  vendor?: Vendor;
  /** Of a compatible server. */
  address?: string;
}

/** Reads the spec of an agent that is a model. */
export function modelOf({ spec }: Agent): ModelSpec {
  const { kind, target } = splitSpec(spec);
  if (kind !== "compatible") return { kind, model: target, vendor: VENDORS[kind] };
  // A model's name may hold an @ of its own.
  const [, model, address] = /^(.+?)@(https?:\/\/.+)$/i.exec(target) ?? [];
  if (model) return { kind, model, address };
  throw new InputError(
    "Write a compatible agent as compatible:MODEL@URL, such as compatible:llama@http://127.0.0.1:8080/v1.",
  );
}

export function modelSettings({ settings, hosting }: Agent): ModelSettings {
  const fixed_max_tokens = settings?.max_tokens !== undefined || hosting?.fixed_max_tokens;
  return { ...DEFAULT_SETTINGS, ...settings, fixed_max_tokens };
}

function variable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** The address is not quoted back, since it may hold a password. */
function checkedUrl(address: string, source: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new InputError(`${source} must be an http or https address, with no password in it.`);
}

/** Like Ollama's own client, this takes a host, a port, both or a whole URL. */
function ollamaUrl(): URL {
  const given = (variable("OLLAMA_HOST") ?? "").replace(/^(0\.0\.0\.0)?(?=:\d|$)/, "127.0.0.1");
  if (given.includes("://")) return checkedUrl(given, "OLLAMA_HOST");
  const url = checkedUrl(`http://${given}`, "OLLAMA_HOST");
  if (!/:\d+(\/|$)/.test(given)) url.port = String(OLLAMA_PORT);
  return url;
}

function baseUrl({ kind, vendor, address = "" }: ModelSpec): string {
  const plain = ({ origin, pathname }: URL) => origin + pathname.replace(/\/+$/, "");
  if (kind === "ollama") return `${plain(ollamaUrl()).replace(/\/v1$/, "")}/v1`;
  if (vendor) {
    const source = `${vendor.prefix}_BASE_URL`;
    return plain(checkedUrl(variable(source) ?? vendor.url, source));
  }
  const url = checkedUrl(address, "A compatible agent's URL");
  if (url.pathname === "/") url.pathname = "/v1";
  return plain(url).replace(/\/chat\/completions$/, "");
}

/** Whether an agent's calls go to Anthropic or OpenAI themselves, which enforce `max_tokens`. */
export function enforcesMaxTokens(agent: Agent): boolean {
  const spec = modelOf(agent);
  if (!spec.vendor || spec.vendor.api === "compatible") return false;
  return new URL(baseUrl(spec)).origin === new URL(spec.vendor.url).origin;
}

function workspaceId(): string | undefined {
  const id = variable("ANTHROPIC_WORKSPACE_ID");
  if (id === undefined || /^[\w-]+$/.test(id)) return id;
  throw new InputError("ANTHROPIC_WORKSPACE_ID must be a workspace's id, such as wrkspc_01AbC.");
}

/** Where an agent's model is, with its key. A server that is no vendor's gets only a named key. */
export function endpointOf(agent: Agent): Endpoint {
  const spec = modelOf(agent);
  const { kind, model, vendor } = spec;
  const endpoint: Endpoint = {
    kind: vendor?.api ?? (kind === "ollama" ? kind : "compatible"),
    model,
    url: baseUrl(spec),
    ...(kind === "anthropic" && { workspace: workspaceId() }),
    ...(kind === "openrouter" && { reportsCost: true }),
    ...(agent.hosting?.tier === "flex" && { tier: "flex" }),
  };
  const keyVariable = agent.hosting?.key_env ?? (vendor && `${vendor.prefix}_API_KEY`);
  if (keyVariable === undefined) return endpoint;
  const key = variable(keyVariable);
  if (key === undefined) {
    throw new InputError(
      `${agent.name} needs an API key. Set ${keyVariable} in the environment or in a .env file.`,
    );
  }
  // A .env may have come with someone else's project, and must not redirect the user's own key.
  const urlVariable = vendor ? `${vendor.prefix}_BASE_URL` : kind === "ollama" ? "OLLAMA_HOST" : "";
  const file = envFileOf(urlVariable);
  if (file !== undefined && file !== envFileOf(keyVariable)) {
    throw new InputError(
      `${file} sets ${urlVariable}, but ${keyVariable} comes from elsewhere, so it is not sent there. Set both in the environment, or both in that file alone.`,
    );
  }
  if (/[^!-~]/.test(key)) {
    throw new InputError(`${keyVariable} contains a space or another invalid character.`);
  }
  return { ...endpoint, key, keyVariable };
}

const DEFAULT_CONCURRENCY = 256;
/** Ollama answers one call at a time unless it is set up otherwise, and queues the rest. */
const OLLAMA_CONCURRENCY = 4;

/** Which provider a model's calls go to, and how many of them may be in flight there. */
export function providerLimit(agent: Agent): { provider: string; concurrency: number } {
  const spec = modelOf(agent);
  const usual = spec.kind === "ollama" ? OLLAMA_CONCURRENCY : DEFAULT_CONCURRENCY;
  const provider = new URL(baseUrl(spec)).origin;
  return { provider, concurrency: agent.hosting?.concurrency ?? usual };
}

// Reads a request that an outside program made, for what it can cost and what the log keeps of it.
import { type Pricing, worstCost } from "../prices.ts";

export type WireFormat = "messages" | "responses" | "chat";

export type RequestBody = Record<string, unknown>;

/** Tools that the caller runs, or that cost nothing beyond their tokens. */
const UNBILLED_TOOL =
  /^(function|custom|namespace|tool_search|local_shell|apply_patch|computer|bash_|text_editor_|memory_)/;

/** The vendors scale an image down, so that none takes more tokens than this. */
const IMAGE_TOKENS = 50_000;
const IMAGE = /"type":"(image|image_url|input_image|computer_screenshot)"/g;

/** The largest context of the vendors' models, which alone bounds a prompt of unknown size. */
const CONTEXT_TOKENS = 1_050_000;

/** What a provider keeps of one seat's earlier calls. */
export interface StoredContext {
  /** The responses, items and conversations that hold nothing but those calls. */
  ids: ReadonlySet<string>;
  /** The most tokens that they can add to a prompt. */
  tokens: number;
}

function listOf(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.map(Object) : [];
}

/** What in a request is billed apart from its tokens, or at prices that no list here has. */
export function unmeteredFeature(body: RequestBody): string | undefined {
  const added = listOf(body.input).filter(({ type }) => type === "additional_tools");
  const hosted = [body, ...added]
    .flatMap(({ tools }) => listOf(tools))
    .find(({ type, environment }) => {
      if (type === "shell") return environment && Object(environment).type !== "local";
      return type && !UNBILLED_TOOL.test(String(type));
    });
  if (hosted) return `the provider's own tool ${String(hosted.type).slice(0, 60)}`;
  if (/-search-(preview|api)/.test(String(body.model))) return "a model that searches the web";
  const management = JSON.stringify(body.context_management ?? "");
  const features = {
    background: body.background,
    web_search_options: body.web_search_options,
    mcp_servers: listOf(body.mcp_servers).length > 0,
    container: body.container,
    audio: body.audio,
    fallbacks: body.fallbacks,
    speed: body.speed && body.speed !== "standard",
    inference_geo: body.inference_geo && body.inference_geo !== "global",
    context_management: /"compact/.test(management),
  };
  const field = Object.entries(features).find(([, used]) => used)?.[0];
  return field && `the field ${field}`;
}

function positive(value: unknown): number | undefined {
  return typeof value === "number" && value >= 1 ? value : undefined;
}

/** The request's own limit on the tokens of one reply. */
export function outputLimit(body: RequestBody): number | undefined {
  return positive(body.max_output_tokens ?? body.max_completion_tokens ?? body.max_tokens);
}

export function withOutputLimit(format: WireFormat, body: RequestBody, limit: number): RequestBody {
  const field = {
    messages: "max_tokens",
    responses: "max_output_tokens",
    chat: "max_completion_tokens",
  }[format];
  return { ...body, [field]: limit };
}

/** How many replies the request asks for. */
export function choicesOf(body: RequestBody): number {
  return positive(body.n) ?? 1;
}

/** Whether messages hold a file that is named by URL or id, or is compressed as a PDF is. */
function hasFile(value: unknown, depth = 0): boolean {
  if (!value || typeof value !== "object" || depth > 8) return false;
  const { type, source, content, output } = Object(value);
  if (type === "document") return !/^(text|content)$/.test(source?.type);
  if (type === "file" || type === "input_file") return true;
  const parts = Array.isArray(value) ? value : [content, output];
  return parts.some((part) => hasFile(part, depth + 1));
}

/** The ids of what a request takes from the provider's store. */
function referencesOf({ previous_response_id, conversation, input }: RequestBody): unknown[] {
  // An item with an id and no type is a reference too.
  const items = listOf(input).filter(
    ({ type, role }) => type === "item_reference" || !(type || role),
  );
  const ids = [previous_response_id, Object(conversation).id ?? conversation];
  return [...ids, ...items.map(({ id }) => id)].filter(Boolean);
}

/** The most that a request can cost. */
export function worstCostOf(
  body: RequestBody,
  pricing: Pricing,
  maxTokens: number,
  stored: StoredContext,
): number {
  const text = JSON.stringify(body);
  const references = referencesOf(body);
  const unbounded =
    body.prompt ||
    hasFile(body.messages ?? body.input) ||
    references.some((id) => !stored.ids.has(String(id)));
  const images = text.match(IMAGE)?.length ?? 0;
  const known =
    Buffer.byteLength(text) + (references.length > 0 ? stored.tokens : 0) + images * IMAGE_TOKENS;
  const input = unbounded ? Math.max(known, CONTEXT_TOKENS) : known;
  const tier = body.service_tier === "flex" ? undefined : body.service_tier?.toString();
  const hourCache = text.includes('"ttl":"1h"') ? pricing({ input, output: 0 }) : 0;
  return worstCost((tokens) => pricing(tokens, tier), input, maxTokens) + hourCache;
}

/** The text in a string, a message, a block or a list of them. */
function textOf(value: unknown, depth = 0): string {
  if (typeof value === "string") return value;
  if (!value || depth > 8) return "";
  const { text, content, output } = Object(value);
  const parts = Array.isArray(value) ? value : [text ?? content ?? output];
  return parts
    .map((part) => textOf(part, depth + 1))
    .filter(Boolean)
    .join("\n");
}

function isModelsOwn({ role, type }: Record<string, unknown>): boolean {
  return role === "assistant" || /(_call|^reasoning|^item_reference)$/.test(String(type));
}

/** The system prompt, and what is new to the model: all that follows its last reply. */
export function promptsOf(body: RequestBody): { system?: string; prompt: string } {
  const { messages, input } = body;
  const items = typeof input === "string" ? [{ content: input }] : listOf(messages ?? input);
  const start = items.findIndex((item) => !/^(system|developer)$/.test(Object(item).role));
  const opening = start < 0 ? items.length : start;
  return {
    system: textOf([body.system, body.instructions, items.slice(0, opening)]) || undefined,
    prompt: textOf(items.slice(Math.max(opening, items.findLastIndex(isModelsOwn) + 1))),
  };
}

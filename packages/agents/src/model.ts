import { z } from "zod";

/** The one tool that a model is offered. */
export interface MoveTool {
  name: string;
  description: string;
  parameters: { type: "object"; properties: Record<string, object>; required: string[] };
}

/** A JSON Schema that a whole reply must fit. */
export type ReplyFormat = MoveTool["parameters"];

const toolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string() });

/** A model's reply, the same from every provider. Logs store it unchanged. */
export const replySchema = z.object({
  text: z.string(),
  thinking: z.string().optional(),
  calls: z.array(toolCall),
  /** Why the reply ended early. No call in it is run. The last two are the provider's fault. */
  stop: z.enum(["truncated", "refusal", "malformed", "overflow", "aborted"]).optional(),
  /** The provider's own reason for `stop`, such as the category of a refusal. */
  detail: z.string().optional(),
  /** What had to be repaired before the reply could be read. It matters for fairness. */
  repairs: z.array(z.string()).optional(),
  /** The reply in the provider's own form, to be sent back in later requests. */
  native: z.unknown().optional(),
});

export type ToolCall = z.infer<typeof toolCall>;
export type Reply = z.infer<typeof replySchema>;

/** `input` is the whole prompt, cached parts included; `output` includes thinking. */
export type Tokens = {
  input: number;
  output: number;
  cache_read?: number;
  cache_write?: number;
  /** The part of `output` that was thinking. */
  reasoning?: number;
};

export interface Exchange {
  prompt: string;
  reply: Reply;
}

export interface Conversation {
  /** Names the seat, so that a provider can route its calls to one cache. */
  key: string;
  system: string;
  /** With `reply=text` there is none. */
  tool?: MoveTool;
  /** With `reply=text` and `constrain`, the schema that holds a reply to the legal moves. */
  format?: ReplyFormat;
  /** The most characters that the game allows in a remark. */
  sayLimit?: number;
  history: readonly Exchange[];
  prompt: string;
}

export interface ModelSettings {
  memory: "turn" | "match";
  reply: "tool" | "text";
  constrain: boolean;
  max_tokens: number;
  /** Whether the user chose `max_tokens`. Otherwise it is lowered to fit the server. */
  fixed_max_tokens?: boolean;
  effort?: string;
  temperature?: number;
  /** Added to the system prompt. */
  system?: string;
  /** The name of one of the game's strategies, unless `strategy_text` gives its text. */
  strategy?: string;
  strategy_text?: string;
  /** The server's own request fields. */
  body?: Record<string, unknown>;
}

export type ProviderKind = "anthropic" | "openai" | "ollama" | "compatible";

/** Where a model is, and the only key that may be sent there. */
export interface Endpoint {
  kind: ProviderKind;
  model: string;
  url: string;
  key?: string;
  /** The variable that the key came from, for messages. */
  keyVariable?: string;
  /** The Anthropic workspace, for a key that belongs to none. */
  workspace?: string;
  /** The service tier to ask for. Flex is cheaper, and often has to be waited for. */
  tier?: "flex";
  /** Whether `usage.cost` in a reply is the dollars charged, as it is at OpenRouter. */
  reportsCost?: boolean;
}

/** Who answered, as the reply has it. `host` is where a gateway sent the call. */
export interface Served {
  model: string;
  host?: string;
  fingerprint?: string;
}

/** How a request was changed because its server refused it. */
export interface Adjustments {
  max_tokens?: number;
  dropped?: string[];
}

export interface Completion {
  reply: Reply;
  served?: Served;
  adjusted?: Adjustments;
  /** Set if the server is Ollama, with the size of the model's context if it reports one. */
  ollama?: { context?: number };
  /** The server gave no reason for the reply's end, so it may have cut the reply short. */
  unexplained?: boolean;
  /** Zero where the provider gave no count. */
  tokens: Tokens;
  /** The part of `tokens.cache_write` that Anthropic keeps for an hour, at a higher price. */
  cachedForAnHour?: number;
  /** The service tier that answered, if the provider says. */
  tier?: string;
  /** What the provider says that it charged. */
  usd?: number;
}

/** The interface between the loop and a wire format. */
export interface Adapter {
  /** Streams one reply, and calls `onChunk` for each piece of it. */
  complete(
    conversation: Conversation,
    signal: AbortSignal,
    onChunk: () => void,
  ): Promise<Completion>;
  /** Reads the list of models or, given a name, the entry of one. It costs nothing. */
  models(path: string, signal: AbortSignal): Promise<unknown>;
}

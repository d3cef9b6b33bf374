import Anthropic from "@anthropic-ai/sdk";
import { readArguments } from "../call-repairs.ts";
import { brokenStream, reportedFault } from "../fault.ts";
import { jsonObject } from "../json.ts";
import type {
  Adapter,
  Completion,
  Conversation,
  Endpoint,
  ModelSettings,
  Reply,
} from "../model.ts";
import { MAX_TIMER_DELAY } from "../turn-clock.ts";
import { type EventReader, readEvents } from "./events.ts";
import { RequestFit } from "./fit.ts";
import { sdkFetch, unexpectedBody } from "./http.ts";
import { layOut } from "./lay-out.ts";
import { strictFormat } from "./strict-format.ts";
import { withBody } from "./with-body.ts";

/** These think by default, and hide it. Asking an earlier model for a summary would make it think. */
const THINKS_UNASKED = /claude-[a-z]+-([5-9]|\d\d)(?!\d)/;

/** Any other ending is the provider's. */
const STOPS: Partial<Record<Anthropic.StopReason, Reply["stop"]>> = {
  end_turn: undefined,
  tool_use: undefined,
  stop_sequence: undefined,
  max_tokens: "truncated",
  refusal: "refusal",
  schema_enforcement_failed: "malformed",
  model_context_window_exceeded: "overflow",
};

function requestOf(
  model: string,
  { memory, constrain, effort, temperature }: ModelSettings,
  conversation: Conversation,
  fit: RequestFit,
): Anthropic.MessageCreateParamsStreaming {
  const { tool, format } = conversation;
  const output_config: Anthropic.OutputConfig = {
    ...(effort && { effort: effort as Anthropic.OutputConfig["effort"] }),
    ...(format && { format: { type: "json_schema", schema: strictFormat(format) } }),
  };
  // Writing to the cache costs extra, so only what will be sent again is marked. Tools come first
  // in the prefix, and `constrain` changes them each turn.
  const cached = fit.allows("cache_control") && { cache_control: { type: "ephemeral" as const } };
  return {
    model,
    max_tokens: fit.maxTokens,
    stream: true,
    ...(THINKS_UNASKED.test(model) &&
      fit.allows("thinking", /adaptive|display|thinking(?![ `]+block)/i) && {
        thinking: { type: "adaptive", display: "summarized" },
      }),
    system: [{ type: "text", text: conversation.system, ...(!constrain && cached) }],
    ...(tool && {
      tools: [{ name: tool.name, description: tool.description, input_schema: tool.parameters }],
      ...(fit.allows("tool_choice", /tool_choice|disable_parallel/) && {
        tool_choice: { type: "auto", disable_parallel_tool_use: true },
      }),
    }),
    messages: layOut<Anthropic.MessageParam>(conversation, {
      user: (content) => ({ role: "user", content }),
      results: (results) => [
        {
          role: "user",
          content: results.map(({ id, text }) => ({
            type: "tool_result",
            tool_use_id: id,
            content: text,
          })),
        },
      ],
      assistant: (native) => [{ role: "assistant", content: native as Anthropic.ContentBlock[] }],
    }),
    ...(memory === "match" && cached),
    ...((effort || format) && { output_config }),
    ...(temperature !== undefined && { temperature }),
  };
}

/** A block, with the JSON of its input as it was written. */
interface Part {
  block: Anthropic.ContentBlock;
  json: string;
}

// The SDK's own accumulator completes JSON that was cut short, which could invent a move.
function extend(part: Part, delta: Anthropic.RawContentBlockDelta): void {
  const { block } = part;
  if (delta.type === "input_json_delta") part.json += delta.partial_json;
  if (delta.type === "text_delta" && block.type === "text") block.text += delta.text;
  if (block.type !== "thinking") return;
  if (delta.type === "thinking_delta") block.thinking += delta.thinking;
  if (delta.type === "signature_delta") block.signature = delta.signature;
}

function replyOf(parts: Iterable<Part>, end: Anthropic.RawMessageDeltaEvent.Delta): Reply {
  const native: Anthropic.ContentBlock[] = [];
  const ending = end.stop_reason;
  const stop = ending && Object.hasOwn(STOPS, ending) ? STOPS[ending] : "aborted";
  const reply: Reply = {
    text: "",
    calls: [],
    stop,
    detail: (stop === "aborted" ? ending : end.stop_details?.category) ?? undefined,
    native,
  };
  for (const { block, json } of parts) {
    if (block.type === "tool_use") {
      const written = json || JSON.stringify(block.input ?? {});
      reply.calls.push({ id: block.id, name: block.name, arguments: written });
      block.input = readArguments(written).input ?? {};
    }
    if (block.type === "thinking") reply.thinking = (reply.thinking ?? "") + block.thinking;
    if (block.type === "text") reply.text += block.text;
    // Blank text is refused when it is sent back. Blank thinking must be sent back.
    if (block.type !== "text" || block.text.trim() !== "") native.push(block);
  }
  return reply;
}

// The SDK's own stream hides pings, which are all that comes while thinking is hidden.
export class MessageReader implements EventReader {
  phase: EventReader["phase"] = "waiting";
  private readonly parts = new Map<number, Part>();
  private start?: Anthropic.Message;
  private end?: Anthropic.RawMessageDeltaEvent;

  constructor(private readonly onChunk: () => void) {}

  take(data: string): void {
    const given = jsonObject(data);
    if (given?.error) throw reportedFault(given);
    const event: Anthropic.RawMessageStreamEvent = Object(given);
    // An error that follows only the opening event comes before any work, and costs nothing.
    if (/^(content_block_|message_delta)/.test(event.type)) this.onChunk();
    if (event.type === "message_start") this.start = event.message;
    if (event.type === "message_stop") this.phase = "closed";
    if (event.type === "message_delta") {
      this.end = event;
      this.phase = "finished";
    }
    if (event.type === "content_block_start") {
      const block = event.content_block;
      this.parts.set(event.index, { block, json: "" });
      this.phase = block.type.endsWith("thinking") ? "thinking" : "writing";
    }
    const part = "index" in event && this.parts.get(event.index);
    if (part && event.type === "content_block_delta") extend(part, event.delta);
  }

  /** Takes a reply that was not streamed. */
  takeWhole(body: unknown): void {
    const { content, usage, ...delta } = Object(body);
    if (!Array.isArray(content)) throw unexpectedBody(body);
    this.start = Object(body);
    this.end = { type: "message_delta", delta, usage };
    for (const [index, block] of content.entries()) this.parts.set(index, { block, json: "" });
  }

  complete(): Completion {
    const { start, end } = this;
    if (!end) throw brokenStream();
    const count = (name: `${"" | "cache_read_" | "cache_creation_"}input_tokens`) =>
      end.usage?.[name] ?? start?.usage?.[name] ?? 0;
    const cache_read = count("cache_read_input_tokens");
    const cache_write = count("cache_creation_input_tokens");
    const input = count("input_tokens") + cache_read + cache_write;
    const reasoning = end.usage?.output_tokens_details?.thinking_tokens;
    return {
      reply: replyOf(this.parts.values(), end.delta),
      tokens: { input, output: end.usage?.output_tokens ?? 0, cache_read, cache_write, reasoning },
      cachedForAnHour: start?.usage?.cache_creation?.ephemeral_1h_input_tokens,
      served: start?.model ? { model: start.model } : undefined,
    };
  }
}

/** Anthropic's Messages API. */
export function adapter(
  { model, url, key, workspace }: Endpoint,
  settings: ModelSettings,
): Adapter {
  const client = new Anthropic({
    baseURL: url,
    apiKey: key,
    authToken: null,
    // Wins over ANTHROPIC_CUSTOM_HEADERS, which could otherwise swap the key.
    defaultHeaders: { "x-api-key": key, ...(workspace && { "anthropic-workspace-id": workspace }) },
    fetch: sdkFetch,
    maxRetries: 0,
    timeout: MAX_TIMER_DELAY,
    streamIdleTimeout: null,
    logLevel: "off",
    openTelemetry: false,
  });
  const fit = new RequestFit(settings);
  return {
    async complete(conversation, signal, onChunk) {
      const open = (signal: AbortSignal) =>
        fit.send(
          () => withBody(requestOf(model, settings, conversation, fit), settings.body),
          async (request) => (await client.messages.create(request, { signal }).asResponse()).body,
        );
      const reader = new MessageReader(onChunk);
      await readEvents(open, reader, signal, onChunk);
      return { ...reader.complete(), adjusted: fit.adjustments };
    },
    models: (path, signal) => client.get(`/v1/models${path}`, { signal }),
  };
}

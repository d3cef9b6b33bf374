import Anthropic from "@anthropic-ai/sdk";
import { brokenStream } from "../fault.ts";
import { jsonObject } from "../json.ts";
import type {
  Adapter,
  Completion,
  Conversation,
  Endpoint,
  ModelSettings,
  Reply,
} from "../model.ts";
import { LONGEST_DELAY } from "../turn-clock.ts";
import { sdkFetch } from "./http.ts";
import { layOut } from "./lay-out.ts";
import { strictFormat } from "./strict-format.ts";
import { withBody } from "./with-body.ts";

const STOPS: Partial<Record<Anthropic.StopReason, Reply["stop"]>> = {
  max_tokens: "truncated",
  refusal: "refusal",
  schema_enforcement_failed: "malformed",
  model_context_window_exceeded: "overflow",
};

function requestOf(
  model: string,
  { memory, constrain, max_tokens, effort, temperature }: ModelSettings,
  conversation: Conversation,
): Anthropic.MessageCreateParamsStreaming {
  const { tool, format } = conversation;
  const output_config: Anthropic.OutputConfig = {
    ...(effort && { effort: effort as Anthropic.OutputConfig["effort"] }),
    ...(format && { format: { type: "json_schema", schema: strictFormat(format) } }),
  };
  // Writing to the cache costs extra, so only what will be sent again is marked. Tools come first
  // in the prefix, and `constrain` changes them each turn.
  const cached = { cache_control: { type: "ephemeral" as const } };
  return {
    model,
    max_tokens,
    stream: true,
    system: [{ type: "text", text: conversation.system, ...(!constrain && cached) }],
    ...(tool && {
      tools: [{ name: tool.name, description: tool.description, input_schema: tool.parameters }],
      tool_choice: { type: "auto", disable_parallel_tool_use: true },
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
  const reply: Reply = {
    text: "",
    calls: [],
    stop: end.stop_reason ? STOPS[end.stop_reason] : undefined,
    detail: end.stop_details?.category ?? undefined,
    native,
  };
  for (const { block, json } of parts) {
    if (block.type === "tool_use") {
      const written = json || JSON.stringify(block.input ?? {});
      reply.calls.push({ id: block.id, name: block.name, arguments: written });
      block.input = jsonObject(written) ?? {};
    }
    if (block.type === "thinking") reply.thinking = (reply.thinking ?? "") + block.thinking;
    if (block.type === "text") reply.text += block.text;
    // Blank text is refused when it is sent back. Blank thinking must be sent back.
    if (block.type !== "text" || block.text.trim() !== "") native.push(block);
  }
  return reply;
}

async function read(
  events: AsyncIterable<Anthropic.RawMessageStreamEvent>,
  heard: () => void,
): Promise<Completion> {
  const parts = new Map<number, Part>();
  let start: Anthropic.Usage | undefined;
  let end: Anthropic.RawMessageDeltaEvent | undefined;
  for await (const event of events) {
    // An error that follows only the opening event comes before any work, and costs nothing.
    if (event.type !== "message_start") heard();
    if (event.type === "message_start") start = event.message.usage;
    if (event.type === "message_delta") end = event;
    if (event.type === "content_block_start") {
      const block = event.content_block;
      parts.set(event.index, { block, json: "" });
    }
    const part = "index" in event && parts.get(event.index);
    if (part && event.type === "content_block_delta") extend(part, event.delta);
  }
  if (!end) throw brokenStream();
  const count = (name: `${"" | "cache_read_" | "cache_creation_"}input_tokens`) =>
    end.usage?.[name] ?? start?.[name] ?? 0;
  const cache_read = count("cache_read_input_tokens");
  const cache_write = count("cache_creation_input_tokens");
  const input = count("input_tokens") + cache_read + cache_write;
  return {
    reply: replyOf(parts.values(), end.delta),
    tokens: { input, output: end.usage?.output_tokens ?? 0, cache_read, cache_write },
  };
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
    timeout: LONGEST_DELAY,
    streamIdleTimeout: null,
    logLevel: "off",
    openTelemetry: false,
  });
  return {
    async complete(conversation, signal, heard) {
      const request = withBody(requestOf(model, settings, conversation), settings.body);
      return read(await client.messages.create(request, { signal }), heard);
    },
    models: (path, signal) => client.get(`/v1/models${path}`, { signal }),
  };
}

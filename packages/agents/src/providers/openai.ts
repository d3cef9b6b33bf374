import OpenAI from "openai";
import { toResponseInputItems } from "openai/lib/responses/ResponseInputItems";
import type { Responses } from "openai/resources/responses/responses";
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
import { LONGEST_DELAY } from "../turn-clock.ts";
import { sdkFetch } from "./http.ts";
import { layOut } from "./lay-out.ts";
import { strictFormat } from "./strict-format.ts";
import { withBody } from "./with-body.ts";

/** GPT-5.6 and later charge for writing to the cache, and read it only up to a breakpoint. */
const HAS_BREAKPOINTS = /^gpt-(5[.-][6-9](?!\d)|[6-9]|[1-9]\d(?!-turbo))/;

/** These say that a call was accepted or is queued, not that the model has begun. */
const BEFORE_OUTPUT = /^response\.(created|queued|in_progress)$/;

/** The system prompt as a message, since `instructions` can hold no breakpoint. */
function cachedSystem(text: string): Responses.ResponseInputItem {
  const prompt_cache_breakpoint = { mode: "explicit" as const };
  return { role: "developer", content: [{ type: "input_text", text, prompt_cache_breakpoint }] };
}

function requestOf(
  { model, tier }: Endpoint,
  { memory, constrain, max_tokens, effort, temperature }: ModelSettings,
  conversation: Conversation,
): Responses.ResponseCreateParamsStreaming {
  const { tool, format } = conversation;
  const breakpoints = HAS_BREAKPOINTS.test(model);
  // Only what will be sent again is cached. `constrain` changes the start of the prompt each turn.
  const marked = breakpoints && !constrain;
  return {
    model,
    max_output_tokens: max_tokens,
    stream: true,
    store: false,
    prompt_cache_key: conversation.key,
    // OpenAI's own breakpoint follows the last message, which only memory=match sends again.
    ...(breakpoints && memory === "turn" && { prompt_cache_options: { mode: "explicit" } }),
    ...(!marked && { instructions: conversation.system }),
    service_tier: tier,
    ...(tool && {
      tools: [{ type: "function", ...tool, strict: false }],
      parallel_tool_calls: false,
    }),
    ...(format && {
      text: {
        format: { type: "json_schema", name: "move", strict: true, schema: strictFormat(format) },
      },
    }),
    input: [
      ...(marked ? [cachedSystem(conversation.system)] : []),
      ...layOut<Responses.ResponseInputItem>(conversation, {
        user: (content) => ({ role: "user", content }),
        results: (results) =>
          results.map(({ id, text }) => ({
            type: "function_call_output",
            call_id: id,
            output: text,
          })),
        assistant: (native) => toResponseInputItems(native as Responses.ResponseOutputItem[]),
      }),
    ],
    ...(effort && { reasoning: { effort: effort as OpenAI.ReasoningEffort } }),
    temperature,
  };
}

function replyOf(items: Responses.ResponseOutputItem[], end: Responses.Response): Reply {
  const reply: Reply = { text: "", calls: [], native: items };
  for (const item of items) {
    if (item.type === "function_call") {
      reply.calls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
      if (!jsonObject(item.arguments)) item.arguments = "{}";
    } else if (item.type === "reasoning") {
      const parts = [...(item.summary ?? []), ...(item.content ?? [])];
      reply.thinking = (reply.thinking ?? "") + parts.map(({ text }) => text).join("\n");
    } else if (item.type === "message") {
      for (const part of item.content) {
        if (part.type === "refusal") reply.stop = "refusal";
        reply.text += part.type === "refusal" ? part.refusal : part.text;
      }
    }
  }
  if (end.status === "incomplete") {
    reply.detail = end.incomplete_details?.reason;
    reply.stop = reply.detail === "content_filter" ? "refusal" : "truncated";
  }
  return reply;
}

// The SDK's stream helper fails on llama-server, whose events carry no output index.
async function read(
  events: AsyncIterable<Responses.ResponseStreamEvent>,
  heard: () => void,
): Promise<Completion> {
  const items: Responses.ResponseOutputItem[] = [];
  let end: Responses.Response | undefined;
  for await (const event of events) {
    if (event.type === "error") throw reportedFault(event);
    if (event.type === "response.failed") {
      if (event.response.usage?.output_tokens) heard();
      throw reportedFault(event.response.error);
    }
    // A keep-alive shows that the connection stands, not that the model is at work.
    if (event.type.startsWith("response.") && !BEFORE_OUTPUT.test(event.type)) heard();
    // Only these events are sure to hold the encrypted reasoning that must be sent back.
    if (event.type === "response.output_item.done") items.push(event.item);
    if (event.type === "response.completed" || event.type === "response.incomplete") {
      end = event.response;
    }
  }
  if (!end) throw brokenStream();
  const { usage } = end;
  return {
    reply: replyOf(items.length > 0 ? items : (end.output ?? []), end),
    tier: end.service_tier ?? undefined,
    tokens: {
      input: usage?.input_tokens ?? 0,
      output: usage?.output_tokens ?? 0,
      cache_read: usage?.input_tokens_details?.cached_tokens,
      cache_write: usage?.input_tokens_details?.cache_write_tokens,
    },
  };
}

/** OpenAI's Responses API. Its current models take tools nowhere else while they reason. */
export function adapter(endpoint: Endpoint, settings: ModelSettings): Adapter {
  const { url, key } = endpoint;
  const client = new OpenAI({
    baseURL: url,
    apiKey: key,
    adminAPIKey: null,
    // Wins over OPENAI_CUSTOM_HEADERS, which could otherwise swap the key.
    defaultHeaders: { authorization: `Bearer ${key}` },
    fetch: sdkFetch,
    maxRetries: 0,
    timeout: LONGEST_DELAY,
    logLevel: "off",
  });
  return {
    async complete(conversation, signal, heard) {
      const request = withBody(requestOf(endpoint, settings, conversation), settings.body);
      return read(await client.responses.create(request, { signal }), heard);
    },
    models: (path, signal) => client.get(`/models${path}`, { signal }),
  };
}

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
import { MAX_TIMER_DELAY } from "../turn-clock.ts";
import { type EventReader, readEvents } from "./events.ts";
import { RequestFit } from "./fit.ts";
import { sdkFetch, unexpectedBody } from "./http.ts";
import { layOut } from "./lay-out.ts";
import { strictFormat } from "./strict-format.ts";
import { withBody } from "./with-body.ts";

/** GPT-5.6 and later charge for writing to the cache, and read it only up to a breakpoint. */
const HAS_BREAKPOINTS = /^gpt-(5[.-][6-9](?!\d)|[6-9]|[1-9]\d(?!-turbo))/;

/** The models that reason, and so can be asked for a summary. */
const REASONS = /^(o\d|gpt-([5-9]|[1-9]\d(?!-turbo)))(?!.*chat)/;

/** These say that a call was accepted or is queued, not that the model has begun. */
const BEFORE_OUTPUT = /^response\.(created|queued|in_progress)$/;

/** The system prompt as a message, since `instructions` can hold no breakpoint. */
function cachedSystem(text: string): Responses.ResponseInputItem {
  const prompt_cache_breakpoint = { mode: "explicit" as const };
  return { role: "developer", content: [{ type: "input_text", text, prompt_cache_breakpoint }] };
}

function requestOf(
  { model, tier }: Endpoint,
  { memory, constrain, effort, temperature }: ModelSettings,
  conversation: Conversation,
  fit: RequestFit,
): Responses.ResponseCreateParamsStreaming {
  const { tool, format } = conversation;
  const breakpoints =
    HAS_BREAKPOINTS.test(model) &&
    fit.allows("prompt_cache_breakpoint", /prompt_cache_(options|breakpoint)/);
  // Only what will be sent again is cached. `constrain` changes the start of the prompt each turn.
  const marked = breakpoints && !constrain;
  const summary =
    (effort ? effort !== "none" : REASONS.test(model)) &&
    fit.allows("reasoning.summary", /summar|parameter:? .reasoning.?\.?$/i);
  const reasoning: OpenAI.Reasoning = {
    ...(effort && { effort: effort as OpenAI.ReasoningEffort }),
    ...(summary && { summary: "auto" }),
  };
  return {
    model,
    max_output_tokens: fit.maxTokens,
    stream: true,
    ...(fit.allows("store", /(parameter|property|field|argument)\W+store\b/i) && { store: false }),
    ...(fit.allows("prompt_cache_key") && { prompt_cache_key: conversation.key }),
    // OpenAI's own breakpoint follows the last message, which only memory=match sends again.
    ...(breakpoints && memory === "turn" && { prompt_cache_options: { mode: "explicit" } }),
    ...(!marked && { instructions: conversation.system }),
    service_tier: tier,
    ...(tool && {
      tools: [{ type: "function", ...tool, strict: false }],
      ...(fit.allows("parallel_tool_calls") && { parallel_tool_calls: false }),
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
    ...((effort || summary) && { reasoning }),
    temperature,
  };
}

/** Any other reason for an incomplete reply is the provider's. */
const STOPS = new Map<unknown, Reply["stop"]>([
  ["max_output_tokens", "truncated"],
  ["content_filter", "refusal"],
]);

function replyOf(items: Responses.ResponseOutputItem[], end: Responses.Response): Reply {
  const reply: Reply = { text: "", calls: [], native: items };
  for (const item of items) {
    if (item.type === "function_call") {
      reply.calls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
      if (!jsonObject(item.arguments)) item.arguments = "{}";
    } else if (item.type === "custom_tool_call") {
      reply.calls.push({ id: item.call_id, name: item.name, arguments: item.input });
    } else if (item.type.endsWith("_call") && "call_id" in item) {
      // A metered program may offer the tools that OpenAI defines, such as a shell.
      const { id: _, call_id, type, status: __, ...given } = Object(item);
      reply.calls.push({ id: call_id, name: type, arguments: JSON.stringify(given) });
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
  if (end.status && end.status !== "completed") {
    reply.detail = end.incomplete_details?.reason ?? end.status;
    reply.stop = STOPS.get(reply.detail) ?? "aborted";
  }
  return reply;
}

// The SDK's stream helper fails on llama-server, whose events carry no output index.
export class ResponseReader implements EventReader {
  phase: EventReader["phase"] = "waiting";
  private readonly items: Responses.ResponseOutputItem[] = [];
  private end?: Responses.Response;

  constructor(private readonly onChunk: () => void) {}

  take(data: string): void {
    const given = jsonObject(data);
    if (given?.error || given?.type === "error") throw reportedFault(given);
    if (!String(given?.type).startsWith("response.")) return;
    const event: Responses.ResponseStreamEvent = Object(given);
    if (event.type === "response.failed") {
      if (event.response.usage?.output_tokens) this.onChunk();
      throw reportedFault(event.response.error);
    }
    if (!BEFORE_OUTPUT.test(event.type)) this.onChunk();
    if (event.type === "response.output_item.added") {
      this.phase = event.item.type === "reasoning" ? "thinking" : "writing";
    }
    // Only these events are sure to hold the encrypted reasoning that must be sent back.
    if (event.type === "response.output_item.done") this.items.push(event.item);
    if (event.type === "response.completed" || event.type === "response.incomplete") {
      this.end = event.response;
      this.phase = "closed";
    }
  }

  /** Takes a reply that was not streamed. */
  takeWhole(body: unknown): void {
    const { output, error, usage } = Object(body);
    if (usage?.output_tokens) this.onChunk();
    if (error || !Array.isArray(output)) throw unexpectedBody(body);
    this.end = Object(body);
  }

  complete(): Completion {
    const { items, end } = this;
    if (!end) throw brokenStream();
    const { usage, model } = end;
    return {
      reply: replyOf(items.length > 0 ? items : (end.output ?? []), end),
      served: model ? { model } : undefined,
      tier: end.service_tier ?? undefined,
      tokens: {
        input: usage?.input_tokens ?? 0,
        output: usage?.output_tokens ?? 0,
        cache_read: usage?.input_tokens_details?.cached_tokens,
        cache_write: usage?.input_tokens_details?.cache_write_tokens,
        reasoning: usage?.output_tokens_details?.reasoning_tokens,
      },
    };
  }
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
    timeout: MAX_TIMER_DELAY,
    logLevel: "off",
  });
  const fit = new RequestFit(settings);
  return {
    async complete(conversation, signal, onChunk) {
      const open = (signal: AbortSignal) =>
        fit.send(
          () => withBody(requestOf(endpoint, settings, conversation, fit), settings.body),
          async (request) => (await client.responses.create(request, { signal }).asResponse()).body,
        );
      const reader = new ResponseReader(onChunk);
      await readEvents(open, reader, signal, onChunk);
      return { ...reader.complete(), adjusted: fit.adjustments };
    },
    models: (path, signal) => client.get(`/models${path}`, { signal }),
  };
}

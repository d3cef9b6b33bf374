import { ProviderFault } from "../fault.ts";
import type {
  Adapter,
  Completion,
  Conversation,
  Endpoint,
  ModelSettings,
  ReplyFormat,
} from "../model.ts";
import { readMove } from "../read-move.ts";
import { echoOf } from "./chat-echo.ts";
import { ChatReply } from "./chat-reply.ts";
import { readEvents } from "./events.ts";
import { RequestFit } from "./fit.ts";
import { isLlamaServer, readWhole, send, unexpectedBody } from "./http.ts";
import { layOut } from "./lay-out.ts";
import { dropsTools, propsAddress } from "./llama-server.ts";
import { callSchema, contextOf } from "./ollama.ts";
import { withBody } from "./with-body.ts";

/** How long a local server is given to describe its model. */
const LOOKUP_MILLISECONDS = 5000;

/** Left open, a small model's remark or its extra fields can run on to the limit of tokens. */
function bounded({ properties, ...format }: ReplyFormat, sayLimit?: number): object {
  const say = { ...properties.say, maxLength: sayLimit };
  return { ...format, properties: { ...properties, say }, additionalProperties: false };
}

function replyFormat(name: string, schema: object): object {
  return { type: "json_schema", json_schema: { name, schema } };
}

function requestOf(
  { kind, model, tier }: Endpoint,
  { constrain, effort, temperature }: ModelSettings,
  conversation: Conversation,
  fit: RequestFit,
): object {
  const { system, tool, format, sayLimit } = conversation;
  const messages = layOut<unknown>(conversation, {
    user: (content) => ({ role: "user", content }),
    results: (results) =>
      results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),
    assistant: (native) => [echoOf(native, fit)],
  });
  return {
    model,
    // Ollama ignores the newer max_completion_tokens.
    [fit.allows("max_tokens", /use .?max_completion_tokens/i)
      ? "max_tokens"
      : "max_completion_tokens"]: fit.maxTokens,
    stream: true,
    ...(fit.allows("stream_options", /stream_options|include_usage/) && {
      stream_options: { include_usage: true },
    }),
    messages: [{ role: "system", content: system }, ...messages],
    tools: tool && [{ type: "function", function: tool }],
    reasoning_effort: effort,
    temperature,
    service_tier: tier,
    ...(tool &&
      constrain &&
      kind === "ollama" && {
        response_format: replyFormat(
          tool.name,
          callSchema(tool.name, bounded(tool.parameters, sayLimit)),
        ),
      }),
    ...(format && { response_format: replyFormat("move", bounded(format, sayLimit)) }),
  };
}

/** Chat Completions, without OpenAI's SDK: that adds keys and headers from the environment. */
export function adapter(endpoint: Endpoint, settings: ModelSettings): Adapter {
  const { kind, model, url, key } = endpoint;
  const headers = {
    "content-type": "application/json",
    ...(key && { authorization: `Bearer ${key}` }),
  };
  async function get(address: string, signal: AbortSignal): Promise<unknown> {
    return readWhole((await send(address, { headers, signal })).body);
  }
  const lookUp = (address: string) =>
    get(address, AbortSignal.timeout(LOOKUP_MILLISECONDS)).catch(() => {});
  const fit = new RequestFit(settings);
  let ollama: Completion["ollama"];
  return {
    async complete(conversation, signal, onChunk) {
      const reply = new ChatReply(onChunk);
      async function open(signal: AbortSignal) {
        const { type, body } = await fit.send(
          () => withBody(requestOf(endpoint, settings, conversation, fit), settings.body),
          (request) =>
            send(`${url}/chat/completions`, { headers, body: JSON.stringify(request), signal }),
        );
        if (type.includes("event-stream")) return body;
        const whole = await readWhole(body);
        if (!Object(whole).choices) throw unexpectedBody(whole);
        reply.add(whole);
        return null;
      }
      await readEvents(open, reply, signal, onChunk);
      const calls = conversation.history.flatMap((exchange) => exchange.reply.calls);
      const completion = reply.complete(new Set(calls.map(({ id }) => id)));
      if (endpoint.reportsCost) completion.usd = reply.cost();
      if (!ollama && (kind === "ollama" || completion.served?.fingerprint === "fp_ollama")) {
        ollama = { context: contextOf(model, await lookUp(url.replace(/v1$/, "api/ps"))) };
      }
      const missed = conversation.tool && isLlamaServer(url) && readMove(completion.reply).cause;
      if (missed && dropsTools(await lookUp(propsAddress(url, model)))) {
        throw new ProviderFault("tools", "its chat template shows the model no tool");
      }
      return { ...completion, ollama, adjusted: fit.adjustments };
    },
    models: (path, signal) => get(`${url}/models${path}`, signal),
  };
}

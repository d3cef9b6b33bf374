import { createParser } from "eventsource-parser";
import { brokenStream } from "../fault.ts";
import { jsonObject } from "../json.ts";
import type { Adapter, Conversation, Endpoint, ModelSettings, ReplyFormat } from "../model.ts";
import { ChatReply } from "./chat-reply.ts";
import { readWhole, send, strayBody } from "./http.ts";
import { layOut } from "./lay-out.ts";
import { callFormat, filledContext } from "./ollama.ts";
import { withBody } from "./with-body.ts";

/** Left open, a small model's remark or its extra fields can run on to the limit of tokens. */
function replyFormat({ properties, ...format }: ReplyFormat): object {
  const bounded = { ...properties, say: { ...properties.say, maxLength: 200 } };
  const schema = { ...format, properties: bounded, additionalProperties: false };
  return { type: "json_schema", json_schema: { name: "move", schema } };
}

function requestOf(
  { kind, model, tier }: Endpoint,
  { constrain, max_tokens, effort, temperature }: ModelSettings,
  conversation: Conversation,
): object {
  const { system, tool, format } = conversation;
  const messages = layOut<unknown>(conversation, {
    user: (content) => ({ role: "user", content }),
    results: (results) =>
      results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),
    assistant: (native) => [native],
  });
  return {
    model,
    // Ollama ignores the newer max_completion_tokens.
    max_tokens,
    stream: true,
    stream_options: { include_usage: true },
    messages: [{ role: "system", content: system }, ...messages],
    tools: tool && [{ type: "function", function: tool }],
    reasoning_effort: effort,
    temperature,
    service_tier: tier,
    ...(tool && constrain && kind === "ollama" && { response_format: callFormat(tool) }),
    ...(format && { response_format: replyFormat(format) }),
  };
}

async function readStream(
  body: AsyncIterable<Uint8Array>,
  reply: ChatReply,
  heard: () => void,
): Promise<void> {
  let done = false;
  const parser = createParser({
    onEvent({ data }) {
      if (data.trim() === "[DONE]") done = true;
      else if (data.trim() !== "" && reply.add(jsonObject(data))) heard();
    },
  });
  const decoder = new TextDecoder();
  // Reading to the very end keeps the connection fit for the next call.
  for await (const chunk of body) parser.feed(decoder.decode(chunk, { stream: true }));
  if (!done && !reply.finish) throw brokenStream();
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
  return {
    async complete(conversation, signal, heard) {
      const request = JSON.stringify(
        withBody(requestOf(endpoint, settings, conversation), settings.body),
      );
      const outgoing = { headers, body: request, signal };
      const { type, body } = await send(`${url}/chat/completions`, outgoing);
      const reply = new ChatReply();
      if (type.includes("event-stream")) {
        await readStream(body, reply, heard);
      } else {
        const whole = await readWhole(body);
        if (!Object(whole).choices) throw strayBody(whole);
        reply.add(whole);
      }
      const calls = conversation.history.flatMap((exchange) => exchange.reply.calls);
      const completion = reply.complete(new Set(calls.map(({ id }) => id)));
      if (endpoint.reportsCost) completion.usd = reply.cost();
      const loaded = () => get(url.replace(/v1$/, "api/ps"), signal);
      if (kind === "ollama" && (await filledContext(model, completion.tokens.input, loaded))) {
        completion.reply.stop = "overflow";
      }
      return completion;
    },
    models: (path, signal) => get(`${url}/models${path}`, signal),
  };
}

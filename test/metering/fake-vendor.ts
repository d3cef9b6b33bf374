// Anthropic and OpenAI on loopback, for programs. Unlike fake-provider.ts, which checks the agent
// loop's requests, it takes any request and answers with every field that a strict SDK requires.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const VENDOR_KEY = "sk-vendor-0123456789";
const USAGE = { input: 1000, output: 50 };

function messages({ id, model, text, tool, cut, usage }) {
  const block = tool ? { type: "tool_use", id: `toolu_${id}`, ...tool } : { type: "text", text };
  const stop_reason = cut ? "max_tokens" : tool ? "tool_use" : "end_turn";
  const counts = { input_tokens: USAGE.input, output_tokens: USAGE.output, ...usage };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, usage: counts };
  const [empty, delta] = tool
    ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(tool.input) }]
    : [{ text: "" }, { type: "text_delta", text }];
  return {
    whole: { ...message, content: [block], stop_reason, stop_sequence: null },
    events: [
      { type: "message_start", message: { ...message, content: [], stop_reason: null } },
      { type: "content_block_start", index: 0, content_block: { ...block, ...empty } },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: USAGE.output } },
      { type: "message_stop" },
    ],
  };
}

function responses({ id, model, text, item: given, cut }) {
  const part = { type: "output_text", text, annotations: [] };
  const status = cut ? "incomplete" : "completed";
  const message = { type: "message", role: "assistant", content: [part] };
  const item = { id: `item_${id}`, status: "completed", ...(given ?? message) };
  const usage = {
    input_tokens: USAGE.input,
    input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
    output_tokens: USAGE.output,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: USAGE.input + USAGE.output,
  };
  const opening = { id: `resp_${id}`, object: "response", created_at: 1, model, error: null };
  const incomplete_details = cut ? { reason: "max_output_tokens" } : null;
  const whole = { ...opening, status, incomplete_details, output: [item], usage };
  const place = { item_id: item.id, output_index: 0, content_index: 0 };
  const writing = [
    { type: "response.output_item.added", output_index: 0, item: { ...item, content: [] } },
    { type: "response.content_part.added", ...place, part: { ...part, text: "" } },
    { type: "response.output_text.delta", ...place, delta: text },
  ];
  return {
    whole,
    events: [
      { type: "response.created", response: { ...opening, status: "in_progress", output: [] } },
      ...(given ? [] : writing),
      { type: "response.output_item.done", output_index: 0, item },
      { type: `response.${status}`, response: whole },
    ],
  };
}

function chat({ id, model, text, cut }, request) {
  const usage = { prompt_tokens: USAGE.input, completion_tokens: USAGE.output };
  const head = { id: `chat_${id}`, created: 1, model };
  const finish_reason = cut ? "length" : "stop";
  const message = { role: "assistant", content: text };
  const chunk = (delta, reason) => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  return {
    whole: { ...head, choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      chunk({ role: "assistant", content: "" }, null),
      chunk({ content: text }, null),
      chunk({}, finish_reason),
      ...(request.stream_options?.include_usage ? [{ ...head, choices: [], usage }] : []),
      "[DONE]",
    ],
  };
}

const FORMATS = {
  "/v1/messages": messages,
  "/v1/responses": responses,
  "/v1/chat/completions": chat,
};

function frame(event) {
  const data = typeof event === "string" ? event : JSON.stringify(event);
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
}

/**
 * `script` is given each model call and its number from 1. It may return `text`, a `tool` (Messages)
 * or an `item` (Responses); `cut` for a reply that met its limit; `status` and `body` for an error;
 * or `midway`, which is awaited before a stream's last events, and breaks the stream if it gives true.
 */
export async function startVendor(script = () => ({})) {
  const seen = [];
  const calls = [];
  const server = createServer(async (request, response) => {
    const { headers } = request;
    const path = request.url.split("?")[0];
    const body = JSON.parse((await readBody(request)) || "{}");
    const json = (status, value, more) => {
      response.writeHead(status, { "content-type": "application/json", ...more });
      response.end(JSON.stringify(value));
    };
    seen.push({ path, headers, body });
    const key = headers["x-api-key"] ?? headers.authorization?.slice("Bearer ".length);
    if (key !== VENDOR_KEY) return json(401, { error: { message: `Incorrect API key: ${key}` } });
    if (!FORMATS[path]) return json(200, { data: [], models: [], input_tokens: 7 });
    const id = calls.push(body);
    const reply = (await script(body, id)) ?? {};
    if (reply.status) return json(reply.status, reply.body, { "retry-after-ms": "1" });
    const { whole, events } = FORMATS[path]({ id, model: body.model, text: "4", ...reply }, body);
    if (!body.stream) return json(200, whole);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const frames = events.map(frame);
    const start = frames.splice(0, frames.length - 3).join("");
    await new Promise((written) => response.write(start, written));
    if (await reply.midway?.()) response.destroy();
    else response.end(frames.join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: VENDOR_KEY,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: VENDOR_KEY,
    CODEX_API_KEY: VENDOR_KEY,
  };
  return { seen, calls, env };
}

export const NO_CREDIT = {
  status: 400,
  body: {
    type: "error",
    error: {
      type: "invalid_request_error",
      message: "Your credit balance is too low to access the Anthropic API.",
    },
  },
};

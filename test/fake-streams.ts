// One reply, as the events of each wire format.

export interface Usage {
  /** The whole prompt, cached parts included. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  reasoning?: number;
}

export interface Content {
  id: string;
  signature: string;
  /** The model that the reply names. */
  served?: string;
  text?: string;
  thinking?: string;
  calls: { name: string; arguments: string }[];
  stop?: "length" | "refusal";
  /** Null reports none. */
  usage: Usage | null;
}

function halves(text: string): string[] {
  return [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
}

function messages({
  id,
  served,
  signature,
  text,
  thinking,
  calls,
  stop,
  usage,
}: Content): object[] {
  const blocks: [start: object, ...deltas: object[]][] = [];
  if (thinking !== undefined) {
    blocks.push([
      { type: "thinking", thinking: "", signature: "" },
      { type: "thinking_delta", thinking },
      { type: "signature_delta", signature },
    ]);
  }
  if (text) {
    blocks.push([
      { type: "text", text: "" },
      { type: "text_delta", text },
    ]);
  }
  for (const [index, call] of calls.entries()) {
    blocks.push([
      { type: "tool_use", id: `${id}_${index}`, name: call.name, input: {} },
      ...halves(call.arguments).map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ]);
  }
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = usage ?? {};
  const counted = {
    input_tokens: input - cacheRead - cacheWrite,
    cache_read_input_tokens: cacheRead,
    cache_creation_input_tokens: cacheWrite,
    output_tokens: 1,
  };
  const usual = calls.length > 0 ? "tool_use" : "end_turn";
  const stop_reason = stop === "length" ? "max_tokens" : (stop ?? usual);
  return [
    {
      type: "message_start",
      message: { id, model: served, role: "assistant", content: [], usage: counted },
    },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason },
      usage: {
        output_tokens: output,
        output_tokens_details: { thinking_tokens: usage?.reasoning },
      },
    },
    { type: "message_stop" },
  ];
}

function responses({ id, served, text, thinking, calls, stop, usage }: Content): object[] {
  const items: object[] = [];
  if (thinking !== undefined) {
    const summary = [{ type: "summary_text", text: thinking }];
    items.push({ type: "reasoning", id: `rs_${id}`, summary, encrypted_content: "sealed" });
  }
  if (text || stop === "refusal") {
    const part =
      stop === "refusal" ? { type: "refusal", refusal: "No." } : { type: "output_text", text };
    items.push({ type: "message", id: `msg_${id}`, role: "assistant", content: [part] });
  }
  for (const [index, call] of calls.entries()) {
    items.push({ type: "function_call", id: `fc_${index}`, call_id: `${id}_${index}`, ...call });
  }
  const status = stop === "length" ? "incomplete" : "completed";
  const response = {
    status,
    model: served,
    incomplete_details: stop === "length" ? { reason: "max_output_tokens" } : null,
    // Only the items' own events carry the encrypted reasoning.
    output: items.map((item) => ({ ...item, encrypted_content: undefined })),
    usage: usage && {
      input_tokens: usage.input,
      input_tokens_details: {
        cached_tokens: usage.cacheRead,
        cache_write_tokens: usage.cacheWrite,
      },
      output_tokens: usage.output,
      output_tokens_details: { reasoning_tokens: usage.reasoning },
    },
  };
  return [
    { type: "response.created", response: { status: "in_progress", output: [] } },
    ...(text ? [{ type: "response.output_text.delta", delta: text }] : []),
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    { type: `response.${status}`, response },
  ];
}

function chat({ id, served, text, thinking, calls, stop, usage }: Content): (object | string)[] {
  const deltas = [
    { role: "assistant", content: null },
    ...(thinking ? halves(thinking).map((reasoning_content) => ({ reasoning_content })) : []),
    ...(text ? [{ content: text }] : []),
    ...calls.flatMap(({ name, arguments: given }, index) => [
      { tool_calls: [{ index, id: `${id}_${index}`, type: "function", function: { name } }] },
      ...halves(given).map((half) => ({ tool_calls: [{ index, function: { arguments: half } }] })),
    ]),
  ];
  const usual = calls.length > 0 ? "tool_calls" : "stop";
  const finish_reason = stop === "refusal" ? "content_filter" : (stop ?? usual);
  const counted = usage && {
    prompt_tokens: usage.input,
    prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
    completion_tokens: usage.output,
    completion_tokens_details: { reasoning_tokens: usage.reasoning },
    total_tokens: usage.input + usage.output,
  };
  return [
    ...deltas.map((delta) => ({ model: served, choices: [{ delta, finish_reason: null }] })),
    { choices: [{ delta: {}, finish_reason }] },
    { choices: [], usage: counted },
    "[DONE]",
  ];
}

export const STREAMS = { messages, responses, chat };

// What the vendors refuse, as their documentation and their users' reports had it in January 2027.
import { createHash } from "node:crypto";

export type Api = "messages" | "responses" | "chat";

/** A message, a block of one, or an item: the three wire formats overlap enough for one type. */
interface Part {
  role?: string;
  type?: string;
  content?: string | Part[] | null;
  text?: string;
  output?: string;
  id?: string;
  call_id?: string;
  tool_use_id?: string;
  tool_call_id?: string;
  tool_calls?: Part[];
  function?: { arguments: unknown };
  arguments?: unknown;
  signature?: string;
  encrypted_content?: string;
}

export interface Body {
  model: string;
  messages?: Part[];
  input?: Part[];
  [field: string]: unknown;
}

function blocks(message?: Part): Part[] {
  const content = message?.content ?? [];
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function latestPrompt({ messages, input }: Body): string {
  const last = (messages ?? input)?.at(-1);
  const block = blocks(last).at(-1);
  return last?.output ?? block?.text ?? blocks(block)[0]?.text ?? "";
}

/** Binds a thinking block to the system prompt, the tools and the messages before it. */
export function signature({ system, tools, messages }: Body, before: number): string {
  const bound = JSON.stringify([system, tools, messages?.slice(0, before)]);
  return createHash("sha256").update(bound).digest("base64");
}

function isObjectText(text: unknown): boolean {
  try {
    return typeof text === "string" && JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}

function unpaired(calls: unknown[], results: unknown[]): string | undefined {
  if (calls.some((id) => !id) || new Set(calls).size < calls.length) return "ids must be unique";
  if (String(calls) !== String(results)) return "each tool call needs one result, right after it";
}

function messagesObjection(body: Body): string | undefined {
  const { messages = [] } = body;
  if (typeof body.max_tokens !== "number") return "max_tokens: Field required";
  if (/"(any|tool)"/.test(JSON.stringify(body.tool_choice ?? ""))) return "tool_choice is forced";
  if (/abled"/.test(JSON.stringify(body.thinking ?? ""))) return "thinking is always adaptive";
  if (messages.at(-1)?.role !== "user") return "This model does not support prefill";
  for (const [index, message] of messages.entries()) {
    const content = blocks(message);
    if (content.length === 0 || content.some(({ text }) => text?.trim() === "")) {
      return "text content blocks must contain non-whitespace text";
    }
    const thoughts = content.filter(({ type }) => type === "thinking");
    if (thoughts.some((block) => block.signature !== signature(body, index))) {
      return "The block is bound to a different conversation";
    }
    const calls = content.filter(({ type }) => type === "tool_use").map(({ id }) => id);
    const results = blocks(messages[index + 1]).slice(0, calls.length);
    const fault = unpaired(
      calls,
      results.map(({ tool_use_id }) => tool_use_id),
    );
    if (fault) return fault;
  }
}

function responsesObjection(body: Body): string | undefined {
  const { input = [] } = body;
  const ofType = (type: string) => input.filter((item) => item.type === type);
  if ("max_tokens" in body) return "Unknown parameter: 'max_tokens'";
  if (body.tools && !JSON.stringify(body.tools).includes('"strict":false'))
    return "'required' lacks 'say'";
  if (ofType("reasoning").some((item) => !item.encrypted_content)) {
    return "Items are not persisted when store is false";
  }
  const calls = ofType("function_call");
  if (!calls.every((call) => isObjectText(call.arguments))) return "arguments are not JSON";
  return unpaired(
    calls.map(({ call_id }) => call_id),
    ofType("function_call_output").map(({ call_id }) => call_id),
  );
}

function chatObjection(body: Body): string | undefined {
  const { messages = [] } = body;
  if (typeof body.tool_choice === "object") return "Invalid tool_choice type: 'object'";
  if (body.reasoning_effort === "none") return "reasoning_effort cannot be none";
  for (const [index, { role, content, tool_calls }] of messages.entries()) {
    if (!tool_calls && !String(content ?? "").trim()) return "content must not be empty";
    if ("channel" in Object(messages[index])) return "property 'channel' is unsupported";
    const before = messages[index - 1]?.role;
    if (role === "user" && (before === "user" || before === "tool")) return "roles must alternate";
  }
  const calls = messages.flatMap(({ tool_calls }) => tool_calls ?? []);
  if (!calls.every((call) => isObjectText(call.function?.arguments))) {
    return "invalid tool call arguments";
  }
  return unpaired(
    calls.map(({ id }) => id),
    messages.flatMap(({ tool_call_id }) => tool_call_id ?? []),
  );
}

/** Why a vendor would answer this request with 400. */
export function objection(api: Api, body: Body): string | undefined {
  if (body.stream !== true) return "This fake only streams";
  if (/"(oneOf|nullable|\$schema)"/.test(JSON.stringify(body.tools))) return "Unsupported keyword";
  if (!body.tools && (body.tool_choice || "parallel_tool_calls" in body))
    return "no tools are given";
  if (api === "chat") return chatObjection(body);
  const sampling = ["temperature", "top_p", "top_k"].find((name) => name in body);
  if (sampling) return `${sampling} is not supported with this model`;
  return api === "messages" ? messagesObjection(body) : responsesObjection(body);
}

// Nothing of ours stops a match where the server would take the request without it.
import { diagnose } from "@tiltyard/host";
import { describe, expect, test } from "vitest";
import { fakeProvider, play } from "./model-match.ts";

const refusal = (message, status = 400, code = undefined) => ({
  status,
  body: { error: { message, code } },
});

describe.each([
  [
    "vLLM",
    7700,
    (asked) =>
      refusal(
        `'max_tokens' or 'max_completion_tokens' is too large: ${asked}. This model's maximum context length is 8192 tokens and your request has 492 input tokens (${asked} > 8192 - 492).`,
      ),
  ],
  [
    "an older vLLM",
    7700,
    (asked) =>
      refusal(
        `This model's maximum context length is 8192 tokens. However, you requested ${asked + 492} tokens (492 in the messages, ${asked} in the completion).`,
      ),
  ],
  [
    "Groq",
    5500,
    (asked) =>
      refusal(
        `Request too large for model \`m\` on tokens per minute (TPM): Limit 6000, Requested ${asked + 500}, please reduce your message size and try again.`,
        413,
        "rate_limit_exceeded",
      ),
  ],
  ["DeepSeek", 8192, () => refusal("the valid range of max_tokens is [1, 8192]")],
  ["a server that names no limit", 8000, () => refusal("max_tokens is too large")],
])("%s", (_server, room, refuse) => {
  const script = ({ body }) => (body.max_tokens > room ? refuse(body.max_tokens) : {});

  test("gets a default max_tokens that fits, after one refusal, and the log says so", async () => {
    const fake = await fakeProvider([], { script });
    const match = await play(fake.spec());
    const { max_tokens } = fake.seen.at(-1).body;
    expect(match.result.reason).toBe("played");
    expect(fake.calls).toBe(match.of("call").length + 1);
    expect(max_tokens).toBeGreaterThan(0.8 * room);
    expect(match.of("call")[0].adjusted).toEqual({ max_tokens });
  });

  test.each([9000, 16_000])("never has a max_tokens of %i changed", async (given) => {
    const fake = await fakeProvider([], { script });
    const match = await play(`${fake.spec()}?max_tokens=${given}`);
    expect(match.stopped.message).toContain("Lower max_tokens");
    expect(fake.calls).toBe(1);
  });
});

test("doctor says what was adjusted", async () => {
  const script = ({ body }) => {
    if (body.stream_options) return refusal("Unknown field stream_options");
    return body.max_tokens > 4096 ? refusal("max_tokens must be at most 4096") : {};
  };
  const fake = await fakeProvider([], { script });
  const { problems, notes } = await diagnose({ agent: fake.spec() });
  expect(problems).toEqual([]);
  expect(notes.join()).toMatch(/lowered to 4096.*left out: stream_options/);
});

test("stops when the prompt leaves no room for a reply", async () => {
  const script = () =>
    refusal("maximum context length is 512 tokens (600 in the messages, 9 in the completion)");
  const fake = await fakeProvider([], { script });
  expect((await play(fake.spec())).stopped.message).toContain("too small a context");
});

test.each([
  ["ollama:small?", '"stream_options"', "Unrecognized request argument: stream_options"],
  [
    "ollama:small?",
    '"max_tokens"',
    "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.",
  ],
  ["ollama:small?", '"reasoning_content"', "property 'reasoning_content' is unsupported"],
  ["ollama:small?", '"content":""', "text content blocks must be non-empty"],
  [
    "openai:gpt-6-luna?",
    '"summary":"auto"',
    "Your organization must be verified to generate reasoning summaries.",
  ],
  ["openai:gpt-6-luna?", '"prompt_cache_key"', "Unknown parameter: 'prompt_cache_key'."],
  ["openai:gpt-6-luna?", '"parallel_tool_calls"', "Unknown parameter: 'parallel_tool_calls'."],
  [
    "anthropic:claude-haiku-5-5?",
    '"summarized"',
    "thinking.adaptive.display: Extra inputs are not permitted",
  ],
  [
    "anthropic:claude-haiku-5-5?",
    '"cache_control"',
    "cache_control: Extra inputs are not permitted",
  ],
])("%s plays on without %s", async (spec, field, message) => {
  const script = ({ body }) =>
    JSON.stringify(body).includes(field) ? refusal(message) : { thinking: "Hmm." };
  const fake = await fakeProvider([], { script });
  const match = await play(`${spec}memory=match`);
  expect(match.result.reason).toBe("played");
  expect(fake.calls).toBe(match.of("call").length + 1);
  expect(match.of("call").at(-1).adjusted.dropped).toHaveLength(1);
});

test.each(["anthropic:claude-opus-4-7", "openai:gpt-4.1"])(
  "asks %s, which does not think unasked, for no summary",
  async (spec) => {
    const fake = await fakeProvider();
    await play(`${spec}?price=1/1`);
    expect(JSON.stringify(fake.seen[0].body)).not.toMatch(/thinking|reasoning/);
  },
);

test("sends a reply back with whole blocks of reasoning, no channel and no null", async () => {
  const text = (fields) => ({
    reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }],
  });
  const sealed = { type: "reasoning.encrypted", index: 0, data: "abc" };
  const deltas = [
    { ...text({ text: "Centre", signature: "" }), channel: "analysis" },
    text({ text: " first." }),
    text({ signature: "signed" }),
    { reasoning_details: [sealed] },
    { tool_calls: [{ id: "a", function: { name: "make_move", arguments: '{"move":"4"}' } }] },
  ];
  const events = [...deltas.map((delta) => ({ choices: [{ delta }] })), "[DONE]"];
  const fake = await fakeProvider([{ events }]);
  const match = await play(`${fake.spec()}?memory=match`);
  expect(fake.calls).toBe(match.of("call").length);
  expect(fake.seen[1].body.messages[2]).toMatchObject({
    content: "",
    reasoning_details: [{ text: "Centre first.", signature: "signed" }, sealed],
  });
});

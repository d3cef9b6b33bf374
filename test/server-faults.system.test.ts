// Faults that users have reported of compatible servers, each as the least reply that shows it.
import { resumeMatch } from "@tiltyard/host";
import { expect, test } from "vitest";
import { fakeProvider, play } from "./model-match.ts";

const FOUR = '{"move":"4"}';
const WRITTEN = `{"name":"make_move","arguments":${FOUR}}`;

const call = (given, id = "a") => ({ id, function: { name: "make_move", arguments: given } });
const whole = (message, usage) => ({
  body: { choices: [{ message, finish_reason: "stop" }], usage },
});
const streamed = (...deltas) => ({
  events: [...deltas.map((delta) => ({ choices: [{ delta }] })), "[DONE]"],
});

/** With memory, so that the fake also judges how the reply is sent back. */
async function meet(...replies) {
  const fake = await fakeProvider(replies);
  const match = await play(`${fake.spec()}?memory=match`);
  return { ...match, fake, first: match.of("call")[0] };
}

const REPAIRED = [
  ["arguments as an object", { tool_calls: [call({ move: "4" })] }, /object/],
  ["an empty id", { tool_calls: [call(FOUR, "")] }, /id/],
  ["one id twice", { tool_calls: [call(FOUR), call(FOUR)] }, /id/],
  ["drafts as calls", { tool_calls: [call('{"move":"1"}'), call(FOUR, "b")] }, /last counts/],
  ["a number for a string", { tool_calls: [call('{"move":4}')] }, /number/],
  ["a JSON call in text", { content: WRITTEN, tool_calls: null }, /in text/],
  ["a Python call in text", { content: "[make_move(move=4)]" }, /in text/],
  ["thinking with no opening tag", { content: `Or 3?</think>${WRITTEN}` }, /in text/],
  [
    "an XML call in text",
    {
      content:
        "<tool_call><function=make_move><parameter=move>\n4\n</parameter></function></tool_call>",
    },
    /in text/,
  ],
];

test.each(REPAIRED)("plays through %s, and logs the repair", async (_fault, message, repair) => {
  for (const form of [whole, streamed]) {
    const match = await meet(form(message));
    expect(match.moves[0]).toEqual({ seat: 0, move: "4" });
    expect(String(match.first.reply.repairs)).toMatch(repair);
    expect(match.result.reason).toBe("played");
  }
});

test.each([
  ["broken JSON", whole({ tool_calls: [call('{"move":')] }), "malformed"],
  [
    "a call left in thinking",
    whole({ content: null, reasoning: `<tool_call>${WRITTEN}` }),
    "blank",
  ],
  ["a dropped call", whole({ content: "" }, { completion_tokens: 40 }), "blank"],
  [
    "a 500 for bad output",
    { status: 500, body: { error: "error parsing tool call" } },
    "malformed",
  ],
  [
    "a cut reply that is called complete",
    whole({ tool_calls: [call('{"mo')] }, { completion_tokens: 16_000 }),
    "truncated",
  ],
])("counts %s as the model's attempt", async (_fault, reply, cause) => {
  const match = await meet(reply);
  expect(match.of("refused")).toMatchObject([{ move: "", cause }]);
  expect(match.result.reason).toBe("played");
});

test.each([
  ["an error under status 200", { body: { error: { code: 429, message: "busy" } } }],
  ["no choices", { body: { choices: [] } }],
  ["a web page", { body: "<html>Welcome</html>" }],
  ["an error in the stream", { events: [{ error: { message: "overloaded" } }] }],
  ["a stream with no end", { events: [{ choices: [{ delta: { tool_calls: [call(FOUR)] } }] }] }],
])("retries %s, and blames no agent", async (_fault, reply) => {
  const match = await meet(reply);
  expect(match.fake.calls).toBe(match.of("call").length + 1);
  expect(match.of("refused")).toEqual([]);
  expect(match.result.reason).toBe("played");
});

test("keeps an id apart from those of earlier turns", async () => {
  const same = whole({ tool_calls: [call(FOUR)] });
  expect((await meet(same, same)).result.reason).toBe("played");
});

test("sends back reasoning and thought signatures", async () => {
  const extra_content = { google: { thought_signature: "signed" } };
  const { fake } = await meet(
    streamed(
      { reasoning_content: "Centre " },
      { reasoning_content: "first.", tool_calls: [{ ...call(FOUR), extra_content }] },
    ),
  );
  expect(fake.seen[1].body.messages[2]).toMatchObject({
    reasoning_content: "Centre first.",
    tool_calls: [{ extra_content }],
  });
});

test("reads an error that comes in an array", async () => {
  const match = await meet({ status: 400, body: [{ error: { message: "No signature" } }] });
  expect(match.stopped.message).toContain("refused the request (400 No signature)");
});

test("sends no effort or tool choice unasked, and never drops a setting that is refused", async () => {
  const fake = await fakeProvider();
  await play(fake.spec());
  expect(Object.keys(fake.seen[0].body).join()).not.toMatch(/effort|tool_choice|temperature/);
  for (const spec of [
    `${fake.spec()}?effort=none`,
    "anthropic:a?temperature=0&price=1/1",
    "openai:a?temperature=0&price=1/1",
  ]) {
    const match = await play(spec);
    expect(match.moves).toEqual([]);
    expect(match.stopped.message).toMatch(/400 (reasoning_effort|temperature)/);
  }
});

test("keeps thinking out of what the other seats hear", async () => {
  const match = await meet({ say: "secret plan</think>Hello" });
  expect(match.of("move")[0].say).toBe("Hello");
});

test("counts thinking that only the total shows", async () => {
  const usage = { prompt_tokens: 300, completion_tokens: 0, total_tokens: 360 };
  const match = await meet(whole({ tool_calls: [call(FOUR)] }, usage));
  expect(match.first.tokens).toEqual({ input: 300, output: 60 });
});

test("stops with advice when the prompt was truncated, and never plays that reply", async () => {
  const fake = await fakeProvider([{ move: "1", usage: { input: 20, output: 9 } }, { move: "7" }]);
  const match = await play("ollama:small");
  expect(match).toMatchObject({ moves: [], result: null, stopped: { cause: "provider" } });
  expect(match.stopped.message).toMatch(/truncated.*OLLAMA_CONTEXT_LENGTH/);
  expect((await resumeMatch(match.log)).moves[0].move).toBe("7");
  expect(fake.seen[1].body).toEqual(fake.seen[0].body);
});

test.each([
  ["is cut to Ollama's context", 3000, 4096, 0],
  ["stops growing", 1500, 2000, 2],
])("stops when a prompt of a plausible count %s", async (_how, words, input, moves) => {
  await fakeProvider([], { usage: { input, output: 9 } });
  const match = await play(`ollama:small?memory=match&system=${"think+".repeat(words)}`);
  expect(match.stopped.message).toContain("too small a context");
  expect(match.moves).toHaveLength(moves);
});

test("stops when the server has dropped the whole question", async () => {
  const match = await meet({ status: 500, body: { error: "no user query found in messages" } });
  expect(match.stopped.message).toContain("too small a context");
  expect(match.fake.calls).toBe(1);
});

test.each([
  [8192, 4200, "played"],
  [5000, 5000, undefined],
])(
  "believes Ollama that its context is %i, at %i tokens",
  async (context_length, input, reason) => {
    const loaded = [{ name: "a:latest", context_length }];
    await fakeProvider([], { loaded, usage: { input, output: 9 } });
    expect((await play("ollama:a")).result?.reason).toBe(reason);
  },
);

test("asks Ollama for a reply in the form of a legal call under constrain=true", async () => {
  const fake = await fakeProvider([{ text: WRITTEN }]);
  expect((await play("ollama:small?constrain=true")).moves[0].move).toBe("4");
  const { response_format, tools } = fake.seen[0].body;
  const { properties, ...parameters } = tools[0].function.parameters;
  expect(response_format.json_schema.schema.properties.arguments).toEqual({
    ...parameters,
    properties: { ...properties, say: { ...properties.say, maxLength: 200 } },
    additionalProperties: false,
  });
});

test("plays a finished reply that is followed by neither [DONE] nor the end of the body", async () => {
  const events = [{ choices: [{ delta: { tool_calls: [call(FOUR)] }, finish_reason: "stop" }] }];
  const match = await meet({ events, keepAlive: ": ping\n\n" });
  expect(match.moves[0].move).toBe("4");
  expect(match.fake.calls).toBe(match.of("call").length);
});

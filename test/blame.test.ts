// A model loses a turn only for what it wrote itself.
import { spending } from "@tiltyard/engine";
import { afterAll, describe, expect, test, vi } from "vitest";
import { AT_ONCE, fakeProvider, play } from "./model-match.ts";

vi.mock("../packages/agents/src/retry-delay.ts", async (original) => {
  const real = await original();
  return { ...real, retryDelay: (...given) => real.retryDelay(...given) && 1 };
});
afterAll(() => vi.doUnmock("../packages/agents/src/retry-delay.ts"));

const CLAUDE = "anthropic:claude?price=1/1";
const GPT = "openai:gpt?price=1/1";
const LOCAL = "ollama:small?price=1/1";
const FOUR = '{"move":"4"}';

const chunk = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
const piece = (given, name) => ({
  tool_calls: [{ index: 0, function: { name, arguments: given } }],
});
const chatEnding = (reason) => [
  { ...chunk({ content: "" }, reason), usage: { prompt_tokens: 400, completion_tokens: 9 } },
  "[DONE]",
];
const messagesEnding = (stop_reason) => [
  { type: "message_delta", delta: { stop_reason }, usage: { input_tokens: 400, output_tokens: 9 } },
  { type: "message_stop" },
];
const responsesEnding = (reason) => [
  {
    type: "response.incomplete",
    response: {
      status: "incomplete",
      incomplete_details: { reason },
      usage: { input_tokens: 400, output_tokens: 9 },
    },
  },
];

test.each([
  [LOCAL, "insufficient_system_resource", chatEnding],
  [LOCAL, "abort", chatEnding],
  [LOCAL, null, chatEnding],
  [CLAUDE, "pause_turn", messagesEnding],
  [GPT, "reasoning_deadline_exceeded", responsesEnding],
])(
  "%s: the ending %s is retried, billed by its count, and never an attempt",
  async (spec, reason, ending) => {
    await fakeProvider([], { script: () => ({ events: ending(reason) }) });
    const match = await play(spec);
    expect(match).toMatchObject({ result: null, stopped: { cause: "provider" } });
    expect(match.stopped.message).toContain(reason ?? "no reason");
    expect(match.of("refused")).toEqual([]);
    expect(match.cost_usd).toBeCloseTo((6 * 409) / 1e6, 9);
  },
);

test.each([
  ["I think that the best", "", 0],
  ["I think that the best", "&reply=text", 0],
  ["<think>The middle", "", 0],
  ["Move: 4", "&reply=text", 1],
])("%j with no reason for its end is never refused (%s)", async (content, settings, moves) => {
  await fakeProvider([{ events: [chunk({ content }), "[DONE]"] }]);
  const match = await play(LOCAL + settings);
  expect(match.of("refused")).toEqual([]);
  const [first] = match.of("call");
  expect(first).toMatchObject(
    moves ? { reply: { move: "4" } } : { discarded: expect.stringContaining("no reason") },
  );
});

test("a call that a server announces and never sends is the provider's fault", async () => {
  await fakeProvider([{ events: [chunk({ content: "" }, "tool_calls"), "[DONE]"] }]);
  const match = await play(LOCAL);
  expect(match.of("refused")).toEqual([]);
  expect(match.of("call")[0].reply.detail).toBe("tool_calls and sent no call");
  expect(match.result.reason).toBe("played");
});

test.each([
  [400, "Failed to parse input: unknown field"],
  [400, "Failed to parse input at pos 7: unknown field"],
  [500, "Failed to parse tool call arguments as JSON"],
])("%i %s is not the model's fault, and costs nothing", async (status, message) => {
  const body = { error: { message } };
  await fakeProvider([], { script: () => ({ status, body, headers: AT_ONCE }) });
  const match = await play(LOCAL);
  expect(match).toMatchObject({ result: null, cost_usd: 0, stopped: { cause: "provider" } });
});

test.each([
  [400, { code: "tool_use_failed", failed_generation: `<function=make_move${FOUR}</function>` }],
  [500, { message: `Failed to parse input at pos 0: [TOOL_CALLS]make_move[ARGS]${FOUR}` }],
])("plays a plain call that a server quotes under status %i", async (status, error) => {
  await fakeProvider([{ status, body: { error } }]);
  const match = await play(`${LOCAL}&memory=match`);
  expect(match.of("call")[0].reply).toMatchObject({ move: "4", repairs: ["call in text"] });
  expect(match.result.reason).toBe("played");
});

test.each([
  ["{} and then whole", [piece("{}", "make_move"), piece(FOUR)]],
  ["as an empty object and then whole", [piece({}, "make_move"), piece(FOUR, "make_move")]],
  ["whole and then {}", [piece(FOUR, "make_move"), piece("{}", "make_move")]],
  ["in pieces and then whole", [piece('{"move"', "make_move"), piece(':"4"}'), piece(FOUR)]],
  ["as a growing whole", [piece('{"mo', "make_move"), piece('{"move":'), piece(FOUR)]],
  ["after a name in pieces", [piece("", "make_"), piece("", "move"), piece(FOUR)]],
])("plays arguments streamed %s, and sends them back whole", async (_how, deltas) => {
  const events = [...deltas.map((delta) => chunk(delta)), chunk({}, "tool_calls"), "[DONE]"];
  const fake = await fakeProvider([{ events }]);
  const match = await play(`${LOCAL}&memory=match`);
  expect(match.of("refused")).toEqual([]);
  expect(match.moves[0].move).toBe("4");
  expect(fake.seen[1].body.messages[2].tool_calls).toMatchObject([
    { function: { name: "make_move", arguments: FOUR } },
  ]);
});

test.each([CLAUDE, GPT, LOCAL])(
  "%s: plays a whole reply whose connection stays open",
  async (spec) => {
    const fake = await fakeProvider([], { script: () => ({ open: true }) });
    const match = await play(spec, { clock: 2 });
    expect(match.result.reason).toBe("played");
    expect(match.of("call")).toHaveLength(fake.calls);
    expect(match.cost_usd).toBeCloseTo(spending(match.of("call")).usd, 9);
  },
);

describe.each([
  [
    CLAUDE,
    { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
    'event: ping\ndata: {"type":"ping"}\n\n',
  ],
  [
    GPT,
    { type: "response.output_item.added", item: { type: "reasoning" } },
    'event: keepalive\ndata: {"type":"keepalive"}\n\n',
  ],
  [LOCAL, chunk({ reasoning: "Hmm." }), ": PROCESSING\n\n"],
])("%s", (spec, thinking, keepAlive) => {
  test("loses on time while it thinks unseen", async () => {
    await fakeProvider([{ events: [thinking], keepAlive }]);
    expect((await play(spec, { clock: 0.4 })).result).toMatchObject({ reason: "timeout" });
  });

  test.each([
    ["in a queue", { events: [], keepAlive }],
    ["on a dead connection", { events: [thinking], open: true }],
  ])("does not lose %s", async (_where, reply) => {
    await fakeProvider([reply]);
    expect((await play(spec, { clock: 0.1 })).stopped.message).toContain("went silent");
  });
});

describe("Ollama with a context of 4,096", () => {
  const loaded = [{ name: "small:latest", context_length: 4096 }];
  const withWords = (words) => `ollama:small?memory=match&system=${"think+".repeat(words)}`;

  test("plays on when it counts only the tokens that were not cached", async () => {
    await fakeProvider([], { loaded, usage: { input: 31, output: 9 } });
    expect((await play(withWords(1500))).result.reason).toBe("played");
  });

  test.each([[loaded], [undefined]])("is caught cutting a prompt to half: %j", async (loaded) => {
    await fakeProvider([], { loaded, usage: { input: 2050, output: 9 } });
    const match = await play(withWords(1500));
    expect(match.stopped.message).toContain("too small a context");
    expect(match.moves).toEqual([]);
  });

  test("plays on when a conversation merely grows through 2,050 tokens", async () => {
    const script = ({ number }) => ({ usage: { input: 1850 + 100 * number, output: 9 } });
    await fakeProvider([], { loaded, script });
    expect((await play(withWords(1200))).result.reason).toBe("played");
  });

  test("is caught by a prompt that cannot fit, whatever it counts", async () => {
    await fakeProvider([], { loaded, usage: { input: 31, output: 9 } });
    expect((await play(withWords(4200))).stopped.message).toContain("too small a context");
  });
});

test("shows what OpenRouter's provider said", async () => {
  const metadata = { provider_name: "Novita", raw: '{"message":"top_k is wrong"}' };
  const error = { message: "Provider returned error", code: 400, metadata };
  await fakeProvider([{ status: 400, body: { error } }]);
  expect((await play(LOCAL)).stopped.message).toMatch(/Novita.*top_k is wrong/);
});

// What a call's line holds of the reply, and what it never holds.
import { expect, test } from "vitest";
import { FAKE_KEY } from "../../../../test/fake-provider.ts";
import { fakeProvider, play } from "../../../../test/model-match.ts";

const CLAUDE = "anthropic:claude?price=1/1";
const GPT = "openai:gpt?price=1/1";
const LOCAL = "ollama:small?price=1/1&key_env=OPENAI_API_KEY";

const tool_calls = [{ id: "a", function: { name: "make_move", arguments: '{"move":"4"}' } }];
const streamed = (...deltas) => ({
  events: [...[...deltas, { tool_calls }].map((delta) => ({ choices: [{ delta }] })), "[DONE]"],
});

test.each([CLAUDE, GPT, LOCAL])("%s logs who answered, and its reasoning tokens", async (spec) => {
  await fakeProvider([{ served: "dated-2027", usage: { input: 400, output: 90, reasoning: 70 } }]);
  const [call] = (await play(spec)).of("call");
  expect(call.served).toEqual({ model: "dated-2027" });
  expect(call.tokens).toEqual({ input: 400, output: 90, reasoning: 70 });
});

test("logs a gateway's host and fingerprint", async () => {
  const choices = [{ message: { tool_calls }, finish_reason: "tool_calls" }];
  await fakeProvider([
    { body: { model: "m", provider: "Groq", system_fingerprint: "fp_1", choices } },
  ]);
  const [call] = (await play(LOCAL)).of("call");
  expect(call.served).toEqual({ model: "m", host: "Groq", fingerprint: "fp_1" });
});

test.each([
  { reasoning_content: "Plan." },
  { reasoning_content: "", reasoning: "Plan." },
  { thinking: "Plan." },
  { reasoning: "Plan.", reasoning_details: [{ type: "reasoning.text", text: "Plan." }] },
  { reasoning_details: [{ type: "reasoning.summary", summary: "Plan." }] },
  { content: [{ type: "thinking", thinking: [{ type: "text", text: "Plan." }] }] },
  { content: "<think>\nPlan.\n</think>\n" },
  { content: "<thought>Plan.</thought>" },
  { content: "Plan.[/THINK]" },
])("logs the thinking in %j", async (delta) => {
  await fakeProvider([streamed(delta)]);
  const [call] = (await play(LOCAL)).of("call");
  expect(call.reply).toMatchObject({ thinking: "Plan.", text: "", move: "4" });
});

const [HEAD, TAIL] = [FAKE_KEY.slice(0, 9), FAKE_KEY.slice(9)];
const everywhere = {
  text: `Billed to ${FAKE_KEY}`,
  thinking: FAKE_KEY,
  served: FAKE_KEY,
  calls: [
    { name: "make_move", arguments: `{"move":"4","say":"${FAKE_KEY.replace("s", "\\u0073")}"}` },
  ],
};
const detail = (text, index) => ({ reasoning_details: [{ type: "reasoning.text", text, index }] });

test.each([
  [CLAUDE, everywhere],
  [GPT, everywhere],
  [LOCAL, everywhere],
  [LOCAL, { move: FAKE_KEY }],
  [LOCAL, streamed({ content: HEAD }, { content: TAIL })],
  [LOCAL, streamed(detail(HEAD, 0), detail(TAIL, 1))],
  [LOCAL, { status: 500, body: { error: `Failed to parse input at pos 0: ${FAKE_KEY}` } }],
])("%s lets a quoted key reach neither the log nor a request: %#", async (spec, reply) => {
  const fake = await fakeProvider([reply]);
  const match = await play(`${spec}&memory=match`);
  const everything = JSON.stringify([match.lines, match.moves, fake.seen.map(({ body }) => body)]);
  expect(match.result.reason).toBe("played");
  expect(everything).toContain("[key]");
  expect(everything).not.toContain(TAIL);
});

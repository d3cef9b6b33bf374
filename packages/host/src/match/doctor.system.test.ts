import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, tiltyard } from "../../../../test/cli.ts";
import { fakeProvider } from "../../../../test/model-match.ts";
import { diagnose } from "./doctor.ts";

const examine = (agent, options) => diagnose({ agent, out: join(scratch(), "log"), ...options });

test.each(["ollama:llama", "bot:greedy"])("passes %s after three turns", async (agent) => {
  const fake = await fakeProvider();
  expect(await examine(agent)).toMatchObject({ moves: 3, problems: [], notes: [] });
  expect(fake.calls).toBe(agent.startsWith("bot") ? 0 : 3);
});

test.each([
  [/No tool calling.*constrain=true/, { text: "Four." }],
  [/cannot call tools/, { status: 400, body: { error: "llama does not support tools" } }],
  [/Illegal moves, such as "9"/, { move: "9" }],
  [/cut off.*Raise max_tokens/, { stop: "length" }],
  [/too small a context.*num_ctx/, { usage: { input: 10, output: 10 } }],
  [/wants a key/, { status: 401 }],
  [/ollama pull llama/, { status: 404 }],
  [/Too slow.*raise --clock/, { drip: 10 }],
])("finds %s", async (problem, reply) => {
  await fakeProvider([reply]);
  const { problems } = await examine("ollama:llama", { clock: reply.drip ? 2 : 60 });
  expect(problems).toEqual([expect.stringMatching(problem)]);
});

test("a reply that is cut off at a lowered max_tokens is not told to raise it", async () => {
  const message = "max_tokens must be less than or equal to 1024";
  await fakeProvider([{ status: 400, body: { error: { message } } }, { stop: "length" }]);
  const { problems } = await examine("ollama:llama");
  expect(problems).toEqual([expect.stringMatching(/uses up 1024 tokens, all that its server/)]);
});

test("notes what does no harm", async () => {
  await fakeProvider([{ move: 4 }]);
  const { problems, notes } = await examine("gpt");
  expect(problems).toEqual([]);
  expect(notes.join()).toMatch(/move as a number/);
});

test("the command exits 1 for the agent's fault, 4 for the provider's and 0 for none", async () => {
  const { env } = await fakeProvider([{ status: 401 }, { move: "9" }]);
  const run = () => tiltyard(["doctor", "ollama:llama"], { env });
  expect(await run()).toMatchObject({ code: 4, stdout: expect.stringContaining("wants a key") });
  expect(await run()).toMatchObject({ code: 1, stdout: expect.stringContaining("Illegal") });
  expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining("ready to play") });
});

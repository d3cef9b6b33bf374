import { VERSION } from "@tiltyard/engine";
import { expect, test, vi } from "vitest";
import { FAKE_KEY } from "../../../../test/fake-provider.ts";
import { fakeProvider, play } from "../../../../test/model-match.ts";
import { defineAgent, parseAgent } from "../specs/agent.ts";

test("claude and gpt are logged by their full names, under the release's version", async () => {
  await fakeProvider();
  const match = await play(["Claude", "gpt?effort=low"]);
  expect(match.agents).toEqual(["anthropic:claude-haiku-5-5", "openai:gpt-6-luna?effort=low"]);
  expect(match.lines[0].tiltyard).toBe(VERSION);
  expect(match.cost_usd).toBeGreaterThan(0);
});

test("a config's own claude wins over the short name", () => {
  const declared = [defineAgent({ name: "claude", spec: "anthropic:claude-opus-5-6" })];
  expect(parseAgent("claude", declared).spec).toBe("anthropic:claude-opus-5-6");
  expect(() => parseAgent("claude?effort=low", declared)).toThrow(/The config has an agent/);
  expect(parseAgent("claude=bot:random").spec).toBe("bot:random");
});

test.each([
  ["GEMINI", "gemini:gemini-2.5-flash"],
  ["OPENROUTER", "openrouter:anthropic/claude-haiku-5.5"],
])("%s_API_KEY seats %s at its listed price", async (prefix, spec) => {
  const fake = await fakeProvider();
  vi.stubEnv(`${prefix}_BASE_URL`, `${fake.url}/v1`);
  vi.stubEnv(`${prefix}_API_KEY`, "");
  await expect(play(spec)).rejects.toThrow(`Set ${prefix}_API_KEY`);
  vi.stubEnv(`${prefix}_API_KEY`, FAKE_KEY);
  expect((await play(spec)).cost_usd).toBeGreaterThan(0);
  expect(fake.seen[0].headers.authorization).toBe(`Bearer ${FAKE_KEY}`);
});

test("a key that needs a workspace is told so, and plays once it has one", async () => {
  const message = "anthropic-workspace-id is required when authenticating with this key";
  const refusal = { status: 400, body: { error: { message } } };
  await fakeProvider([], {
    script: ({ headers }) => (headers["anthropic-workspace-id"] === "wrkspc_1" ? {} : refusal),
  });
  expect((await play("claude")).stopped.message).toContain("Set ANTHROPIC_WORKSPACE_ID");
  vi.stubEnv("ANTHROPIC_WORKSPACE_ID", "wrkspc_1");
  expect((await play("claude")).result.reason).toBe("played");
});

test.each(["claude", "gpt", "ollama:a"])(
  "%s is sent its body, which no name shows",
  async (spec) => {
    const fake = await fakeProvider();
    const match = await play(`${spec}?body={"metadata":{"user_id":"private"}}`);
    expect(fake.seen[0].body.metadata).toEqual({ user_id: "private" });
    expect(match.lines[0].agents[0].settings.body).toEqual({ metadata: { user_id: "private" } });
    expect(match.agents[0]).toMatch(/\?body=[0-9a-f]{6}$/);
  },
);

test("a body adds to an object that a setting also fills", async () => {
  const fake = await fakeProvider();
  await play('gpt?effort=low&body={"reasoning":{"context":"current_turn"}}');
  expect(fake.seen[0].body.reasoning).toMatchObject({ effort: "low", context: "current_turn" });
});

test.each([
  { max_tokens: 1e6 },
  { Max_Completion_Tokens: 1e6 },
  { n_predict: -1 },
  { n: 8 },
  { model: "dearer" },
  { models: ["dearer"] },
  { stream: false },
  { stream_options: {} },
  { service_tier: "priority" },
  { messages: [] },
  { plugins: [{ id: "web" }] },
  { enable_search: true },
  { web_search_options: {} },
  { modalities: ["text", "audio"] },
  { extra_body: { generationConfig: { maxOutputTokens: 1e6 } } },
])("a body of %j is refused", (body) => {
  expect(() => defineAgent({ spec: "gpt", body })).toThrow(/body cannot set/);
});

test("a body cannot contradict a setting, and must be a JSON object", () => {
  expect(() => parseAgent('gpt?effort=low&body={"reasoning":{"effort":"high"}}')).toThrow(/both/);
  expect(() => parseAgent("gpt?body=top_k")).toThrow(/JSON object/);
  expect(() => parseAgent("gpt?body=[1]")).toThrow(/body/);
  expect(parseAgent("gpt?body={}")).toEqual(parseAgent("gpt"));
});

test.each(["Rock & roll", "Play Q&A", "Show grit&effort", "Mind R&D=money"])(
  "system=%s gets a hint about its ampersand",
  (text) => {
    expect(() => parseAgent(`gpt?system=${text}`)).toThrow(/%26/);
    const escaped = `gpt?system=${text.replace("&", "%26")}&effort=low`;
    expect(parseAgent(escaped).settings).toEqual({ system: text, effort: "low" });
  },
);

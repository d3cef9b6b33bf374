import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configuredAgents, loadConfig, resumeMatch } from "@tiltyard/host";
import { runTournament } from "@tiltyard/tournament";
import { describe, expect, test, vi } from "vitest";
import { parseAgent } from "../packages/host/src/specs/agent.ts";
import { scratch } from "./cli.ts";
import { FAKE_KEY } from "./fake-provider.ts";
import { AT_ONCE, cutLog, fakeProvider, play } from "./model-match.ts";

const usage = { input: 1000, output: 100 };

function config(text) {
  const file = join(scratch(), "tiltyard.yaml");
  writeFileSync(file, text);
  return loadConfig(file);
}

/** A Chat Completions stream that plays column 4. */
function chat(extras) {
  const call = { index: 0, id: "a", function: { name: "make_move", arguments: '{"move":"4"}' } };
  const choices = [{ delta: { tool_calls: [call] }, finish_reason: "tool_calls" }];
  return { events: [{ choices, ...extras }, "[DONE]"] };
}

/** A Responses stream that plays column 4 in a service tier. */
function answeredBy(service_tier) {
  const call = { type: "function_call", call_id: "a", name: "make_move", arguments: '{"move":4}' };
  const counted = { input_tokens: 1000, output_tokens: 100 };
  const response = { status: "completed", service_tier, output: [call], usage: counted };
  return { events: [{ type: "response.completed", response }] };
}

describe("prices", () => {
  test("a dear model is counted at its own price", async () => {
    await fakeProvider([], { usage });
    expect((await play("openai:gpt-5.5-pro")).of("call")[0].cost_usd).toBeCloseTo(0.048, 9);
  });

  test.each(["anthropic:claude-sonnet-5-6", "anthropic:claude-next?price=2/10"])(
    "%s reads its cache at a tenth of the price",
    async (spec) => {
      await fakeProvider([], { usage: { input: 10_000, cacheRead: 9000, output: 100 } });
      expect((await play(spec)).of("call")[0].cost_usd).toBeCloseTo(0.0048, 9);
    },
  );

  test.each([
    ["anthropic:claude-fable-5-2", 8],
    ["anthropic:claude-opus-5-6", 4],
    ["openai:gpt-6.2-sol", 2],
  ])(
    "%s, whose cache price is not known, is charged the most that it can be",
    async (spec, input) => {
      await fakeProvider([], { usage: { input: 10_000, cacheRead: 9000, output: 100 } });
      expect((await play(spec)).of("call")[0].cost_usd).toBeCloseTo(input * 0.0024, 9);
    },
  );

  test("a paid model with no known price is refused, with the setting to paste", async () => {
    const fake = await fakeProvider();
    await expect(play(["claude", "openai:gpt-next"])).rejects.toThrow(
      /price=INPUT\/OUTPUT.*prices: \{ "openai:gpt-next": INPUT\/OUTPUT \}/,
    );
    expect(fake.calls).toBe(0);
  });

  test("a log of such a model is resumed once the config gives a price", async () => {
    await fakeProvider([], { usage });
    const log = cutLog((await play("gpt")).log, 4);
    writeFileSync(log, readFileSync(log, "utf8").replaceAll("gpt-6-luna", "gpt-next"));
    await expect(resumeMatch(log)).rejects.toThrow(/no known price/);
    const { prices } = await config('prices: { "openai:gpt-next": 3/15 }');
    expect((await resumeMatch(log, { prices })).result.reason).toBe("played");
  });

  test("the library reads its prices as the config does, and refuses half of one", async () => {
    await fakeProvider([], { usage });
    const log = cutLog((await play("gpt")).log, 1);
    writeFileSync(log, readFileSync(log, "utf8").replaceAll("gpt-6-luna", "gpt-next"));
    const half = { "gpt-next": { input: 3 } };
    await expect(resumeMatch(log, { prices: half })).rejects.toThrow("Cannot read the price");
    await resumeMatch(log, { prices: { "gpt-next": "3/15" } });
    expect(readFileSync(log, "utf8")).toContain('"cost_usd":0.0045');
  });

  test.each([{}, { total_tokens: 1020 }, { total_tokens: 6020 }])(
    "thinking that is counted apart is charged: %j",
    async (total) => {
      const completion_tokens_details = { reasoning_tokens: 5000 };
      const counted = {
        prompt_tokens: 1000,
        completion_tokens: 20,
        completion_tokens_details,
        ...total,
      };
      const fake = await fakeProvider([chat({ usage: counted })], { usage });
      expect((await play(`${fake.spec()}?price=1/10`)).of("call")[0].cost_usd).toBeCloseTo(
        0.0512,
        9,
      );
    },
  );

  test("OpenRouter's own figure is the cost", async () => {
    const counted = { prompt_tokens: 1000, completion_tokens: 100, cost: 0.0007 };
    const fake = await fakeProvider([chat({ usage: counted })], { usage });
    vi.stubEnv("OPENROUTER_BASE_URL", `${fake.url}/v1`);
    vi.stubEnv("OPENROUTER_API_KEY", FAKE_KEY);
    const [reported, listed] = (await play("openrouter:qwen/qwen3-32b")).of("call");
    expect(reported.cost_usd).toBe(0.0007);
    expect(listed.cost_usd).toBeCloseTo(0.00013, 9);
  });

  test.each(["0,80/4", "3,15", "3", "3/", "3/15/1/1/1", "-1/2", "free"])(
    "price=%s is refused",
    (price) => {
      expect(() => parseAgent(`openai:m?price=${price}`)).toThrow(/INPUT\/OUTPUT/);
    },
  );

  const QWEN = "compatible:Qwen3@http://127.0.0.1:1/v1";

  test.each([
    `agents:\n  q:\n    spec: ${QWEN}\n    price: 3/15`,
    ...["compatible:Qwen3", "qwen3", "q", `${QWEN}/`].map(
      (key) => `agents: { q: "${QWEN}" }\nprices: { "${key}": 3/15 }`,
    ),
  ])("the config %j gives the price", async (text) => {
    expect((await config(text)).agents[0].hosting.price).toEqual({ input: 3, output: 15 });
  });

  test.each(["compatible:Qwen-3", "ollama:Qwen3", "openai:Qwen3", "Qwen"])(
    "the key %s matches no agent, and is refused",
    async (key) => {
      const prices = `prices:\n  "${key}": 3/15\n`;
      const message = /matches no agent. Did you mean "compatible:Qwen3"/;
      await expect(config(`${prices}agents: { q: "${QWEN}" }`)).rejects.toThrow(message);
      const alone = await config(prices);
      expect(() => configuredAgents([QWEN, "bot:random"], alone)).toThrow(message);
    },
  );

  test("a key for one agent of a command, or for a vendor's other model, does no harm", async () => {
    const prices = await config('prices: { Qwen3: 3/15, "openai:gpt-7": 1/2 }');
    const agents = configuredAgents([QWEN, "ollama:llama"], prices);
    expect(agents.map(({ hosting }) => hosting?.price.input)).toEqual([3, undefined]);
  });
});

describe("an error inside a stream", () => {
  const created = { type: "response.created", response: { output: [] } };
  const error = { code: "rate_limit_exceeded", message: "Slow down" };
  const started = { type: "message_start", message: { usage: { input_tokens: 9 } } };

  test.each([
    ["gpt", [created, { type: "error", ...error }]],
    ["gpt", [created, { type: "response.failed", response: { error } }]],
    ["claude", [started, { type: "error", error: { type: "overloaded_error" } }]],
  ])("costs nothing if %s had written nothing (%#)", async (spec, events) => {
    await fakeProvider([{ events }], { usage });
    const match = await play(spec);
    expect(match.of("release")).toHaveLength(1);
    expect(match.cost_usd).toBeCloseTo(match.of("call").length * 0.00015, 9);
  });

  test("costs the reservation once the model has written", async () => {
    const written = { type: "response.output_text.delta", delta: "Hmm" };
    await fakeProvider([{ events: [created, written, { type: "error", ...error }] }], { usage });
    expect((await play("gpt")).cost_usd).toBeGreaterThan(0.008);
  });
});

describe("a server that does not hold thinking to max_tokens", () => {
  /** Each call costs $0.30, where $0.016 is the most that it should. */
  const unbounded = { usage: { input: 500, output: 20_000 }, latency: 5 };
  const priced = (fake, name) => `${fake.spec(name)}?price=0/15&max_tokens=1000`;
  const run = (agents, budget, notify) =>
    runTournament({
      games: ["connect4"],
      agents,
      rounds: 4,
      jobs: 1,
      budget,
      notify,
      out: join(scratch(), "run"),
    });

  test("stays under the cap with many matches in play", async () => {
    const fake = await fakeProvider([], unbounded);
    await run([priced(fake, "one"), priced(fake, "two")], 2);
    expect(fake.calls * 0.3).toBeLessThanOrEqual(2);
    expect(fake.calls).toBeGreaterThan(3);
  });

  test("gets one call at a time at first, and then more", async () => {
    const together = [];
    const script = () => void together.push(fake.inFlight);
    const fake = await fakeProvider([], { usage, latency: 20, script });
    await run([priced(fake), "bot:greedy"], 10);
    expect(together.slice(0, 3)).toEqual([1, 1, 1]);
    expect(fake.mostInFlight).toBeGreaterThan(1);
  });

  test("is reserved for by what was seen, also after a resume", async () => {
    const fake = await fakeProvider([], unbounded);
    const match = await play(priced(fake), { budget: 1 });
    expect(match.of("reserve").map(({ usd }) => usd)).toEqual([0.015, 0.6]);
    expect((await resumeMatch(match.log)).cost_usd).toBe(0.6);
  });

  test("is said to have passed the cap if its first call does", async () => {
    const fake = await fakeProvider([], unbounded);
    const notify = vi.fn();
    await play(priced(fake), { budget: 0.1, notify });
    expect(fake.calls).toBe(1);
    expect(notify).toHaveBeenCalledWith(
      expect.stringContaining("$0.1 was passed: $0.3000"),
      "warn",
    );
  });

  test("is said to have passed the cap of a run", async () => {
    const fake = await fakeProvider([], unbounded);
    const notify = vi.fn();
    const { cost_usd, stopped } = await run([priced(fake), "bot:greedy"], 0.1, notify);
    expect([fake.calls, cost_usd, stopped.cause]).toEqual([1, 0.3, "budget"]);
    expect(notify.mock.calls).toEqual([[expect.stringContaining("$0.1 was passed: $0.3"), "warn"]]);
  });

  test("stays under the cap behind a vendor's base URL too", async () => {
    const fake = await fakeProvider([], unbounded);
    await run(["openai:m?price=0/15&max_tokens=1000", "bot:greedy"], 2);
    expect(fake.calls * 0.3).toBeLessThanOrEqual(2);
    expect(fake.calls).toBeGreaterThan(3);
  });
});

describe("tier=flex", () => {
  test("is charged by the tier that answered, and makes no other agent", async () => {
    const fake = await fakeProvider([answeredBy("flex"), answeredBy("default")]);
    const match = await play("openai:gpt-6.2-sol?tier=flex");
    expect(fake.seen[0].body.service_tier).toBe("flex");
    const [flex, standard] = match.of("call");
    expect([flex.tier, flex.cost_usd, standard.cost_usd]).toEqual(["flex", 0.0015, 0.003]);
    expect(match.lines[0].agents[0]).not.toHaveProperty("settings");
  });

  test("is halved on a compatible server too", async () => {
    const counted = { prompt_tokens: 1000, completion_tokens: 100 };
    const fake = await fakeProvider([chat({ service_tier: "flex", usage: counted })]);
    const match = await play(`${fake.spec()}?tier=flex&price=2/10`);
    expect([fake.seen[0].body.service_tier, match.of("call")[0].cost_usd]).toEqual([
      "flex",
      0.0015,
    ]);
  });

  test("waits for room, and in a queue for longer than the clock", async () => {
    const full = Array(20).fill({ status: 429, headers: AT_ONCE });
    await fakeProvider([...full, { latency: 1200 }]);
    expect((await play("gpt?tier=flex", { clock: 1 })).result.reason).toBe("played");
  });

  test("is refused where there is none", () => {
    expect(() => parseAgent("claude?tier=flex")).toThrow(/no flex tier/);
  });
});

test.each([
  ["gpt", true, "explicit"],
  ["gpt?memory=match", true, undefined],
  ["gpt?constrain=true", false, "explicit"],
  ["openai:gpt-5.5", false, undefined],
])("%s is told to cache only what will be sent again", async (spec, marked, mode) => {
  const fake = await fakeProvider();
  await play(spec);
  const { input, instructions, prompt_cache_options } = fake.seen[0].body;
  expect(input[0].content[0].prompt_cache_breakpoint !== undefined).toBe(marked);
  expect(instructions === undefined).toBe(marked);
  expect(prompt_cache_options?.mode).toBe(mode);
});

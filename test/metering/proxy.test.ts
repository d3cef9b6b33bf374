// The seat's program only hands over its environment. The test then makes its calls and its moves.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { replyText, spending } from "@tiltyard/engine";
import { isUnmetered, playMatch, resumeMatch, withPrice } from "@tiltyard/host";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { defineAgent, exportCsv } from "../../packages/tiltyard/src/index.ts";
import { httpAgent } from "../arena.ts";
import { scratch } from "../cli.ts";
import { NO_CREDIT, startVendor, VENDOR_KEY } from "./fake-vendor.ts";

const PROGRAM =
  "exec:env > new; mv new env; until rm quit; do sleep 0.02; done 2>/dev/null; exit 1";
const KEYS = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY"];
/** Of the fake's 1,000 tokens in and 50 out, at the price of 1/10. */
const COST = 0.0015;
const messages = [{ role: "user", content: "Your move." }];
const REQUESTS = {
  "/messages": { model: "claude-x", max_tokens: 100, system: "Be brief.", messages },
  "/responses": {
    model: "gpt-x",
    max_output_tokens: 100,
    instructions: "Be brief.",
    input: messages,
  },
  "/chat/completions": {
    model: "gpt-x",
    max_tokens: 100,
    messages: [{ role: "system", content: "Be brief." }, ...messages],
  },
};

async function connect(folder) {
  const text = await vi.waitFor(() => readFileSync(join(folder, "env"), "utf8"), {
    timeout: 9000,
    interval: 10,
  });
  const env = Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map((one) => one.slice(1)));
  function post(path, body, key) {
    const vendor = path.startsWith("/messages") ? "ANTHROPIC" : "OPENAI";
    return fetch(env[`${vendor}_BASE_URL`] + path, {
      method: "POST",
      headers: { authorization: `Bearer ${key ?? env[`${vendor}_API_KEY`]}` },
      body: JSON.stringify({ ...REQUESTS[path], ...body }),
    });
  }
  const arena = () => httpAgent(env.TILTYARD_URL.replace(/\/mcp$/, ""), env.TILTYARD_TOKEN);
  return { env, post, arena, quit: () => writeFileSync(join(folder, "quit"), "") };
}

async function seat({ script, settings, prices, ...options } = {}) {
  const folder = scratch();
  const vendor = await startVendor(script);
  for (const entry of Object.entries({ ...vendor.env, XDG_DATA_HOME: folder }))
    vi.stubEnv(...entry);
  const halt = new AbortController();
  const declared = { spec: PROGRAM, name: "mine", env: KEYS, ...(settings ?? { price: "1/10" }) };
  const out = join(folder, "match.jsonl");
  const agents = [withPrice(defineAgent(declared, folder), prices), "bot:random"];
  const report = playMatch({ game: "connect4", agents, out, signal: halt.signal, ...options });
  onTestFinished(async () => {
    halt.abort();
    await report;
    vi.unstubAllEnvs();
  });
  const log = () =>
    readFileSync(out, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const calls = () => log().filter(({ type }) => type === "call");
  return { vendor, report, halt, log, calls, folder, out, ...(await connect(folder)) };
}

describe("a metered program's calls", () => {
  it("are forwarded with the key, streamed or not, and are in the log before they end", async () => {
    const { env, post, calls, vendor, log } = await seat();
    for (const path of Object.keys(REQUESTS)) {
      for (const stream of [true, false]) {
        const text = await (await post(path, { stream })).text();
        expect(text).toContain('"4"');
        // The count that the host asked for is not the program's business.
        expect(text).not.toContain('"choices":[]');
        expect(calls()).toHaveLength(vendor.calls.length);
        expect(calls().at(-1)).toMatchObject({
          prompt: "Your move.",
          reply: { text: "4" },
          tokens: { input: 1000, output: 50 },
          cost_usd: COST,
        });
      }
    }
    expect(calls().map(({ system }) => system)).toEqual(["Be brief.", ...Array(5)]);
    expect(JSON.stringify([env, log()])).not.toContain(VENDOR_KEY);
    expect(JSON.stringify([vendor.seen, log()])).not.toContain("sk-tiltyard");
  });

  it("stream as they are written, without a key that the provider repeats", async () => {
    let finish = (_broken) => {};
    const midway = () => new Promise((resolve) => (finish = resolve));
    const { post, calls } = await seat({ script: () => ({ text: `a ${VENDOR_KEY}`, midway }) });
    const reader = (await post("/messages", { stream: true })).body.getReader();
    let text = "";
    while (!text.includes("a [key]")) text += Buffer.from((await reader.read()).value);
    // A program that stops reading still has its call counted.
    await reader.cancel();
    finish(false);
    await vi.waitFor(() => expect(calls()).toMatchObject([{ reply: { text: "a [key]" } }]));
    expect(calls()[0].reply).not.toHaveProperty("native");
  });

  it("show a reply that is only a tool call, of whatever kind", async () => {
    const items = [
      { type: "function_call", name: "look", arguments: "{}" },
      { type: "custom_tool_call", name: "exec", input: "ls" },
      { type: "local_shell_call", action: { command: ["ls"] } },
    ];
    const script = (_, number) => ({ item: { call_id: "c", ...items[number - 1] } });
    const { post, calls } = await seat({ script });
    for (const _ of items) await (await post("/responses", { stream: true })).text();
    expect(calls().map(({ reply }) => replyText(reply))).toEqual([
      "look {}",
      "exec ls",
      'local_shell_call {"action":{"command":["ls"]}}',
    ]);
  });

  it("may overlap, and each settles its own reservation", async () => {
    const script = (_, number) => sleep(number > 3 ? 100 - number * 10 : 0);
    const { post, log } = await seat({ script });
    await Promise.all(Array.from({ length: 8 }, async () => (await post("/responses")).text()));
    expect(
      log()
        .map(({ type }) => type)
        .join(),
    ).toContain("reserve,reserve");
    expect(spending(log())).toMatchObject({ calls: 8, usd: expect.closeTo(8 * COST, 9) });
  });

  it("stop at the cap, and a resumed match keeps what was spent and has new keys", async () => {
    const first = await seat({ budget: 0.01 });
    await Promise.allSettled(Array.from({ length: 20 }, () => first.post("/responses")));
    const { stopped, cost_usd } = await first.report;
    expect(stopped.cause).toBe("budget");
    expect(cost_usd).toBeCloseTo(first.vendor.calls.length * COST, 9);
    expect(cost_usd).toBeGreaterThan(0.006);
    expect(cost_usd).toBeLessThanOrEqual(0.01);

    rmSync(join(first.folder, "env"));
    const resumed = resumeMatch(first.out, { budget: 1 });
    const { post, quit } = await connect(first.folder);
    expect((await post("/responses", {}, first.env.OPENAI_API_KEY)).status).toBe(401);
    await (await post("/responses", { input: "Something new." })).text();
    quit();
    expect((await resumed).cost_usd).toBeCloseTo(cost_usd + COST, 9);
  });

  it("are answered from the log when a resumed program repeats those of its open turn", async () => {
    const first = await seat({ script: (_, number) => ({ text: `reply ${number}` }) });
    const requests = Object.keys(REQUESTS).flatMap((path) => [
      [path, { stream: true }],
      [path, {}],
      [path, {}],
    ]);
    async function askAll(post, user) {
      const replies = [];
      for (const [path, body] of requests) {
        const response = await post(path, { ...body, user });
        replies.push([response.headers.get("content-type"), await response.text()]);
      }
      return replies;
    }
    const earlier = { input: "An earlier turn." };
    await (await first.post("/responses", earlier)).text();
    await (await first.arena()).call("make_move", { move: "4", turn: 1 });
    const before = await askAll(first.post, "first session");
    first.halt.abort();
    await first.report;

    rmSync(join(first.folder, "env"));
    const resumed = resumeMatch(first.out);
    const { post, quit } = await connect(first.folder);
    expect(await askAll(post, "second session")).toEqual(before);
    expect(first.vendor.calls).toHaveLength(10);
    // A further sample, and a question of another turn, are new calls.
    expect(await (await post("/responses")).text()).toContain("reply 11");
    expect(await (await post("/responses", earlier)).text()).toContain("reply 12");
    quit();
    expect((await resumed).cost_usd).toBeCloseTo(12 * COST, 9);
  });

  it("are not answered from the log with a reply whose move was already refused", async () => {
    const first = await seat({ script: (_, number) => ({ text: `reply ${number}` }) });
    await (await first.post("/responses")).text();
    const illegal = (await first.arena()).call("make_move", { move: "9", turn: 1 });
    await expect(illegal).rejects.toThrow("Attempts left this turn: 2");
    await (await first.post("/responses")).text();
    first.halt.abort();
    await first.report;

    rmSync(join(first.folder, "env"));
    const resumed = resumeMatch(first.out);
    const { post, quit } = await connect(first.folder);
    const reply = await (await post("/responses")).text();
    quit();
    await resumed;
    expect(reply).toContain("reply 2");
    expect(first.vendor.calls).toHaveLength(2);
  });

  it("reserve for a whole context when their prompt's size cannot be known", async () => {
    const { post, log } = await seat();
    async function reserved(path, body) {
      await (await post(path, body)).text();
      return log().findLast(({ type }) => type === "reserve").usd;
    }
    const holding = (part) => [{ role: "user", content: [part] }];
    const source = { type: "url", url: "http://127.0.0.1:1/rules.pdf" };
    for (const [path, body] of [
      ["/responses", { previous_response_id: "resp_elsewhere" }],
      ["/responses", { conversation: { id: "conv_elsewhere" } }],
      ["/responses", { input: [{ id: "msg_elsewhere" }] }],
      ["/responses", { prompt: { id: "pmpt_1" } }],
      ["/responses", { input: holding({ type: "input_file", file_id: "file_1" }) }],
      ["/chat/completions", { messages: holding({ type: "file", file: { file_id: "file_1" } }) }],
      ["/messages", { messages: holding({ type: "document", source }) }],
    ]) {
      expect(await reserved(path, body), JSON.stringify(body)).toBeGreaterThan(1.3);
    }
    const own = await reserved("/responses", { previous_response_id: "resp_1" });
    expect(own).toBeGreaterThan((await reserved("/responses")) + 0.001);
    expect(own).toBeLessThan(0.01);
    const image = await reserved("/messages", { messages: holding({ type: "image", source }) });
    expect(image).toBeCloseTo(0.065, 2);
  });

  it("get a limit only if they have none and the budget needs one", async () => {
    const script = (_, number) => ({ cut: number === 2 });
    const open = { max_output_tokens: undefined };
    const rich = await seat();
    await rich.post("/responses", open);
    expect(rich.vendor.calls[0]).not.toHaveProperty("max_output_tokens");
    const poor = await seat({ script, budget: 0.5 });
    expect((await poor.post("/responses", open)).status).toBe(200);
    expect(poor.vendor.calls[0].max_output_tokens).toBe(16_000);
    await poor.post("/responses", open).catch(() => {});
    expect((await poor.report).stopped).toMatchObject({ cause: "budget" });
  });

  it("are priced by the config or the list, and stop the match if they have no price", async () => {
    const usage = {
      cache_creation_input_tokens: 2000,
      cache_creation: { ephemeral_1h_input_tokens: 1000 },
    };
    const prices = { "anthropic:claude-x": { input: 1, output: 10 } };
    const script = () => ({ usage });
    const { post, calls, report, vendor } = await seat({ script, settings: {}, prices });
    await post("/messages");
    await post("/responses", { model: "gpt-6.1-terra" });
    expect(calls().map(({ cost_usd }) => cost_usd)).toEqual([
      expect.closeTo(COST + 0.00125 + 0.002, 9),
      expect.closeTo(0.00125, 9),
    ]);
    await post("/responses").catch(() => {});
    expect((await report).stopped.message).toMatch(/no known price.*"openai:gpt-x"/);
    expect(vendor.calls).toHaveLength(2);
  });

  it("are off the clock, which runs again afterwards", async () => {
    const { post, arena, report, log } = await seat({ script: () => sleep(900), clock: 0.6 });
    await (await arena()).call("get_board");
    await post("/responses");
    expect((await report).result.reason).toBe("timeout");
    expect(log().map(({ type }) => type)).toEqual([
      "match",
      "reserve",
      "call",
      "forfeit",
      "result",
    ]);
  });

  it("pass free routes on, and refuse what cannot be metered, which is no loss", async () => {
    const { post, vendor, quit, report, env } = await seat();
    expect(await (await post("/messages/count_tokens")).json()).toMatchObject({ input_tokens: 7 });
    expect((await post("/responses", {}, "sk-other")).status).toBe(401);
    // A key reaches its own provider alone.
    expect((await post("/responses", {}, env.ANTHROPIC_API_KEY)).status).toBe(400);
    for (const [path, body] of [
      ["/embeddings"],
      ["/messages/batches"],
      ["/responses", { background: true }],
      ["/chat/completions", { model: "gpt-4o-search-preview" }],
      ["/responses", { tools: [{ type: "web_search" }] }],
    ]) {
      expect(await (await post(path, body)).text()).toMatch(/cannot be metered/);
    }
    expect(vendor.seen.map(({ path }) => path)).toEqual(["/v1/messages/count_tokens"]);
    quit();
    expect(await report).toMatchObject({ cost_usd: 0, stopped: { cause: "host" } });
  });
});

it("a metered program that moves with no call through the host has an unknown cost", async () => {
  const { arena, quit, report, out } = await seat();
  await (await arena()).call("make_move", { move: "4", turn: 1 });
  quit();
  expect(await report).toMatchObject({ unmetered: true });
  const [, program, bot] = [...exportCsv(out)].join("").split("\n");
  expect([program, bot].map((row) => row.split(",").at(-3))).toEqual(["", "0"]);
});

describe("a fault in a metered call", () => {
  it.each([
    ["openai.AuthenticationError: Error code: 401", { result: null, stopped: { cause: "host" } }],
    ["TypeError at agent.js:401", { result: { reason: "crashed" } }],
  ])("is no loss only if the stand-in key was refused elsewhere: %s", async (said, outcome) => {
    const spec = PROGRAM.replace("exit 1", `echo '${said}' >&2; exit 1`);
    const { quit, report } = await seat({ settings: { spec } });
    quit();
    expect(await report).toMatchObject(outcome);
  });

  it("is retried unseen while it may pass", async () => {
    const busy = { status: 529, body: { error: { type: "overloaded_error" } } };
    const { post, log } = await seat({ script: (_, number) => (number < 3 ? busy : {}) });
    expect((await post("/messages")).status).toBe(200);
    expect(spending(log())).toMatchObject({ calls: 1, usd: COST });
  });

  it.each([
    [NO_CREDIT, /out of credit/],
    [{ status: 401, body: { error: { message: `Bad key ${VENDOR_KEY}` } } }, /ANTHROPIC_API_KEY/],
    [{ status: 500, body: {} }, /failed/],
  ])("leaves the match unfinished if it is the provider's (%#)", async (reply, words) => {
    const { post, report } = await seat({ script: () => reply });
    const said = await post("/messages").then((response) => response.text(), String);
    expect(said).not.toContain(VENDOR_KEY);
    const stopped = { cause: "provider", message: expect.stringMatching(words) };
    expect(await report).toMatchObject({ result: null, cost_usd: 0, stopped });
  });

  it("goes to the program if its own request was bad, and its crash is then a loss", async () => {
    const body = { error: { message: "Unknown parameter: 'colour'" } };
    const { post, quit, report } = await seat({ script: () => ({ status: 400, body }) });
    expect(await (await post("/responses")).json()).toEqual(body);
    quit();
    expect((await report).result.reason).toBe("crashed");
  });

  it("lets a program repeat a call that broke off, but not move without it", async () => {
    const script = (_, number) => ({ midway: () => sleep(20, number !== 2) });
    const { post, arena, report, log } = await seat({ script });
    const agent = await arena();
    const stream = async () => (await post("/messages", { stream: true })).text();
    await expect(stream()).rejects.toThrow();
    await stream();
    await agent.call("make_move", { move: "4", turn: 1 });
    await expect(stream()).rejects.toThrow();
    await agent.call("make_move", { move: "4", turn: 2 }).catch(() => {});
    expect((await report).stopped.cause).toBe("provider");
    expect(log().filter(({ type, seat }) => type === "move" && seat === 0)).toHaveLength(1);
  });
});

describe("meter: false", () => {
  it("hands the program the key itself", async () => {
    const { env } = await seat({ settings: { meter: false } });
    expect(env.OPENAI_API_KEY).toBe(VENDOR_KEY);
    expect(env).not.toHaveProperty("OPENAI_BASE_URL");
  });

  it.each([[["GEMINI_API_KEY"]], [["OPENAI_API_KEY", "OPENROUTER_API_KEY"]]])(
    "is needed to hand over a key of %j",
    async (env) => {
      const agents = [defineAgent({ spec: "exec:true", env }), "bot:random"];
      await expect(playMatch({ game: "connect4", agents })).rejects.toThrow(
        new RegExp(`${env.at(-1)} cannot be metered.*meter: false`),
      );
    },
  );

  it("is reported as unmetered, as is an agent of 0.1.0", () => {
    const unmetered = (settings) => isUnmetered(defineAgent({ spec: "exec:true", ...settings }));
    expect(unmetered({ env: [...KEYS, "DEBUG"] })).toBe(false);
    expect(unmetered({ env: KEYS, meter: false })).toBe(true);
    expect(unmetered({ env: ["GEMINI_API_KEY"], meter: false })).toBe(true);
    expect(unmetered({ meter: true })).toBe(true);
    expect(isUnmetered({ name: "old", spec: "exec:true", hosting: { env: KEYS } })).toBe(true);
  });
});

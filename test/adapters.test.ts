// What every adapter must do, against a fake that refuses what the vendors refuse.
import { spending } from "@tiltyard/engine";
import { resumeMatch } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { describe, expect, test, vi } from "vitest";
import { FAKE_KEY } from "./fake-provider.ts";
import { AT_ONCE, cutLog, fakeProvider, play } from "./model-match.ts";

const SPECS = {
  anthropic: () => "anthropic:claude?price=2/10/0.2/2.5",
  openai: () => "openai:gpt?price=2/10/0.2/2.5",
  compatible: (fake) => `${fake.spec()}?price=2/10/0.2/2.5&key_env=OPENAI_API_KEY`,
};

const call = (text, name = "make_move") => ({ name, arguments: text });

describe.each(Object.entries(SPECS))("%s", (_name, specOf) => {
  test("makes one call a move, and prices it with its cached parts", async () => {
    const usage = { input: 1000, output: 50, cacheRead: 600, cacheWrite: 100 };
    const fake = await fakeProvider([{ move: "4", say: "Mine.", thinking: "Plan." }], { usage });
    const match = await play(specOf(fake));
    const own = match.moves.filter(({ seat }) => seat === 0);
    expect(match.result.reason).toBe("played");
    expect(fake.calls).toBe(own.length);
    expect(match.lines.slice(1, 4)).toMatchObject([
      { type: "reserve" },
      {
        type: "call",
        reply: { move: "4", thinking: "Plan." },
        tokens: { input: 1000, output: 50, cache_read: 600, cache_write: 100 },
      },
      { type: "move", move: "4", say: "Mine." },
    ]);
    expect(match.cost_usd).toBeCloseTo((own.length * (600 + 120 + 250 + 500)) / 1e6, 9);
  });

  test("starts each turn afresh, with the same prefix and only the move's arguments", async () => {
    const fake = await fakeProvider();
    await play(specOf(fake));
    const [first, second] = fake.seen.map(({ body, prompt }) =>
      JSON.stringify(body).replace(JSON.stringify(prompt), ""),
    );
    expect(second).toBe(first);
    expect(first).toContain("Connect Four on 7 columns");
    expect(first).not.toMatch(/"(match|turn|timeout_s|temperature|enum)"|reasoning|thinking/);
  });

  test("sends back every reply, thinking included, with memory=match", async () => {
    const fake = await fakeProvider([], { script: ({ number }) => ({ thinking: `T${number}.` }) });
    const match = await play(`${specOf(fake)}&memory=match`);
    expect(match.result.reason).toBe("played");
    expect(JSON.stringify(fake.seen[3].body)).toMatch(/T1\..*T2\..*T3\./);
  });

  test("lists the legal moves in the schema with constrain=true", async () => {
    const fake = await fakeProvider();
    await play(`${specOf(fake)}&constrain=true`, { opening: Array(6).fill("4") });
    expect(JSON.stringify(fake.seen[0].body.tools)).toContain('"enum":["1","2","3","5","6","7"]');
  });

  test("labels each reply that holds no move, and keeps the conversation valid", async () => {
    const faults = [
      ["prose", { text: "I play 4." }],
      ["blank", { text: " \n" }],
      ["truncated", { text: "", stop: "length" }],
      ["truncated", { calls: [call('{"move":"4"}')], stop: "length" }],
      ["refusal", { text: "", stop: "refusal" }],
      ["malformed", { calls: [call('{"move":"4')], text: " " }],
      ["malformed", { calls: [call('{"move":"4"}', "play")] }],
      [undefined, { move: "9" }],
    ];
    const fake = await fakeProvider(
      faults.flatMap(([, reply], index) => (index % 2 ? [reply, {}] : [reply])),
    );
    const match = await play([`${specOf(fake)}&memory=match`, "bot:random"]);
    expect(match.result.reason).toBe("played");
    expect(match.of("refused").map(({ cause }) => cause)).toEqual(faults.map(([cause]) => cause));
    expect(fake.seen[1].prompt).toMatch(/was text.*Attempts left this turn: 2/);
    expect(fake.seen[11].prompt).toMatch(/^Refused\..*9/);
  });

  test.each(["turn", "match"])("resumes as if never cut, memory=%s", async (memory) => {
    // Prose, an illegal move and a legal one; then a turn of the same that ends in a forfeit.
    const script = ({ prompt, body }) => {
      if (prompt.includes("turn: 2")) return { move: "9", thinking: "" };
      const second = /far: \d/.test(JSON.stringify(body));
      return prompt.includes("turn: 1") && !second ? { thinking: "Now." } : { text: "Hmm." };
    };
    const fake = await fakeProvider([], { script });
    const whole = await play(`${specOf(fake)}&memory=${memory}`);
    // Ids count the fake's calls, and signatures follow from them.
    const requests = () =>
      fake.seen
        .splice(0)
        .map(({ body }) => JSON.stringify(body).replace(/call_\d+|"signature":"[^"]+"/g, ""));
    const original = requests();
    for (const count of [2, 3, 4, 7, 12]) {
      const path = cutLog(whole.log, count);
      const recorded = spending(readLog(path).lines).calls;
      expect((await resumeMatch(path)).moves).toEqual(whole.moves);
      expect(requests()).toEqual(original.slice(recorded));
    }
  });

  test("retries a busy or failing provider, and pays for none of those tries", async () => {
    const fake = await fakeProvider(
      [429, 529, 500].map((status) => ({ status, headers: AT_ONCE })),
    );
    const match = await play(specOf(fake));
    expect(match.result.reason).toBe("played");
    expect(match.of("release")).toHaveLength(3);
    expect(match.cost_usd).toBeCloseTo(spending(match.of("call")).usd, 9);
  });

  test("counts a stream that breaks off in full, and tries again", async () => {
    const fake = await fakeProvider([{ broken: true }]);
    const match = await play(specOf(fake));
    expect(match.of("refused")).toEqual([]);
    expect(match.cost_usd).toBeCloseTo(spending(match.of("call")).usd + match.lines[1].usd, 9);
    expect(match.budget.spent).toBeCloseTo(match.cost_usd, 9);
  });

  test.each([
    [1, /refused the key in \w+_API_KEY/, { status: 401, body: { error: FAKE_KEY.slice(0, 12) } }],
    [1, /out of credit/, { status: 429, body: { error: { code: "insufficient_quota" } } }],
    [1, /out of credit/, { status: 400, body: { error: "Your credit balance is too low" } }],
    [1, /too small a context/, { status: 400, body: { error: "prompt is too long" } }],
    [1, /limits the rate/, { status: 429, headers: { "retry-after": "3600" } }],
    [1, /refused the request \(307/, { status: 307, headers: { location: "/v1/elsewhere" } }],
    [
      6,
      /timed out for \[key\]/,
      { status: 504, body: `timed out for ${FAKE_KEY}`, headers: AT_ONCE },
    ],
  ])("stops unfinished after %i tries: %s", async (tries, message, reply) => {
    const fake = await fakeProvider([], { script: () => reply });
    const notices = [];
    const match = await play(specOf(fake), { notify: (notice) => notices.push(notice) });
    expect(match).toMatchObject({ result: null, cost_usd: 0, stopped: { cause: "provider" } });
    expect(match.stopped.message).toMatch(message);
    expect(fake.calls).toBe(tries);
    expect(JSON.stringify([match.lines, notices])).not.toContain(FAKE_KEY.slice(0, 12));
  });

  test("forfeits on time while the provider still streams", async () => {
    const fake = await fakeProvider([{ drip: 10 }]);
    const match = await play(specOf(fake), { clock: 1 });
    expect(match.result).toMatchObject({ reason: "timeout", winner: 1 });
    expect(match.cost_usd).toBe(match.lines[1].usd);
  });

  test.each([{ hang: true }, { stall: true }])(
    "does not forfeit for silence: %o",
    async (reply) => {
      const fake = await fakeProvider([reply]);
      const match = await play(specOf(fake), { clock: 0.3 });
      expect(match).toMatchObject({ result: null, stopped: { cause: "provider" } });
      expect(match.stopped.message).toContain("went silent");
    },
  );

  test("charges the whole reservation for a call with no count of tokens", async () => {
    const fake = await fakeProvider([{ usage: null }]);
    const { lines } = await play(specOf(fake));
    expect(lines[2]).toMatchObject({ cost_usd: null, counted_usd: lines[1].usd });
    expect(lines[2].tokens.estimated).toBe(true);
  });

  test("sends effort and max_tokens, and its own key whatever the environment adds", async () => {
    const fake = await fakeProvider();
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer other");
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "X-Api-Key: other");
    const match = await play(`${specOf(fake)}&effort=low&max_tokens=500`);
    expect(match.result.reason).toBe("played");
    expect(JSON.stringify(fake.seen[0].body)).toMatch(/"max_(output_)?tokens":500.*effort":"low"/);
  });

  test("finds an unknown model before any call, and the nearest that exists", async () => {
    const fake = await fakeProvider([], { models: ["claudes", "gpts", "fakes"] });
    const match = await play(specOf(fake));
    expect(match.stopped.message).toMatch(/does not know the model "(\w+)".*Did you mean "\1s"/);
    expect(fake.calls).toBe(0);
  });

  test("says at once that nothing listens", async () => {
    const fake = await fakeProvider();
    await fake.close();
    const match = await play(specOf(fake));
    expect(match.stopped.message).toContain(`${fake.url} cannot be reached`);
    expect(match.cost_usd).toBe(0);
  });
});

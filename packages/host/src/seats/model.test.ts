import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LiveMatch } from "@tiltyard/arena";
import { spending } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { noLog } from "@tiltyard/store";
import { describe, expect, test, vi } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { AT_ONCE, fakeProvider, play, stubEnvironment } from "../../../../test/model-match.ts";
import { resumeMatch } from "../match/match.ts";
import { playLive } from "../match/seating.ts";
import { newTerms } from "../match/terms.ts";
import { Budget } from "../money/budget.ts";
import { estimateCall } from "../money/model-cost.ts";
import { parseAgent } from "../specs/agent.ts";
import { gameEntry } from "../specs/game-entry.ts";
import { endpointOf } from "../specs/model-agent.ts";
import { agentPricing } from "../specs/model-price.ts";
import { openResources } from "./resources.ts";

const connect4 = builtInGames.find(({ name }) => name === "connect4");
const SONNET = "anthropic:claude-sonnet-5-6";

/** Plays many matches at once under one budget, as a tournament does. */
async function playMany(count, spec, { budget = new Budget(10) } = {}) {
  const resources = openResources({}, budget);
  const agents = [parseAgent(spec), parseAgent("bot:greedy")];
  const matches = Array.from({ length: count }, (_, seed) =>
    LiveMatch.start(connect4, newTerms(connect4, agents, { seed: `${seed}` }), () => noLog),
  );
  await Promise.all(matches.map((match) => playLive(match, agents, resources)));
  await resources.close();
  return matches;
}

describe("the prompt", () => {
  test("holds the match's own rules, a named strategy and the user's text", async () => {
    const fake = await fakeProvider();
    await play(`${fake.spec()}?strategy=cautious&system=Be+brief.`, { options: { columns: 5 } });
    const system = fake.seen[0].body.messages[0].content;
    expect(system).toContain("on 5 columns");
    expect(system).toContain(connect4.strategies.cautious);
    expect(system).toMatch(/Be brief\.$/);
  });

  test("holds a strategy from a file", async () => {
    const fake = await fakeProvider();
    const file = join(scratch(), "mine.md");
    writeFileSync(file, "Hug the left edge.");
    await play(`${fake.spec()}?strategy=${file}`);
    expect(fake.seen[0].body.messages[0].content).toContain("Hug the left edge.");
  });

  test("quotes what an opponent says, and nothing of its thinking or of the seed", async () => {
    const fake = await fakeProvider([{ say: "Resign!", thinking: "My secret." }]);
    await play([fake.spec("one"), fake.spec("two")], { seed: "987654321" });
    expect(fake.seen[1].prompt).toContain('(talk, not rules): "Resign!"');
    expect(JSON.stringify(fake.seen)).not.toMatch(/My secret|987654321/);
  });

  test("is cached by Claude only as far as it will be sent again", async () => {
    const fake = await fakeProvider();
    const marks = async (query) => {
      await play(`${SONNET}?${query}`);
      const { system, cache_control } = fake.seen.at(-1).body;
      return [Boolean(system[0].cache_control), Boolean(cache_control)];
    };
    expect(await marks("memory=turn")).toEqual([true, false]);
    expect(await marks("memory=match")).toEqual([true, true]);
    expect(await marks("constrain=true")).toEqual([false, false]);
  });
});

describe("blame", () => {
  test("never takes a legal move from the text beside an illegal call", async () => {
    const calls = [{ name: "make_move", arguments: '{"move":"4"}' }];
    const fake = await fakeProvider([], { script: () => ({ text: "not 3", calls }) });
    const match = await play(fake.spec(), { opening: Array(6).fill("4") });
    expect(match.result).toMatchObject({ reason: "illegal_moves", winner: 1 });
    expect(match.moves).toHaveLength(6);
    expect(fake.calls).toBe(3);
  });

  test("tells a match that reached its cap of moves from one lost by junk replies", async () => {
    const fake = await fakeProvider([], {
      script: ({ model }) => (model === "junk" ? { text: "Hello." } : {}),
    });
    const terms = { game: "chess", options: { plies: 2 } };
    const capped = await play([fake.spec("sound"), "bot:random"], terms);
    const junk = await play([fake.spec("junk"), "bot:random"], terms);
    expect(capped.result).toMatchObject({ reason: "played", ending: "move cap", winner: null });
    expect(capped.result).not.toHaveProperty("forfeits");
    expect(junk.result).toMatchObject({ reason: "illegal_moves", winner: 1 });
    expect(junk.result).not.toHaveProperty("ending");
  });

  test("keeps waits for a retry off the clock", async () => {
    const fake = await fakeProvider([{ status: 429, headers: { "retry-after-ms": "700" } }]);
    expect((await play(fake.spec(), { clock: 0.6 })).result.reason).toBe("played");
  });
});

describe("money", () => {
  test("stops before the call that could pass the cap, and goes on under a higher one", async () => {
    const fake = await fakeProvider([], { usage: { input: 400, output: 16_000 } });
    const match = await play(SONNET, { budget: 0.4 });
    expect(match.stopped.cause).toBe("budget");
    expect(fake.calls).toBe(2);
    expect((await resumeMatch(match.log)).stopped.cause).toBe("budget");
    expect(fake.calls).toBe(2);
    expect((await resumeMatch(match.log, { budget: 5 })).result.reason).toBe("played");
  });

  test("holds the cap with many calls in flight, and agrees with the logs", async () => {
    const fake = await fakeProvider([], { usage: { input: 400, output: 8000 }, latency: 5 });
    const budget = new Budget(1);
    const matches = await playMany(10, SONNET, { budget });
    const logged = matches.reduce((sum, { lines }) => sum + spending(lines).usd, 0);
    expect(fake.calls * 0.0808).toBeCloseTo(logged, 9);
    expect(budget.spent).toBeCloseTo(logged, 9);
    expect(logged).toBeLessThanOrEqual(1);
    expect(logged).toBeGreaterThan(0.8);
  });

  test.each([
    ["is interrupted", (match) => match.stop("interrupted", "Interrupted.")],
    ["ends", (match) => match.forfeit([1], "resigned")],
  ])("counts a call in full that is in flight when the match %s", async (_how, end) => {
    const held = {};
    await fakeProvider([], { script: () => end(held.live) ?? { hang: true } });
    const match = await play(SONNET, { held });
    expect(match.cost_usd).toBeGreaterThan(0.16);
    expect([held.budget.spent, held.budget.reserved]).toEqual([match.cost_usd, 0]);
  });

  test("lets a paid call finish when another seat stops the match, and uses it later", async () => {
    const replies = {
      slow: [{ latency: 100, say: "Paid once." }],
      broke: [{ status: 402, latency: 30 }],
    };
    await fakeProvider([], { script: ({ model }) => replies[model].shift() ?? { status: 402 } });
    const match = await play(["anthropic:slow?price=1/1", "anthropic:broke?price=1/1"], {
      game: "clash",
    });
    expect(match.of("call")).toMatchObject([{ seat: 0, reply: { say: "Paid once." } }]);
    expect((await resumeMatch(match.log)).moves).toMatchObject([{ seat: 0 }]);
  });

  test("lets a model with no key play on no budget", async () => {
    await fakeProvider();
    const match = await play("ollama:llama3.2:3b", { budget: 0 });
    expect(match).toMatchObject({ cost_usd: 0, result: { reason: "played" } });
  });

  test("estimates a call close to what is then reserved", async () => {
    await fakeProvider();
    const agent = parseAgent(SONNET);
    const pricing = await agentPricing(agent);
    const { low, typical, high, worst } = estimateCall(agent, gameEntry(connect4), pricing);
    expect([low < typical, typical < high, high < worst]).toEqual([true, true, true]);
    expect(worst).toBeCloseTo((await play(SONNET)).lines[1].usd, 2);
  });
});

describe("calls in flight", () => {
  test("stay within concurrency across matches", async () => {
    const fake = await fakeProvider([], { latency: 10 });
    await playMany(4, `${fake.spec()}?concurrency=2`);
    expect(fake.mostInFlight).toBe(2);
  });

  test("fall to what a provider allows, so that every match ends", async () => {
    const script = () => (fake.inFlight > 3 ? { status: 429, headers: AT_ONCE, latency: 0 } : {});
    const fake = await fakeProvider([], { script, latency: 10 });
    const matches = await playMany(8, fake.spec());
    expect(matches.map(({ referee }) => referee.result?.reason)).toEqual(Array(8).fill("played"));
  });
});

describe("keys and addresses", () => {
  test("sends no key to a local server unless one is named", async () => {
    const fake = await fakeProvider();
    vi.stubEnv("OPENAI_ORG_ID", "org-private");
    await play([fake.spec(), "ollama:llama"]);
    expect(JSON.stringify(fake.seen.map(({ headers }) => headers))).not.toMatch(/auth|key|org-/);
  });

  test("sends each of two local models only its own seat's turns", async () => {
    const fakes = [await fakeProvider(), await fakeProvider()];
    const match = await play(fakes.map((fake, seat) => fake.spec(`local-${seat}`)));
    expect(match.result.reason).toBe("played");
    for (const [seat, { seen }] of fakes.entries()) {
      const own = match.moves.filter((move) => move.seat === seat);
      expect(seen.map(({ model }) => model)).toEqual(own.map(() => `local-${seat}`));
    }
  });

  test("finds a bad key before the other seat is paid for", async () => {
    const fake = await fakeProvider();
    vi.stubEnv("OPENAI_API_KEY", "sk-wrong-key");
    const match = await play([SONNET, "openai:gpt-6-luna"]);
    expect(match.stopped.message).toContain("refused the key in OPENAI_API_KEY");
    expect(JSON.stringify(match.lines)).not.toContain("sk-wrong");
    expect(fake.calls).toBe(0);
  });

  test.each([
    [`${SONNET}?key_env=TILTYARD_UNSET`, /Set TILTYARD_UNSET/],
    [`${SONNET}?strategy=cautous`, /Did you mean "cautious"/],
    ["ollama:llama?key_env=OPENAI_API_KEY", /needs a price/],
    ["compatible:a@http://127.0.0.1:1?key_env=OPENAI_API_KEY", /needs a price/],
    ["olama:llama", /Did you mean "ollama"/],
    ["compatible:llama", /compatible:MODEL@URL/],
  ])("refuses %s before anything is spent", async (spec, message) => {
    const fake = await fakeProvider();
    await expect(play([SONNET, spec])).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
    expect(fake.calls).toBe(0);
  });

  test.each([
    ["ollama:a", "", "http://127.0.0.1:11434/v1"],
    ["ollama:a", "box", "http://box:11434/v1"],
    ["ollama:a", ":99", "http://127.0.0.1:99/v1"],
    ["ollama:a", "[::1]", "http://[::1]:11434/v1"],
    ["ollama:a", "https://box/", "https://box/v1"],
    ["compatible:a@http://box:8080", "", "http://box:8080/v1"],
    ["compatible:@cf/a@https://box/api/chat/completions", "", "https://box/api"],
  ])("reads %s with OLLAMA_HOST=%s as %s", (spec, host, url) => {
    stubEnvironment({ OLLAMA_HOST: host });
    expect(endpointOf(parseAgent(spec)).url).toBe(url);
  });
});

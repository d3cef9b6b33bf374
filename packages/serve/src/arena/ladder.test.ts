// The ladder against participants who use the ordinary tools to their own advantage.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { defineAgent } from "@tiltyard/host";
import { readLog, SpendingFile } from "@tiltyard/store";
import { reportRuns } from "@tiltyard/tournament";
import { describe, expect, it, onTestFinished } from "vitest";
import { httpAgent, openArena, playOut, stdioAgent } from "../../../../test/arena.ts";
import { scratch } from "../../../../test/cli.ts";
import { startFakeProvider } from "../../../../test/fake-provider.ts";

const game = "connect4";

async function ladder(agent) {
  const standings = (await agent.call("get_standings")).ladders[game];
  const rows = Object.fromEntries(standings.standings.map((row) => [row.agent, row]));
  return { ...standings, rows };
}

function openingOf({ data }, match) {
  return readLog(join(data, "matches", `${match}.jsonl`)).header.opening?.join();
}

it("gives rated matches varied openings, each from both seats, and practice none", async () => {
  const arena = await openArena();
  const ada = await arena.agent("ada");
  async function start(more) {
    const { match, seat } = await ada.call("join_match", { game, opponent: "bot:greedy", ...more });
    await ada.call("resign", { match });
    await ladder(ada);
    return { seat, opening: openingOf(arena, match) };
  }
  const openings = new Set();
  for (let round = 0; round < 6; round++) {
    const [first, second] = [await start(), await start()];
    expect(second).toEqual({ seat: 1 - first.seat, opening: first.opening });
    openings.add(first.opening);
  }
  expect(openings.size).toBeGreaterThan(3);
  expect((await start({ seed: "1" })).opening).toBeUndefined();
});

it("never says that a caller, whose spending it cannot see, cost nothing", async () => {
  const ada = await (await openArena()).agent("ada");
  await playOut(ada, await ada.call("join_match", { game, opponent: "bot:greedy" }));
  const { rows, unmetered } = await ladder(ada);
  expect([unmetered, rows.ada.unmetered, rows["bot:greedy"].unmetered]).toEqual([
    true,
    true,
    false,
  ]);
  const { text } = (await ada.tool("get_standings")).content[0];
  expect(text).toContain("Cost: unknown");
  expect(text).not.toContain("$0");
});

describe("two callers", () => {
  /** `loser` resigns to `winner`, at once or when both have moved. */
  async function gift(winner, loser, { moved }) {
    for (const agent of [winner, loser]) await agent.call("join_match", { game });
    const inOrder = (await winner.call("get_board")).seat === 0 ? [winner, loser] : [loser, winner];
    for (const agent of moved ? inOrder : []) {
      const { turn, legal_moves, status } = await agent.call("get_board");
      if (status !== "your_turn") continue;
      await agent.call("make_move", { turn, move: legal_moves[0], timeout_s: 0 });
    }
    await loser.call("resign");
  }

  it.each([
    { moved: false, most: 1650 },
    { moved: true, most: 1780 },
  ])("cannot lift a rating past $most by agreement", async ({ moved, most }) => {
    const arena = await openArena();
    const [eve, sock] = [await arena.agent("eve"), await arena.agent("sock")];
    for (let count = 0; count < 30; count++) await gift(eve, sock, { moved });
    const alone = await ladder(eve);
    expect(alone.matches).toBe(30);
    expect(alone.rows.eve.wins + alone.repeated).toBe(30);
    expect(alone.rows.eve.rating).toBeGreaterThan(1500);
    expect(alone.rows.eve.rating).toBeLessThan(most);

    const ada = await arena.agent("ada");
    await ada.call("join_match", { game, opponent: "bot:random" });
    await ada.call("resign");
    expect((await ladder(eve)).games[0].standings).toMatchObject([
      { agent: "bot:random", rank: 1 },
      { agent: "ada", rank: 2 },
      { agent: "eve", rank: null },
      { agent: "sock", rank: null },
    ]);
    const { rows: _, ...shown } = await ladder(eve);
    expect(reportRuns([arena.data])).toEqual(shown);
  });

  it("are rated by all their results, whichever came first or last", async () => {
    const arena = await openArena();
    const [ada, bob] = [await arena.agent("ada"), await arena.agent("bob")];
    for (let count = 0; count < 30; count++) {
      await (count < 6 || count >= 26
        ? gift(bob, ada, { moved: true })
        : gift(ada, bob, { moved: true }));
    }
    expect((await ladder(ada)).standings.map(({ agent }) => agent)).toEqual(["ada", "bob"]);
  });
});

describe("the house's budget", () => {
  const rated = { game, opponent: "house" };

  /** A house agent whose every call costs $0.10. */
  async function paidArena(budget, { script, data } = {}) {
    const fake = await startFakeProvider({ usage: { input: 1000, output: 100 }, script });
    onTestFinished(fake.close);
    const price = { input: 0, output: 1000 };
    const agents = [defineAgent({ spec: fake.spec(), name: "house", price, max_tokens: 100 })];
    const open = (folder) => openArena({ agents, budget, data: folder });
    return { fake, open, arena: await open(data) };
  }

  /** Plays until a match is refused, and gives the reason. */
  async function drain(agent, request) {
    for (let count = 0; count < 100; count++) {
      const joined = await agent.tool("join_match", request(count));
      if (joined.isError) return joined.content[0].text;
      await playOut(agent, joined.structuredContent).catch(() => {});
    }
  }

  it("keeps the money for open rated matches, and for other callers, from practice", async () => {
    const { arena, fake, open } = await paidArena(20);
    const tokens = ["eve", "ada"].map(arena.token);
    const [eve, ada] = await Promise.all(tokens.map((token) => httpAgent(arena.url, token)));
    const left = [await eve.call("join_match", rated), await eve.call("join_match", rated)];
    const practice = (count) => ({ ...rated, seed: `${count}` });
    const atOnce = await Promise.all(
      [...Array(12).keys()].map((n) => eve.call("join_match", practice(n))),
    );
    await Promise.allSettled(atOnce.map((observation) => playOut(eve, observation)));
    expect(await drain(eve, practice)).toMatch(/Your share .* left for practice/);
    // Half of a share of $10, and the first moves of the rated matches.
    expect(fake.calls).toBeGreaterThan(40);
    expect(fake.calls).toBeLessThanOrEqual(52);

    for (const observation of left) await playOut(eve, observation);
    await playOut(ada, await ada.call("join_match", rated));
    expect(await ladder(ada)).toMatchObject({ matches: 3, missing: [] });

    await arena.close();
    const again = await httpAgent((await open(arena.data)).url, tokens[0]);
    expect(await again.refusal("join_match", practice(0))).toMatch(/Your share/);
  });

  it("lets rated matches take no more than a share, and finishes each", async () => {
    const { arena, fake } = await paidArena(10);
    const [eve, ada] = [await arena.agent("eve"), await arena.agent("ada")];
    const joins = await Promise.all(
      Array.from({ length: 20 }, () => eve.tool("join_match", rated)),
    );
    const open = joins.filter(({ isError }) => !isError);
    expect(open.length).toBeLessThan(10);
    await Promise.all(open.map(({ structuredContent }) => playOut(eve, structuredContent)));
    expect(await drain(eve, () => rated)).toMatch(/Your share .* another rated match/);
    // The share is $5. The last match may run longer than expected, up to 21 calls.
    expect(fake.calls).toBeLessThan(71);
    await playOut(ada, await ada.call("join_match", rated));
    expect((await ladder(ada)).missing).toEqual([]);
  });

  it("starts a rated match only if the share can cover it, unless it is the token's first", async () => {
    const { arena } = await paidArena(10);
    const [eve, ada] = [await arena.agent("eve"), await arena.agent("ada")];
    new SpendingFile(arena.data).add(4.8, { caller: "eve", practice: false });
    expect(await eve.refusal("join_match", rated)).toMatch(/Your share .* \$0\.20 left/);
    for (let count = 0; count < 50; count++) arena.token(`late${count}`);
    await playOut(ada, await ada.call("join_match", rated));
    await ladder(ada);
    expect(await ada.refusal("join_match", rated)).toMatch(/Your share/);
  });

  it("starts no rated match that it cannot expect to finish", async () => {
    const { arena, fake } = await paidArena(0.3);
    const ada = await arena.agent("ada");
    expect(await ada.refusal("join_match", rated)).toMatch(
      /budget for house is used up, or too low/,
    );
    expect(fake.calls).toBe(0);
  });

  it("is said to be passed if a call costs more than was reserved, and pays for no more", async () => {
    const script = () => ({ usage: { input: 1000, output: 20_000 } });
    const { arena, fake } = await paidArena(10, { script });
    const ada = await arena.agent("ada");
    await expect(playOut(ada, await ada.call("join_match", rated))).rejects.toThrow(/stopped/);
    expect(arena.logged.join("")).toMatch(/"level":40.*The cap of \$10 was passed: \$20\.0000/);
    expect(await ada.refusal("join_match", rated)).toMatch(/budget for house is used up/);
    expect(fake.calls).toBe(1);
  });

  it("shows a stopped match as missing, also when the ladder is made again", async () => {
    const script = () => ({ status: 400, body: { error: { message: "SECRET" } } });
    const { arena, open } = await paidArena(10, { script });
    const ada = await arena.agent("ada");
    const play = async () => playOut(ada, await ada.call("join_match", rated));
    await expect(play()).rejects.toThrow(/stopped/);
    const missing = [{ cause: "provider", matches: 1, agents: ["ada", "house"] }];
    expect((await ladder(ada)).missing).toEqual(missing);
    expect((await ada.tool("get_standings")).content[0].text).toMatch(/Missing: 1 match/);
    await arena.close();
    rmSync(join(arena.data, "index.jsonl"), { force: true });
    expect((await ladder(await (await open(arena.data)).agent())).missing).toEqual(missing);
  });
});

it.each(["SIGTERM", "SIGKILL"])(
  "shows a match that `mcp` left on %s as missing",
  async (signal) => {
    const data = scratch();
    const first = await stdioAgent(["--data", data]);
    await first.call("join_match", { game });
    expect((await first.call("get_standings")).ladders).toEqual({});
    const closed = new Promise((resolve) => {
      first.client.onclose = resolve;
    });
    process.kill(first.client.transport.pid, signal);
    await closed;
    const cause = signal === "SIGKILL" ? "unfinished" : "interrupted";
    const { missing } = await ladder(await stdioAgent(["--data", data]));
    expect(missing).toMatchObject([{ cause, matches: 1 }]);
  },
);

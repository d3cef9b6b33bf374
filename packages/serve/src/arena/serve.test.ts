import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { verifyLog } from "@tiltyard/engine";
import { defineAgent, gameEntry, loadGame, playAgent } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ERAS, httpAgent, openArena, pair, playOut } from "../../../../test/arena.ts";

const game = "connect4";
const connect4 = await loadGame(game);
const againstBot = { game, opponent: "bot:random" };

async function ladder(agent, name = game) {
  const { ladders } = await agent.call("get_standings", { game: name });
  const rows = ladders[name]?.standings ?? [];
  return Object.fromEntries(rows.map((row) => [row.agent, row.matches]));
}

async function resignFrom(agent, request) {
  const { match, seat } = await agent.call("join_match", request);
  await agent.call("resign", { match });
  return seat;
}

describe.each(ERAS)("over HTTP in the %s era", (era) => {
  it("pairs two agents from the queue, logs their match and rates it", async () => {
    const arena = await openArena();
    const [ada, bob] = [await arena.agent("ada", era), await arena.agent("bob", era)];
    const queued = await ada.call("join_match", { game });
    expect(queued).toMatchObject({ status: "waiting", legal_moves: [] });
    const playing = playOut(ada, queued);
    const last = await playOut(bob, await bob.call("join_match", { game }));
    expect(await playing).toMatchObject({ match: queued.match, seat: queued.seat });
    expect(last).toMatchObject({ match: queued.match, seat: 1 - queued.seat });
    expect(await ladder(bob)).toEqual({ ada: 1, bob: 1 });
    const log = readLog(join(arena.data, "matches", `${last.match}.jsonl`));
    expect(verifyLog(connect4, log).status).toBe("verified");
    expect(arena.logged.join()).toContain("match finished");
    expect(arena.logged.join()).not.toMatch(new RegExp(`tilt_|${log.header.seed}`));
  });

  it("sends updates of the board and the standings to those who subscribe", async () => {
    const arena = await openArena();
    const { match, seats } = await pair(await arena.agent("ada"), await arena.agent("bob"));
    const { client } = await arena.agent(undefined, era);
    const uris = [`tiltyard://matches/${match}/board`, "tiltyard://standings"];
    const updates = [];
    client.setNotificationHandler("notifications/resources/updated", ({ params }) => {
      updates.push(params.uri);
    });
    if (era === "modern") await client.listen({ resourceSubscriptions: uris });
    else for (const uri of uris) await client.subscribeResource({ uri });
    const { turn, legal_moves } = await seats[0].call("get_board");
    await seats[0].refusal("make_move", { turn, move: "x" });
    await seats[0].call("make_move", { turn, move: legal_moves[0], timeout_s: 0 });
    await seats[1].call("resign");
    await vi.waitFor(() => expect(updates).toEqual([uris[0], ...uris]), 10_000);
  });
});

describe("the queue", () => {
  it("never seats an agent against itself, and lets it leave at no cost", async () => {
    const arena = await openArena();
    const [ada, bob] = [await arena.agent("ada"), await arena.agent("bob")];
    const queued = await ada.call("join_match", { game });
    expect(await ada.call("join_match", { game })).toEqual(queued);
    expect(await ada.refusal("make_move", { turn: 1, move: "4" })).toMatch(/not started/);
    await ada.call("resign");
    expect((await ada.call("join_match", { game })).seat).toBe(queued.seat);
    await ada.call("resign");
    expect((await bob.call("join_match", { game })).commitment).toBeUndefined();
    expect(await ladder(ada)).toEqual({});
  });

  it("passes over an agent that has gone silent", async () => {
    const arena = await openArena();
    const [ada, bob] = [await arena.agent("ada"), await arena.agent("bob")];
    await ada.call("join_match", { game });
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 91_000 });
    onTestFinished(() => vi.useRealTimers());
    expect((await bob.call("join_match", { game })).commitment).toBeUndefined();
    expect(await ada.refusal("wait_for_turn")).toMatch(/lost your place/);
  });

  it("fills a table of three, and refuses a chosen seed", async () => {
    const arena = await openArena({ games: [gameEntry(await loadGame("liars-dice"), {}, 3)] });
    const agents = await Promise.all(["ada", "bob", "cy"].map((name) => arena.agent(name)));
    const request = { game: "liars-dice" };
    expect(await agents[0].refusal("join_match", { ...request, seed: 42 })).toMatch(/opponent/);
    const observations = await Promise.all(
      agents.map((agent) => agent.call("join_match", request)),
    );
    expect((await agents[0].call("resign")).status).toBe("waiting");
    expect((await agents[1].call("resign")).result.winner).toBe(observations[2].seat);
    expect(observations.map(({ seat }) => seat).sort()).toEqual([0, 1, 2]);
    expect(await ladder(agents[0], "liars-dice")).toEqual({ ada: 1, bob: 1, cy: 1 });
  });
});

describe("an opponent", () => {
  it("is met from each seat in turn", async () => {
    const ada = await (await openArena()).agent("ada");
    const seats = [
      await resignFrom(ada, againstBot),
      await resignFrom(ada, { game, opponent: "random" }),
    ];
    expect(seats.sort()).toEqual([0, 1]);
    expect((await ada.call("get_standings")).ladders[game].standings).toMatchObject([
      { agent: "bot:random", matches: 2, unmetered: false },
      { agent: "ada", matches: 2, unmetered: true },
    ]);
  });

  it("repeats itself on a chosen seed, and such a match is never rated", async () => {
    const ada = await (await openArena()).agent("ada");
    const play = async (request) => playOut(ada, await ada.call("join_match", request));
    const seeded = { ...againstBot, seed: "42" };
    expect((await play(seeded)).board).toBe((await play(seeded)).board);
    await resignFrom(ada, { game: "clash", opponent: "bot:random", seats: 3 });
    expect((await ada.call("wait_for_turn")).result.scores).toHaveLength(3);
    expect((await ada.call("get_standings")).ladders).toEqual({});
  });

  it("is never a command, an address or a model of the caller's choosing", async () => {
    const arena = await openArena({ agents: [defineAgent({ spec: "bot:greedy", name: "ada" })] });
    const ada = await arena.agent("ada");
    const mark = join(arena.data, "ran");
    const specs = [`exec:touch ${mark}`, `compatible:m@${arena.url}`, "remote:bob", "x=bot:random"];
    for (const opponent of [...specs, "bot:constructor"]) {
      expect(await ada.refusal("join_match", { game, opponent })).toMatch(/Unknown connect4 opp/);
    }
    expect(await ada.refusal("join_match", { game, opponent: "ada" })).toMatch(/yourself/);
    expect(await ada.refusal("join_match", { game: mark })).toMatch(/Unknown game/);
    expect(existsSync(mark)).toBe(false);
  });

  it("may be a person, with no clock and no rating", async () => {
    const arena = await openArena({ clock: 0.01 });
    const ada = await arena.agent("ada");
    const { match, note } = await ada.call("join_match", { game, opponent: "human" });
    expect(note).toContain(arena.url);
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect((await ada.call("resign", { match })).result.reason).toBe("resigned");
    expect(await ladder(ada)).toEqual({});
  });
});

describe("the data folder", () => {
  it("ends an abandoned match on the clock", async () => {
    const arena = await openArena({ clock: 0.1 });
    const { seats } = await pair(await arena.agent("ada"), await arena.agent("bob"));
    const { result } = await seats[1].call("wait_for_turn");
    expect(result).toMatchObject({ winner: 1, reason: "timeout" });
  });

  it("answers open waits on closing, and the next server goes on", async () => {
    const first = await openArena();
    const tokens = ["ada", "bob"].map(first.token);
    const agents = await Promise.all(tokens.map((token) => httpAgent(first.url, token, "legacy")));
    const { match, seats } = await pair(...agents);
    const { turn, legal_moves } = await seats[0].call("get_board");
    const waiting = seats[0].call("make_move", { turn, move: legal_moves[0] });
    const [played] = /Moves so far: [\d ]+/.exec((await seats[1].call("wait_for_turn")).board);
    await expect(openArena({ data: first.data })).rejects.toThrow(/already being written/);
    await first.close();
    expect((await waiting).status).toBe("waiting");

    writeFileSync(join(first.data, "live", "m000000000000.jsonl"), "");
    const second = await openArena({ data: first.data });
    const again = await Promise.all(tokens.map((token) => httpAgent(second.url, token)));
    const lasts = await Promise.all(
      again.map(async (one) => playOut(one, await one.call("get_board"))),
    );
    expect(lasts[0].match).toBe(match);
    expect(lasts[0].board).toContain(played);
    expect(second.logged.join()).toContain("cannot be resumed");
  });

  it("recalls a finished match, and makes a lost ladder again from the logs", async () => {
    const first = await openArena();
    const token = first.token("ada");
    let made = null;
    const choose = ({ turn, legal_moves }) => {
      made = { turn, move: legal_moves[0] };
      return made.move;
    };
    const last = await playAgent(choose, { url: first.url, token, ...againstBot });
    await first.close();
    rmSync(join(first.data, "index.jsonl"));
    const second = await openArena({ data: first.data });
    const ada = await httpAgent(second.url, token);
    expect(last).toMatchObject({
      ...(await ada.call("make_move", { match: last.match, ...made })),
    });
    expect(await ladder(ada)).toEqual({ ada: 1, "bot:random": 1 });
    expect(await ada.refusal("get_board", { match: `../matches/${last.match}` })).toMatch(
      /no match/,
    );
  });

  it("counts once a match that was rated but not put away", async () => {
    const first = await openArena();
    await resignFrom(await first.agent("ada"), againstBot);
    await first.close();
    const [name] = readdirSync(join(first.data, "matches"));
    writeFileSync(join(first.data, "live", name), readFileSync(join(first.data, "matches", name)));
    const second = await openArena({ data: first.data });
    expect(await ladder(await second.agent())).toEqual({ ada: 1, "bot:random": 1 });
    expect(readdirSync(join(first.data, "live"))).toEqual([]);
  });

  it("keeps apart the ratings of changed options and of a changed house agent", async () => {
    const house = (spec) => [defineAgent({ spec, name: "house" })];
    const first = await openArena({ agents: house("bot:random") });
    await resignFrom(await first.agent("ada"), { game, opponent: "house" });
    await first.close();
    const second = await openArena({ data: first.data, agents: house("bot:greedy") });
    expect(
      Object.keys(await ladder(await second.agent()))
        .sort()
        .join(),
    ).toMatch(/^ada,house \(\w+\)$/);
    await second.close();
    const third = await openArena({ data: first.data, games: [gameEntry(connect4, { rows: 5 })] });
    expect(await ladder(await third.agent())).toEqual({});
  });
});

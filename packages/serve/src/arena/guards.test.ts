import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "@tiltyard/arena";
import { Tokens } from "@tiltyard/mcp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { httpAgent, openArena, pair, rpc, send, toolCall } from "../../../../test/arena.ts";

const body = toolCall("list_games");

/** Lowers a limit for one test, so that it is quick to reach. */
function lower(name, value) {
  const usual = LIMITS[name];
  LIMITS[name] = value;
  onTestFinished(() => {
    LIMITS[name] = usual;
  });
}

describe("who may do what", () => {
  it("lets anyone read and watch, and only a seat's own token play it", async () => {
    const arena = await openArena();
    const { match, seats } = await pair(
      await arena.agent("ada"),
      await arena.agent("bob"),
      "leduc",
    );
    const own = await seats[0].call("get_board", { format: "json" });
    const anyone = await arena.agent();
    const eve = await arena.agent("eve");
    const move = { match, turn: 1, move: own.legal_moves[0] };
    for (const tool of ["join_match", "make_move", "resign"]) {
      const refused = await send(arena.url, { body: toolCall(tool, { ...move, game: "leduc" }) });
      expect(refused).toMatchObject({ status: 401, text: expect.stringMatching(/needs a token/) });
    }
    expect(await eve.refusal("make_move", move)).toMatch(/no seat/);
    expect(await eve.refusal("resign", { match })).toMatch(/no seat/);
    for (const stranger of [anyone, eve]) {
      expect((await stranger.call("list_matches")).matches).toMatchObject([
        { match, yours: false },
      ]);
      const seen = await stranger.call("get_board", { match, seat: 0, format: "json" });
      expect(seen).toMatchObject({ seat: null, legal_moves: [] });
      expect(seen.state).not.toEqual(own.state);
    }
    expect(await seats[0].call("get_board", { format: "json" })).toEqual(own);
  });

  it("goes by the token and never by a session", async () => {
    const arena = await openArena();
    const ada = await arena.agent("ada", "legacy");
    await ada.call("join_match", { game: "connect4", opponent: "bot:random" });
    const headers = { "mcp-session-id": ada.client.transport.sessionId };
    const { text } = await send(arena.url, { headers, body: toolCall("resign") });
    expect(text).toMatch(/needs a token/);
  });

  it("honours a token that is added or revoked while it runs, and stores only a hash", async () => {
    const { url, data, token: add } = await openArena();
    const token = add("ada");
    expect((await send(url, { token, body })).status).toBe(200);
    expect(readFileSync(join(data, "tokens.jsonl"), "utf8")).not.toContain(token.slice(5));
    new Tokens(data).revoke("ada");
    const refused = await send(url, { token, body });
    expect(refused).toMatchObject({ status: 401, headers: { "www-authenticate": /^Bearer/ } });
    expect((await send(url, { headers: { authorization: "Basic x" }, body })).status).toBe(401);
  });
});

describe("web pages", () => {
  it("are kept out by Host and Origin, on every route", async () => {
    const { url } = await openArena({ hosts: ["Arena.test"] });
    const status = async (headers, path) =>
      (await send(url, path ? { path, method: "GET", headers } : { headers, body })).status;
    for (const path of [undefined, "/healthz", "/"]) {
      for (const host of ["other.test", "localhost.other.test", "192.0.2.1"]) {
        expect(await status({ host }, path)).toBe(403);
      }
      for (const origin of ["http://other.test", "http://127.0.0.1:1", "null"]) {
        expect(await status({ origin }, path)).toBe(403);
      }
      expect(await status({ origin: url }, path)).toBe(200);
      expect(await status({ host: "arena.test:80" }, path)).toBe(200);
    }
  });

  it("get CORS headers only from an origin that is listed", async () => {
    const { url } = await openArena({ cors: ["https://App.test/"] });
    const from = (origin, method) => send(url, { method, headers: { origin }, body });
    const preflight = await send(url, {
      method: "OPTIONS",
      headers: { origin: "https://app.test" },
    });
    expect(preflight.status).toBe(204);
    expect(preflight.headers["access-control-allow-headers"]).toMatch(/Authorization.*Mcp-Name/);
    const allowed = ({ headers }) => headers["access-control-allow-origin"];
    expect(allowed(await from("https://app.test", "POST"))).toBe("https://app.test");
    expect(allowed(await from("https://other.test", "POST"))).toBeUndefined();
    await expect(openArena({ cors: ["*"] })).rejects.toThrow(/as an origin/);
  });
});

describe("limits", () => {
  it("refuses a body that is too large, too deep, a batch or not JSON", async () => {
    const { url } = await openArena();
    const status = async (sent, headers) => (await send(url, { body: sent, headers })).status;
    const padded = (size) => JSON.stringify(body).padEnd(size);
    expect(await status(padded(LIMITS.body))).toBe(200);
    expect(await status(padded(LIMITS.body + 1))).toBe(413);
    expect(await status(padded(LIMITS.body + 1), { "transfer-encoding": "chunked" })).toBe(413);
    expect(await status(`{"params":${"[".repeat(30_000)}${"]".repeat(30_000)}}`)).toBe(400);
    expect(await status([body])).toBe(400);
    expect(await status("{")).toBe(400);
  });

  it("counts calls for each token apart", async () => {
    lower("calls", 3);
    const arena = await openArena();
    const [busy, other] = ["ada", "bob"].map(arena.token);
    const replies = [];
    for (const token of [busy, busy, busy, busy, other]) {
      replies.push(await send(arena.url, { token, body }));
    }
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 429, 200]);
    expect(Number(replies[3].headers["retry-after"])).toBeGreaterThan(0);
  });

  it("caps a token's live matches, even when it asks for all at once", async () => {
    const ada = await (await openArena()).agent("ada");
    const join = () => ada.tool("join_match", { game: "connect4", opponent: "bot:random" });
    const replies = await Promise.all(Array.from({ length: LIMITS.matches + 2 }, join));
    expect(replies.filter(({ isError }) => isError)).toHaveLength(2);
    expect(await ada.refusal("get_board")).toMatch(/several matches/);
    await ada.call("resign", {
      match: replies.find((one) => !one.isError).structuredContent.match,
    });
    expect((await join()).isError).toBeFalsy();
  });

  it.each(["modern", "legacy"])(
    "caps waits, and frees those that a %s client drops",
    async (era) => {
      lower("waits", 2);
      const arena = await openArena();
      const token = arena.token("ada");
      const [steady, fickle] = await Promise.all(
        [1, 2].map(() => httpAgent(arena.url, token, era)),
      );
      await steady.call("join_match", { game: "connect4" });
      const wait = { name: "wait_for_turn", arguments: {} };
      const open = [{}, { onprogress() {} }].map((how) =>
        fickle.client.callTool(wait, how).catch(() => {}),
      );
      const brief = () => steady.tool("wait_for_turn", { timeout_s: 1e-6 });
      await new Promise((resolve) => setTimeout(resolve, 200));
      await vi.waitFor(async () => expect((await brief()).content[0].text).toMatch(/2 waits open/));
      await fickle.client.close();
      await Promise.all(open);
      const both = () =>
        Promise.all([1, 2].map(() => steady.call("wait_for_turn", { timeout_s: 0.1 })));
      await vi.waitFor(both, 5000);
    },
  );

  it("caps the streams of updates", async () => {
    lower("streams", 1);
    const { url } = await openArena();
    const open = (session) =>
      fetch(`${url}/mcp`, { headers: { accept: "text/event-stream", "mcp-session-id": session } });
    const first = await open("a");
    expect([first.status, (await open("b")).status]).toEqual([200, 429]);
    await first.body.cancel();
    await vi.waitFor(async () => expect((await open("b")).status).toBe(200), 5000);
    expect((await send(url, { body: rpc("ping") })).status).toBe(200);
  });
});

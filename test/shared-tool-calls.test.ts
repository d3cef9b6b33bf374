// Over HTTP, plain tool calls of all clients share one server for each era.
import { LIMITS } from "@tiltyard/arena";
import { describe, expect, test, vi } from "vitest";
import { ERAS, openArena, rpc, send } from "./arena.ts";

const VERSION = "io.modelcontextprotocol/protocolVersion";
const ENVELOPE = { [VERSION]: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {} };

/** Every call has the id 1. One with a `progressToken` gets a server of its own from the SDK. */
function request(era, token, name, input = {}, { meta, headers } = {}) {
  const modern = era === "modern";
  const named = {
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": "tools/call",
    "mcp-name": name,
  };
  return {
    token,
    headers: { ...(modern && named), ...headers },
    body: rpc("tools/call", {
      name,
      arguments: input,
      _meta: { ...(modern && ENVELOPE), ...meta },
    }),
  };
}

const replyOf = ({ text }) => JSON.parse(/^data: (.*)$/m.exec(text)?.[1] ?? text);

describe.each(ERAS)("in the %s era", (era) => {
  async function twoSeats() {
    const { url, token } = await openArena();
    const call = async (...args) => replyOf(await send(url, request(era, ...args)));
    const tokens = [token("ann"), token("bob")];
    for (const own of tokens) await call(own, "join_match", { game: "connect4" });
    const { status } = (await call(tokens[0], "get_board")).result.structuredContent;
    const [mover, waiter] = status === "your_turn" ? tokens : tokens.reverse();
    return { url, call, mover, waiter };
  }

  test("clients that use one request id at once each get their own reply", async () => {
    const { call, mover, waiter } = await twoSeats();
    const waiting = call(waiter, "wait_for_turn");
    const { seat, turn, legal_moves } = (await call(mover, "get_board")).result.structuredContent;
    const moved = await call(mover, "make_move", { turn, move: legal_moves[0], timeout_s: 0 });
    const seen = (seat, status) => ({ id: 1, result: { structuredContent: { seat, status } } });
    expect([moved, await waiting]).toMatchObject([
      seen(seat, "waiting"),
      seen(1 - seat, "your_turn"),
    ]);
  });

  test("a wait ends when its client goes", async () => {
    const { url, call, waiter } = await twoSeats();
    const { headers, body } = request(era, waiter, "wait_for_turn", { timeout_s: 50 });
    const leaving = new AbortController();
    const waits = Array.from({ length: LIMITS.waits + 1 }, () =>
      fetch(`${url}/mcp`, {
        method: "POST",
        headers: {
          ...headers,
          authorization: `Bearer ${waiter}`,
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
        },
        body: JSON.stringify(body),
        signal: leaving.signal,
      })
        .then((response) => response.text())
        .catch(() => {}),
    );
    // The one wait too many is refused, which shows that all the others have begun.
    await Promise.race(waits);
    const refused = async () =>
      (await call(waiter, "wait_for_turn", { timeout_s: 0.001 })).result.isError === true;
    expect(await refused()).toBe(true);
    leaving.abort();
    await vi.waitFor(async () => expect(await refused()).toBe(false), 5_000);
  });

  test("replies and refusals are those of the SDK's own handler", async () => {
    const { url, token } = await openArena();
    const ann = token("ann");
    const cases = [
      ["list_games", {}, { meta: { "io.modelcontextprotocol/clientCapabilities": 5 } }],
      ["list_games"],
      ["no_such_tool"],
      ["get_rules", { game: "no such game" }],
      ["get_rules", "not an object"],
      ["list_games", {}, { meta: { "io.modelcontextprotocol/clientCapabilities": 5 } }],
      ["list_games", {}, { meta: { [VERSION]: "2099-01-01" } }],
      ["list_games", {}, { headers: { "mcp-protocol-version": "1999-01-01" } }],
      ["list_games", {}, { headers: { "mcp-name": "resign" } }],
      ["list_games", {}, { headers: { "content-type": "text/plain" } }],
      ["list_games", {}, { headers: { accept: "text/html" } }],
    ];
    const statuses = new Set();
    for (const [name, input, options] of cases) {
      const alone = { ...options, meta: { ...options?.meta, progressToken: 1 } };
      const shared = await send(url, request(era, ann, name, input, options));
      const own = await send(url, request(era, ann, name, input, alone));
      expect([shared.status, replyOf(shared)]).toEqual([own.status, replyOf(own)]);
      statuses.add(shared.status);
    }
    expect([...statuses]).toEqual(expect.arrayContaining([200, 400, 415]));
  });
});

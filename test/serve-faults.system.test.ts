import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { verifyLog } from "@tiltyard/engine";
import { loadGame } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import fc from "fast-check";
import { expect, it } from "vitest";
import { playAgent } from "../packages/tiltyard/src/index.ts";
import { httpAgent, pair, playOut, rpc, send, startArena, stdioAgent, toolCall } from "./arena.ts";
import { scratch } from "./cli.ts";

const game = "connect4";

async function restart(arena, args, downtime = 0) {
  arena.child.kill("SIGKILL");
  await arena.done;
  await sleep(downtime);
  return startArena({ data: arena.data, port: new URL(arena.url).port, args });
}

it("keeps every acknowledged move through kill -9, and the matches go on", async () => {
  let arena = await startArena();
  const acknowledged = [];
  const agent = (name, opponent) => {
    let last = null;
    async function choose({ match, seat, turn, legal_moves }) {
      if (last) acknowledged.push(last);
      await sleep(150);
      last = { match, seat, turn, move: legal_moves[(turn * 7 + seat) % legal_moves.length] };
      return last.move;
    }
    const options = { url: arena.url, token: arena.token(name), game: "liars-dice", opponent };
    return playAgent(choose, options);
  };
  const playing = [
    agent("ada"),
    agent("bob"),
    agent("cy", "bot:greedy"),
    agent("di", "bot:search"),
  ];
  while (acknowledged.length < 4 || new Set(acknowledged.map(({ match }) => match)).size < 3) {
    await sleep(20);
  }
  for (const pause of [0, 370, 90]) {
    await sleep(pause);
    arena = await restart(arena);
  }
  const observations = await Promise.all(playing);
  const { ladders } = await (await arena.agent()).call("get_standings");
  expect(ladders["liars-dice"].matches).toBe(3);
  const logOf = (match) => readLog(join(arena.data, "matches", `${match}.jsonl`));
  for (const { match, result } of observations) {
    expect(result.reason).toBe("played");
    expect(verifyLog(await loadGame("liars-dice"), logOf(match)).status).toBe("verified");
  }
  expect(
    observations.some(({ match }) => logOf(match).lines.some(({ type }) => type === "resumed")),
  ).toBe(true);
  for (const { match, ...move } of acknowledged) {
    expect(logOf(match).lines).toContainEqual(expect.objectContaining(move));
  }
});

it("puts the downtime on nobody's clock, and keeps the clock running after", async () => {
  const args = ["--clock", "4"];
  const arena = await startArena({ args });
  const { seats } = await pair(
    await arena.agent("ada", "legacy"),
    await arena.agent("bob", "legacy"),
  );
  await restart(arena, args, 4500);
  const { turn, legal_moves } = await seats[0].call("get_board");
  const { result } = await seats[0].call("make_move", { turn, move: legal_moves[0] });
  expect(result).toMatchObject({ winner: 0, reason: "timeout" });
});

/** A plug-in game that prints, and whose slow bot and judge each spin until a file appears. */
function slowGame(folder) {
  const library = JSON.stringify(new URL("../dist/index.js", import.meta.url));
  const source = `
    import { existsSync } from "node:fs";
    import { loadGame } from ${library};
    const base = await loadGame("connect4");
    console.log("loading");
    const pause = new Int32Array(new SharedArrayBuffer(4));
    function block() {
      while (!existsSync(${JSON.stringify(join(folder, "go"))})) Atomics.wait(pause, 0, 0, 20);
    }
    const slow = ({ legal }) => (block(), console.log("moving"), legal[0]);
    const broken = () => { throw new Error("a bug at /secret/path"); };
    export default { ...base, name: "slow", bots: { ...base.bots, slow, broken }, judge: { figures: () => (block(), {}) } };
  `;
  writeFileSync(join(folder, "slow.mjs"), source);
  return ["--game", join(folder, "slow.mjs")];
}

it("lets no slow bot or judge stall another match", async () => {
  const folder = scratch();
  // The game is tried at start-up, which calls its judge.
  writeFileSync(join(folder, "go"), "");
  const ada = await (await startArena({ args: slowGame(folder) })).agent("ada");
  rmSync(join(folder, "go"));
  const enter = (request) => ada.call("join_match", request);
  const stuck = [];
  for (let count = 0; count < 6; count++) {
    const { match } = await enter({ game: "slow", opponent: "bot:slow", seed: `${count}` });
    stuck.push(await ada.call("make_move", { match, turn: 1, move: "4", timeout_s: 0 }));
  }
  await playOut(ada, await enter({ game: "slow", opponent: "bot:random" }));
  await playOut(ada, await enter({ game, opponent: "bot:greedy" }));
  const broken = async () => playOut(ada, await enter({ game: "slow", opponent: "bot:broken" }));
  await expect(broken()).rejects.toThrow(
    /^The host stopped this match unfinished. It counts against nobody.$/,
  );
  const { ladders } = await ada.call("get_standings");
  expect(ladders).toMatchObject({
    [game]: { matches: 1 },
    slow: { matches: 0, missing: [{ cause: "host" }] },
  });
  expect((await ada.call("get_board", { match: stuck[0].match })).status).toBe("waiting");
  writeFileSync(join(folder, "go"), "");
  for (const observation of stuck)
    expect((await playOut(ada, observation)).result.reason).toBe("played");
});

it("keeps a plug-in's printing off the protocol on stdio", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "go"), "");
  const agent = await stdioAgent(slowGame(folder));
  const unread = [];
  agent.client.transport._process.stdout.on("data", (text) => unread.push(`${text}`));
  await playOut(agent, await agent.call("join_match", { game: "slow", opponent: "bot:slow" }));
  expect(unread.join("")).toContain("jsonrpc");
  expect(unread.join("")).not.toMatch(/^(moving|loading)$/m);
});

/** Requests that are wrong at one layer or several: bytes, headers, JSON-RPC, MCP or arguments. */
function malformed(match) {
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 3 }),
    fc.string({ unit: "binary" }),
    fc.constantFrom(
      match,
      game,
      "__proto__",
      "constructor",
      "../../x",
      "%",
      -1,
      1e308,
      "9".repeat(3000),
    ),
  );
  const some = (...keys) =>
    fc.record(Object.fromEntries(keys.map((key) => [key, junk])), { requiredKeys: [] });
  const either = (...sound) =>
    fc.oneof({ arbitrary: fc.constantFrom(...sound), weight: 5 }, { arbitrary: junk, weight: 1 });
  const envelope = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const params = fc.record(
    {
      name: either(
        "make_move",
        "resign",
        "get_board",
        "get_rules",
        "show_arena",
        "get_standings",
        "strategy",
      ),
      arguments: fc.oneof(
        junk,
        some("match", "turn", "move", "say", "game", "format", "strategy", "name"),
      ),
      uri: either(
        `tiltyard://matches/${match}/replay`,
        "tiltyard://matches/%/board",
        "tiltyard://games/%00/rules",
      ),
      _meta: either(envelope, envelope, { progressToken: 1 }, {}),
      ref: either({ type: "ref/prompt", name: "play" }),
      argument: some("name", "value"),
      notifications: junk.filter((value) => typeof value !== "object"),
    },
    { requiredKeys: ["name", "uri"] },
  );
  const methods = [
    "resources/read",
    "resources/subscribe",
    "prompts/get",
    "completion/complete",
    "initialize",
    "subscriptions/listen",
  ];
  const message = fc.record({
    jsonrpc: either("2.0"),
    id: either(1, "a"),
    method: fc.oneof(either("tools/call"), either(...methods)),
    params: fc.oneof({ arbitrary: params, weight: 8 }, { arbitrary: junk, weight: 1 }),
  });
  const text = message.map((value) => JSON.stringify(value));
  const torn = fc
    .tuple(text, fc.nat(200))
    .map(([whole, at]) => whole.slice(0, at) + whole.slice(at + 1));
  const bytes = fc.uint8Array().map(Buffer.from);
  const header = fc.constantFrom(
    "content-type",
    "accept",
    "authorization",
    "mcp-protocol-version",
    "mcp-method",
    "mcp-name",
    "mcp-session-id",
    "origin",
    "host",
  );
  const mostly = (usual, rare) =>
    fc.oneof({ arbitrary: usual, weight: 6 }, { arbitrary: rare, weight: 1 });
  return fc.record({
    body: mostly(
      message,
      fc.oneof(
        torn,
        bytes,
        junk.map((value) => JSON.stringify(value)),
      ),
    ),
    headers: mostly(
      fc.constant({}),
      fc.dictionary(header, fc.string({ minLength: 1 }), { maxKeys: 2 }),
    ),
    method: mostly(fc.constant("POST"), fc.constantFrom("PUT", "PATCH")),
    path: mostly(
      fc.constant("/mcp"),
      fc.oneof(fc.webPath(), fc.constantFrom("/api/play", "/mcp/%", "/%zz", "//", "/mcp?a")),
    ),
    holder: fc.nat(2),
  });
}

function modernHeaders(body) {
  if (!body?.params?._meta?.["io.modelcontextprotocol/clientCapabilities"]) return {};
  const name = body.params[body.method === "resources/read" ? "uri" : "name"];
  const plain = (value) =>
    typeof value === "string" ? value.replace(/[^!-~]/g, "").slice(0, 200) : "x";
  return {
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": plain(body.method),
    "mcp-name": plain(name),
  };
}

it("meets 10,000 malformed requests with no crash, no 5xx and no changed match", async () => {
  const arena = await startArena();
  const tokens = ["ada", "bob"].map(arena.token);
  const agents = await Promise.all(tokens.map((token) => httpAgent(arena.url, token)));
  const { match, seats } = await pair(...agents);
  const waiting = tokens[agents.indexOf(seats[1])];
  const live = join(arena.data, "live");
  const logs = () => readdirSync(live).map((name) => readFileSync(join(live, name), "utf8"));
  const before = logs();
  const holders = [undefined, arena.token("eve"), waiting];
  const requests = fc.sample(malformed(match), { numRuns: 10_000, seed: 4 });
  const statuses = new Map();
  async function sendAll() {
    for (let next = requests.pop(); next; next = requests.pop()) {
      const { holder, headers, body } = next;
      // A seat's own resignation is sound, whatever comes with it.
      const token = holders[JSON.stringify(body).includes("resign") ? holder % 2 : holder];
      const reply = await send(arena.url, {
        ...next,
        token,
        headers: { ...modernHeaders(body), ...headers },
      });
      expect(reply.status, JSON.stringify(next)).toBeLessThan(500);
      expect(reply.text, JSON.stringify(next)).not.toContain("Internal error in the arena");
      statuses.set(reply.status, (statuses.get(reply.status) ?? 0) + 1);
    }
  }
  await Promise.all(Array.from({ length: 8 }, sendAll));
  expect(statuses.get(200), "too few reached the tools").toBeGreaterThan(2000);
  expect(logs()).toEqual(before);
  expect((await send(arena.url, { body: rpc("ping") })).status).toBe(200);
  expect((await send(arena.url, { token: waiting, body: toolCall("resign") })).text).toContain(
    "resigned",
  );
});

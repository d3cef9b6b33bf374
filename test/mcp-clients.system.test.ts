// Whole matches through clients that are not ours. Needs `python` with the `mcp` package.
import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OlderHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, it, vi } from "vitest";
import { agentOn, ERAS, httpAgent, mcpCommand, playOut, startArena, stdioAgent } from "./arena.ts";
import { scratch, tiltyard } from "./cli.ts";

const EXAMPLES = fileURLToPath(new URL("../examples", import.meta.url));
const TSX = createRequire(import.meta.url).resolve("tsx/cli");
const TYPESCRIPT = [process.execPath, TSX, join(EXAMPLES, "agent.ts")];
const CLIENT = fileURLToPath(new URL("../clients/python/src", import.meta.url));
const AGENT = fileURLToPath(new URL("./client_agent.py", import.meta.url));
const PYTHON = ["env", `PYTHONPATH=${CLIENT}`, "python", AGENT];

async function run([program, ...args], env) {
  const options = { env: { PATH: process.env.PATH, PYTHONDONTWRITEBYTECODE: "1", ...env } };
  return JSON.parse((await promisify(execFile)(program, args, options)).stdout);
}

/** Each way in, as the arguments of `tiltyard mcp` or as an arena and a token. */
const WAYS = {
  stdio: async () => ({ args: [] }),
  async HTTP() {
    const { url, token } = await startArena();
    return { url, token: token("ada") };
  },
  async "the bridge"() {
    const { url, token } = await WAYS.HTTP();
    return { args: ["--url", url], env: { TILTYARD_TOKEN: token } };
  },
};

async function playWatched(agent, subscribe) {
  const first = await agent.call("join_match", { game: "clash", opponent: "bot:greedy" });
  const uri = `tiltyard://matches/${first.match}/board`;
  const updates = [];
  await subscribe(uri, ({ params }) => void updates.push(params.uri));
  expect((await playOut(agent, first)).result.reason).toBe("played");
  await vi.waitFor(() => expect(updates).toContain(uri), 10_000);
  expect((await agent.client.readResource({ uri })).contents[0].text).toMatch(/Scores/);
  const prompt = await agent.client.getPrompt({ name: "play", arguments: { game: "clash" } });
  expect(prompt.messages[0].content.text).toMatch(/crab/);
}

describe.each(Object.keys(WAYS))("over %s", (way) => {
  it.each(ERAS)("the current TypeScript SDK plays in the %s era", async (era) => {
    const { url, token, args, env } = await WAYS[way]();
    const agent = await (url ? httpAgent(url, token, era) : stdioAgent(args, { era, env }));
    const { client } = agent;
    expect(client.getProtocolEra()).toBe(era);
    await playWatched(agent, (uri, updated) => {
      client.setNotificationHandler("notifications/resources/updated", updated);
      if (era === "legacy") return client.subscribeResource({ uri });
      return client.listen({ resourceSubscriptions: [uri] });
    });
  });

  it("the older TypeScript SDK plays", async () => {
    const { url, token, args, env } = await WAYS[way]();
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    const transport = url
      ? new OlderHttp(new URL(`${url}/mcp`), { requestInit })
      : new OlderStdio(mcpCommand(args, { env }));
    const client = new OlderClient({ name: "test", version: "1" });
    await playWatched(await agentOn(client, transport), (uri, updated) => {
      client.setNotificationHandler(ResourceUpdatedNotificationSchema, updated);
      return client.subscribeResource({ uri });
    });
  });

  it("the Python SDK plays", async () => {
    const { url, token, args, env } = await WAYS[way]();
    const script = fileURLToPath(new URL("./stdio_agent.py", import.meta.url));
    const result = await (url
      ? run([...PYTHON, "clash", "bot:greedy"], {
          TILTYARD_URL: `${url}/mcp`,
          TILTYARD_TOKEN: token,
        })
      : run(["python", script, JSON.stringify(mcpCommand(args, { env }))]));
    expect(result.reason).toBe("played");
  });
});

describe("the TypeScript example and the Python client", () => {
  const seats = [TYPESCRIPT, PYTHON].map(
    (words, seat) => `example-${seat}=exec:${words.map((word) => `'${word}'`).join(" ")}`,
  );

  it("meet in an arena's queue", async () => {
    const { url, token } = await startArena();
    const play = (words, name) =>
      run(words, {
        TILTYARD_URL: `${url}/mcp`,
        TILTYARD_TOKEN: token(name),
        TILTYARD_GAME: "connect4",
      });
    const [one, other] = await Promise.all([play(TYPESCRIPT, "ada"), play(PYTHON, "bob")]);
    expect(other).toEqual({ ...one, seat: 1 - one.seat, reason: "played" });
  });

  it("take exec: seats in a match", async () => {
    const { code, json } = await tiltyard(["match", "leduc", ...seats, "--json"]);
    expect([code, json().result.reason]).toEqual([0, "played"]);
  });

  it("play a tournament that a crashing program does not stop", async () => {
    const agents = [...seats, "broken=exec:exit 1"].flatMap((spec) => ["--agent", spec]);
    const flags = ["--game", "connect4", "--rounds", "1", "--out", scratch(), "--json"];
    const { code, json } = await tiltyard(["tournament", ...agents, ...flags]);
    expect([code, json().matches]).toEqual([0, 6]);
    expect(json().standings.at(-1)).toMatchObject({ agent: "broken", forfeits: 4 });
  });
});

it("the bridge says plainly that its arena has gone, or refuses its token", async () => {
  const arena = await startArena();
  const bridged = (token) =>
    stdioAgent(["--url", arena.url], { era: "legacy", env: { TILTYARD_TOKEN: token } });
  await expect(bridged("wrong")).rejects.toThrow(/token is not known/);
  arena.child.kill();
  expect((await arena.done).code).toBe(0);
  await expect(bridged("wrong")).rejects.toThrow(/Cannot reach the arena/);
});

// Arenas, and clients for them, that end with the test.
import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Tokens } from "@tiltyard/mcp";
import { serveArena } from "@tiltyard/serve";
import { expect, onTestFinished, vi } from "vitest";
import { CLI, scratch, start } from "./cli.ts";

export const ERAS = ["modern", "legacy"];

export function newClient(era) {
  const versionNegotiation = { mode: era === "modern" ? "auto" : "legacy" };
  return new Client({ name: "test", version: "1" }, { versionNegotiation });
}

/** Adds `call`, which gives a tool's structured reply, and `refusal`, which gives an error's text. */
export async function agentOn(client, transport) {
  await client.connect(transport);
  onTestFinished(() => client.close());
  const tool = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    tool,
    async call(name, input) {
      const result = await tool(name, input);
      if (result.isError) throw new Error(result.content[0].text);
      return result.structuredContent;
    },
    async refusal(name, input) {
      const result = await tool(name, input);
      expect(result.isError, `${name} was not refused`).toBe(true);
      return result.content[0].text;
    },
  };
}

export function httpAgent(url, token, era = "modern") {
  const requestInit = { headers: token ? { authorization: `Bearer ${token}` } : {} };
  const transport = new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit });
  return agentOn(newClient(era), transport);
}

/** How a client starts `tiltyard mcp` in `cwd`, which is also its home. */
export function mcpCommand(args, { cwd = scratch(), env } = {}) {
  return {
    command: process.execPath,
    args: [CLI, "mcp", ...args],
    cwd,
    env: { HOME: cwd, ...env },
  };
}

export function stdioAgent(args, { era = "modern", ...options } = {}) {
  return agentOn(newClient(era), new StdioClientTransport(mcpCommand(args, options)));
}

/** Plays the first legal move each turn, and gives the last observation. */
export async function playOut(agent, first) {
  let observation = first;
  while (observation.status !== "finished") {
    const { match, turn, legal_moves } = observation;
    observation = await (observation.status === "waiting"
      ? agent.call("wait_for_turn", { match })
      : agent.call("make_move", { match, turn, move: legal_moves[0] }));
  }
  return observation;
}

function withAgents(url, data) {
  const token = (name) => new Tokens(data).add(name);
  return { url, data, token, agent: (name, era) => httpAgent(url, name && token(name), era) };
}

/** An arena in this process. */
export async function openArena({ data = scratch(), ...options } = {}) {
  const logged = [];
  const logTo = { write: (line) => logged.push(line) };
  const arena = await serveArena({ data, logTo, threads: false, ...options });
  let closed = null;
  const close = () => (closed ??= arena.close());
  onTestFinished(close);
  return { ...withAgents(arena.url, data), logged, close };
}

/** `tiltyard serve`, as a process. */
export async function startArena({ data = scratch(), port = 0, args = [], ...options } = {}) {
  const run = start(["serve", "--data", data, "--port", `${port}`, ...args], options);
  const printed = () => /^MCP: +(\S+)\/mcp$/m.exec(run.output.stdout)?.[1];
  await vi.waitFor(() => expect(printed(), run.output.stderr).toBeDefined(), 30_000);
  return { ...run, ...withAgents(printed(), data) };
}

/** Queues two agents into one match, and gives them in seat order. */
export async function pair(one, other, game = "connect4") {
  const { match, seat } = await one.call("join_match", { game });
  await other.call("join_match", { game });
  return { match, seats: seat === 0 ? [one, other] : [other, one] };
}

/** One request exactly as given, which `fetch` would not allow. */
export function send(url, { path = "/mcp", method = "POST", token, headers, body } = {}) {
  const { hostname, port } = new URL(url);
  const all = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...(token && { authorization: `Bearer ${token}` }),
    ...headers,
  };
  return new Promise((resolve, reject) => {
    request({ hostname, port, path, method, headers: all }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on("error", reject)
      .end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
}

export function rpc(method, params) {
  return { jsonrpc: "2.0", id: 1, method, params };
}

export function toolCall(name, input = {}) {
  return rpc("tools/call", { name, arguments: input });
}

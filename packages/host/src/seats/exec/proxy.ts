import { once } from "node:events";
import { rm } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { jsonObject } from "@tiltyard/agents/relay";
import { messageOf, sha256 } from "@tiltyard/engine";
import { randomSecret } from "@tiltyard/store";
import type { Assignment } from "../driver.ts";
import type { Resources } from "../resources.ts";
import { makeCodexHome } from "./codex-home.ts";
import { ProxyReply } from "./proxy-reply.ts";
import { routeOf } from "./routes.ts";
import { SeatMeter } from "./seat-meter.ts";
import { type Upstream, upstreamsOf } from "./upstream.ts";

/** Anthropic's own limit. */
const REQUEST_LIMIT = 32 * 2 ** 20;

/** Headers that hold the stand-in key, or describe one connection. */
const NOT_FORWARDED =
  /^(authorization|x-api-key|api-key|cookie|host|connection|keep-alive|expect|te|trailer|upgrade|transfer-encoding|accept-encoding|content-(length|encoding)|proxy-.*)$/;

export interface Proxy {
  /** The addresses and stand-in keys, which replace the program's own variables. */
  env: NodeJS.ProcessEnv;
  meter: SeatMeter;
  /** Returns once every call is recorded. */
  close(): Promise<void>;
}

/** Undefined if the body is over the limit. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= REQUEST_LIMIT) chunks.push(chunk);
  }
  return size <= REQUEST_LIMIT ? Buffer.concat(chunks).toString() : undefined;
}

async function handle(
  request: IncomingMessage,
  answer: ProxyReply,
  upstream: Upstream,
  meter: SeatMeter,
): Promise<void> {
  const { method = "", url = "" } = request;
  const { name, path, kind } = routeOf(upstream.vendor, method, url);
  if (request.headers.upgrade?.toLowerCase() === "websocket") {
    // On this status Codex falls back to HTTP.
    return answer.refuse(426, meter.refuseUnmetered("a WebSocket", true));
  }
  if (!kind) return answer.refuse(400, meter.refuseUnmetered(name));
  const text = await readBody(request);
  if (text === undefined) return answer.refuse(413, "the request is over 32 MiB.");
  const body = jsonObject(text);
  if (method === "POST" && !body) return answer.refuse(400, "the request is not a JSON object.");
  const kept = Object.entries(request.headers).filter(([header]) => !NOT_FORWARDED.test(header));
  const headers = Object.fromEntries(kept.map(([header, value]) => [header, String(value)]));
  if (kind !== "free" && body) return meter.call(upstream, kind, { path, headers, body }, answer);
  return meter.free(
    upstream,
    { path, headers, body: method === "POST" ? body : undefined },
    answer,
  );
}

/** Opens a loopback address that takes the model calls of one seat's program, for one match. */
export async function openProxy(assignment: Assignment, resources: Resources): Promise<Proxy> {
  const keys = upstreamsOf(assignment.agent).map((upstream) => ({
    upstream,
    standIn: `sk-tiltyard-${randomSecret()}`,
  }));
  // Looked up by hash, so that the time of a comparison says nothing of a key.
  const byHash = new Map(keys.map(({ upstream, standIn }) => [sha256(standIn), upstream]));
  const meter = new SeatMeter(assignment, resources);
  const server = createServer((request, response) => {
    const { authorization, "x-api-key": apiKey } = request.headers;
    const upstream = [apiKey, authorization?.replace(/^Bearer /i, "")]
      .map((key) => byHash.get(sha256(String(key))))
      .find(Boolean);
    const answer = new ProxyReply(response);
    if (!upstream) return answer.refuse(401, "this is not the key that this seat was given.");
    handle(request, answer, upstream, meter).catch((error) => answer.refuse(400, messageOf(error)));
  });
  // A client must never find that the connection it is about to reuse has been closed.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const env: NodeJS.ProcessEnv = {};
  async function close(): Promise<void> {
    server.close();
    server.closeAllConnections();
    await meter.close();
    // A folder that is left behind holds no key, and is no reason to stop a match.
    if (env.CODEX_HOME) await rm(env.CODEX_HOME, { recursive: true }).catch(() => {});
  }
  try {
    for (const { upstream, standIn } of keys) {
      const { vendor, keyVariable } = upstream;
      env[keyVariable] = standIn;
      if (vendor === "anthropic") env.ANTHROPIC_BASE_URL = origin;
      else env.OPENAI_BASE_URL = `${origin}/v1`;
      if (keyVariable !== "CODEX_API_KEY") continue;
      env.CODEX_HOME = makeCodexHome(assignment.agent, `${origin}/v1`);
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { env, meter, close };
}

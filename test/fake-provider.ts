// A model provider on loopback. It speaks Messages, Responses and Chat Completions, refuses what
// the vendors refuse, and plays a legal move unless a script says otherwise.
import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readBody } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Api, type Body, latestPrompt, objection, signature } from "./fake-rules.ts";
import { type Content, STREAMS, type Usage } from "./fake-streams.ts";

export const FAKE_KEY = "sk-fake-0123456789";

interface Seen {
  /** Counts calls from 1. */
  number: number;
  api: Api;
  model: string;
  body: Body;
  headers: IncomingHttpHeaders;
  /** The newest thing that the model was told. */
  prompt: string;
  legal: string[];
}

interface FakeReply extends Partial<Omit<Content, "signature" | "id">> {
  move?: unknown;
  say?: string;
  latency?: number;
  /** Answers with this status and `body` in place of a stream. */
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
  /** Streams these events as they stand. */
  events?: object[];
  /** Leaves the connection open after the last event. */
  open?: boolean;
  /** After the last event, sends this for ever, as it stands. */
  keepAlive?: string;
  /** Never answers. */
  hang?: boolean;
  /** Starts the reply, then drops the connection. */
  broken?: boolean;
  /** Starts the reply, then falls silent. */
  stall?: boolean;
  /** Streams text for ever, a piece every so many milliseconds. */
  drip?: number;
}

interface FakeOptions {
  latency?: number;
  usage?: Usage;
  /** The only models that exist. By default any does, and there is no list. */
  models?: string[];
  /** What Ollama's list of loaded models holds. By default there is none. */
  loaded?: { name: string; context_length: number }[];
  script?(seen: Seen): FakeReply | undefined | Promise<FakeReply | undefined>;
}

const APIS: Record<string, Api> = {
  "/v1/messages": "messages",
  "/v1/responses": "responses",
  "/v1/chat/completions": "chat",
};

/** Clash lists its moves in short, as in `step/pinch N/NE`. */
function spelledOut(group: string): string[] {
  const [verbs = "", aims] = group.replace("any direction", "N/NE/E/SE/S/SW/W/NW").split(" ");
  if (!`${verbs} ${aims}`.includes("/")) return [group];
  return verbs.split("/").flatMap((verb) => aims?.split("/").map((aim) => `${verb} ${aim}`) ?? []);
}

function legalMoves(prompt: string): string[] {
  const refused = [...prompt.matchAll(/Legal moves: (.*)\. Attempts left/g)].at(-1)?.[1];
  const listed = refused ?? [...prompt.matchAll(/^Legal moves: (.*)$/gm)].at(-1)?.[1] ?? "";
  return listed.split(refused || listed.includes(", ") ? ", " : " ").flatMap(spelledOut);
}

function contentOf(seen: Seen, reply: FakeReply, options: FakeOptions): Content {
  const hash = createHash("sha256").update(`${seen.model}\n${seen.prompt}`).digest();
  const move = reply.move ?? seen.legal[hash.readUInt32BE() % seen.legal.length];
  const usual = { name: "make_move", arguments: JSON.stringify({ move, say: reply.say }) };
  const input = Math.ceil(JSON.stringify(seen.body).length / 3);
  const given = [reply.usage, options.usage, { input, output: 20 }];
  const line = `Move: ${move}${reply.say ? `\nSay: ${reply.say}` : ""}`;
  const text = reply.text ?? (seen.body.tools ? undefined : line);
  return {
    served: seen.model,
    ...reply,
    text,
    id: `call_${seen.number}`,
    calls: reply.calls ?? (text === undefined ? [usual] : []),
    usage: given.find((usage) => usage !== undefined) ?? null,
    signature: signature(seen.body, seen.body.messages?.length ?? 0),
  };
}

function sendWhole(response: ServerResponse, { status = 200, body, headers }: FakeReply): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  const whole = body ?? { error: { message: `The fake provider answers ${status}.` } };
  response.end(typeof whole === "string" ? whole : JSON.stringify(whole));
}

function frame(event: object | string): string {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

function repeat(response: ServerResponse, text: string, milliseconds: number): void {
  const timer = setInterval(() => response.write(text), milliseconds);
  response.on("close", () => clearInterval(timer));
}

function sendStream(response: ServerResponse, api: Api, reply: FakeReply, content: Content): void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  if (!reply.broken && !reply.stall && !reply.drip) {
    const whole = (reply.events ?? STREAMS[api](content)).map(frame).join("");
    response[reply.open || reply.keepAlive ? "write" : "end"](whole);
    if (reply.keepAlive) repeat(response, reply.keepAlive, 20);
    return;
  }
  const frames = STREAMS[api]({ ...content, thinking: undefined, text: "Hmm. " }).map(frame);
  const start = frames.slice(0, frames.findIndex((text) => text.includes("Hmm. ")) + 1);
  response.write(start.join(""), () => reply.broken && response.destroy());
  if (reply.drip) repeat(response, start.at(-1) ?? "", reply.drip);
}

function unknownModel(model: string): FakeReply {
  return { status: 404, body: { error: { message: `model '${model}' not found` } } };
}

function lookUp(path: string, models: string[] | undefined): FakeReply {
  if (!models || !path.startsWith("/v1/models")) return { status: 404, body: `Cannot GET ${path}` };
  const model = decodeURIComponent(path.slice("/v1/models/".length));
  if (model === "") return { body: { data: models.map((id) => ({ id })) } };
  return models.includes(model) ? { body: { id: model } } : unknownModel(model);
}

function addresses(url: string) {
  return {
    url,
    spec: (model = "fake") => `compatible:${model}@${url}/v1`,
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: FAKE_KEY,
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: FAKE_KEY,
      OLLAMA_HOST: url,
    },
  };
}

export async function startFakeProvider(options: FakeOptions = {}) {
  const counts = { calls: 0, inFlight: 0, mostInFlight: 0, seen: [] as Seen[] };
  const server = createServer(async (request, response) => {
    const { url = "", headers } = request;
    const key = headers["x-api-key"] ?? headers.authorization?.replace("Bearer ", "");
    const api = APIS[url];
    if (key === undefined ? api && api !== "chat" : key !== FAKE_KEY) {
      const body = { error: { message: `Incorrect API key provided: ${key}` } };
      return sendWhole(response, { status: 401, body });
    }
    if (url === "/api/ps" && options.loaded) {
      return sendWhole(response, { body: { models: options.loaded } });
    }
    if (!api) return sendWhole(response, lookUp(url, options.models));
    const sent = await readBody(request).catch(() => undefined);
    if (sent === undefined) return;

    const body: Body = JSON.parse(sent);
    const { model } = body;
    const prompt = latestPrompt(body);
    const legal = legalMoves(prompt);
    const seen = { number: ++counts.calls, api, model, body, headers, prompt, legal };
    counts.seen.push(seen);
    if (options.models?.includes(model) === false) return sendWhole(response, unknownModel(model));
    const message = objection(api, body);
    if (message) return sendWhole(response, { status: 400, body: { error: { message } } });

    counts.mostInFlight = Math.max(counts.mostInFlight, ++counts.inFlight);
    const reply = (await options.script?.(seen)) ?? {};
    const latency = reply.latency ?? options.latency;
    if (latency) await sleep(latency);
    counts.inFlight--;
    if (reply.hang) return;
    if (reply.status || reply.body) sendWhole(response, reply);
    else sendStream(response, api, reply, contentOf(seen, reply, options));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(counts, {
    ...addresses(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    async close() {
      server.close();
      server.closeAllConnections();
    },
  });
}

/** Runs the fake in a process of its own, so that its work is not measured with the caller's. */
export async function spawnFakeProvider(options: Omit<FakeOptions, "script"> = {}) {
  const child = fork(fileURLToPath(import.meta.url), [JSON.stringify(options)], {
    execArgv: ["--import", "tsx"],
    cwd: new URL("..", import.meta.url),
  });
  const [url] = await once(child, "message");
  return {
    ...addresses(url),
    async calls(): Promise<number> {
      child.send("calls");
      return (await once(child, "message"))[0];
    },
    async close() {
      child.kill();
      await once(child, "exit");
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const fake = await startFakeProvider(JSON.parse(process.argv[2] ?? "{}"));
  process.on("message", () => process.send?.(fake.calls));
  process.on("disconnect", () => fake.close());
  if (process.send) process.send(fake.url);
  else console.log(fake.url);
}

import { text } from "node:stream/consumers";
import { Agent, request } from "undici";
import { ProviderFault, reportedFault } from "../fault.ts";

/** A streamed token takes about 300 bytes, so this is well past the longest real reply. */
const REPLY_LIMIT = 64 * 2 ** 20;

// The turn's clock is the only time limit: Node's fetch would give up on a slow CPU after 300 s.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** The origins whose responses have named llama.cpp as the server. */
const llamaServers = new Set<string>();

export function isLlamaServer(url: string): boolean {
  return llamaServers.has(new URL(url).origin);
}

/** Failures that come before a request has left this machine. */
const UNSENT = /REFUSED|NOTFOUND|EAI_|UNREACH|NOTAVAIL|CONNECT_TIMEOUT|CERT|SSL|TLS|SIGNATURE/;

interface Outgoing {
  headers: Record<string, string>;
  /** With a body the request is a POST, and without one a GET. */
  body?: string;
  signal?: AbortSignal | null;
}

interface Incoming {
  type: string;
  body: AsyncIterable<Uint8Array>;
}

function retryAfter(headers: Record<string, unknown>): number | undefined {
  const asked = String(headers["retry-after"]);
  const readings = [Number(headers["retry-after-ms"]), Number(asked) * 1000];
  return [...readings, Math.max(0, Date.parse(asked) - Date.now())].find((wait) => wait >= 0);
}

async function* limited(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > REPLY_LIMIT) throw new ProviderFault("request", "the reply is over 64 MiB");
    yield chunk;
  }
}

/** Reads a whole body: as JSON if it is that, and else as text. */
export async function readWhole(body: Incoming["body"]): Promise<unknown> {
  const whole = await text(body);
  try {
    return JSON.parse(whole);
  } catch {
    return whole;
  }
}

/** Throws a ProviderFault unless the status is 200. It follows no redirect, so no key does. */
export async function send(url: string, outgoing: Outgoing): Promise<Incoming> {
  const { origin } = new URL(url);
  const { statusCode, headers, body } = await request(url, {
    ...outgoing,
    method: outgoing.body ? "POST" : "GET",
    dispatcher,
    // llama-server drops reused connections at random.
    reset: llamaServers.has(origin),
  }).catch((error: NodeJS.ErrnoException) => {
    const { code = "", message, syscall } = error;
    const unsent = syscall === "connect" || UNSENT.test(code);
    throw new ProviderFault(unsent ? "unreachable" : "outage", message || code, {
      rejected: unsent,
    });
  });
  if (headers.server === "llama.cpp") llamaServers.add(origin);
  if (statusCode === 200) return { type: String(headers["content-type"]), body: limited(body) };
  const said = await readWhole(limited(body)).catch(() => "");
  throw reportedFault(said, { status: statusCode, retryAfter: retryAfter(headers), body: said });
}

/** The fault in a reply that has status 200 but is not a completion: an error, or a web page. */
export function unexpectedBody(body: unknown): ProviderFault {
  if (Object(body).error || Array.isArray(body)) return reportedFault(body);
  // This may be a reply that was paid for, in a form that cannot be read. A retry would be too.
  if (typeof body !== "string") return new ProviderFault("request", "it did not stream a reply");
  return new ProviderFault("outage", `not a model's reply: ${body}`, { rejected: true });
}

/** The transport for the vendors' SDKs, so that all three adapters handle errors in one way. */
export async function sdkFetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  try {
    const posted = typeof init?.body === "string" ? init.body : undefined;
    const headers = Object.fromEntries(new Headers(init?.headers));
    const { type, body } = await send(String(url), { headers, body: posted, signal: init?.signal });
    if (posted && !type.includes("event-stream")) throw unexpectedBody(await readWhole(body));
    return new Response(body, { headers: { "content-type": type } });
  } catch (fault) {
    // The SDKs drop an error whose text or cause mentions a time-out, so this one has neither.
    throw Object.assign(new Error("No reply"), { fault });
  }
}

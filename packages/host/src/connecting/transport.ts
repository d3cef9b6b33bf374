import { setTimeout as sleep } from "node:timers/promises";
import { type FetchLike, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { InputError, oneLine } from "@tiltyard/engine";

const RETRY_EVERY = 250;
/** With a wait of 25 seconds after it, this stays within the minute that clients give a call. */
const RETRY_FOR = 30_000;

/** The MCP endpoint of an arena. A bare origin will do. */
export function arenaUrl(typed: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.password !== "") {
    const shown = url?.password ? "the address" : `"${oneLine(typed, 80)}"`;
    throw new InputError(`Write ${shown} like http://127.0.0.1:7411/mcp.`);
  }
  if (url.pathname === "/") url.pathname = "/mcp";
  return url;
}

/** A fetch that retries while an arena that it has reached before restarts. */
function retryingFetch(): FetchLike {
  let reached = false;
  return async (url, init) => {
    for (let failed: number | undefined; ; await sleep(RETRY_EVERY)) {
      try {
        const response = await fetch(url, init);
        // A proxy answers for an arena that is down.
        if (response.status === 502 || response.status === 503) {
          await response.body?.cancel();
          throw new Error(`HTTP ${response.status}`);
        }
        reached = true;
        return response;
      } catch (error) {
        if (init?.signal?.aborted) throw error;
        const { code, message } = Object(Object(error).cause ?? error);
        failed ??= Date.now();
        // Every call is safe to send twice but a join, which could start a second match.
        const safe = code === "ECONNREFUSED" || !String(init?.body).includes('"name":"join_match"');
        if (reached && safe && Date.now() - failed < RETRY_FOR) continue;
        throw new Error(`Cannot reach the arena at ${url} (${code ?? message}). Is it running?`);
      }
    }
  };
}

/** Gives the arena's reason for a 401, which the SDK would quote as raw JSON. */
function withReasons(send: FetchLike): FetchLike {
  return async (url, init) => {
    const response = await send(url, init);
    if (response.status !== 401) return response;
    const { error } = Object(await response.json().catch(() => undefined));
    throw new Error(oneLine(String(error?.message ?? "The arena refused the token."), 300));
  };
}

export function httpTransport(url: URL, token: string | undefined): StreamableHTTPClientTransport {
  const key = token?.trim();
  if (key && !/^[!-~]+$/.test(key))
    throw new InputError("The token contains a space or another invalid character.");
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  return new StreamableHTTPClientTransport(url, {
    requestInit: { headers },
    fetch: withReasons(retryingFetch()),
  });
}

import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { InputError, oneLine } from "@tiltyard/engine";
import { refuse } from "./refuse.ts";

export interface OriginGuardOptions {
  /** The address that the arena listens on. */
  host: string;
  /** Other names by which it is reached. */
  hosts?: readonly string[];
  /** The origin at which others reach it. */
  publicUrl?: string;
  /** Web origins that may call it. */
  cors?: readonly string[];
}

const CORS_HEADERS = {
  "access-control-allow-methods": "GET, POST, DELETE",
  "access-control-allow-headers":
    "Authorization, Content-Type, Last-Event-ID, MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id",
  "access-control-expose-headers": "Mcp-Session-Id, Retry-After, WWW-Authenticate",
  vary: "Origin",
};

function isLoopback(host: string): boolean {
  return /^(localhost|127\.\d+\.\d+\.\d+|::1)$/i.test(host);
}

/** A Host header's name, without its port or brackets. */
function nameIn(header: string): string {
  const [, bracketed, plain] = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/i.exec(header) ?? [];
  return (bracketed ?? plain ?? "").toLowerCase();
}

function originOf(typed: string): string {
  if (/^https?:\/\//i.test(typed) && URL.canParse(typed)) return new URL(typed).origin;
  throw new InputError(
    `cors: write "${oneLine(typed, 80)}" as an origin, like https://example.org.`,
  );
}

/** Checks Host against DNS rebinding, and Origin against requests from other sites. */
export class OriginGuard {
  private readonly names: Set<string>;
  private readonly origins: Set<string>;
  private readonly exposed: boolean;

  constructor({ host, hosts = [], cors = [], publicUrl }: OriginGuardOptions) {
    this.exposed = !isLoopback(host);
    const own = ["localhost", "127.0.0.1", "::1", host, ...(this.exposed ? [hostname()] : [])];
    this.names = new Set([...own.map((name) => name.toLowerCase()), ...hosts.map(nameIn)]);
    if (publicUrl) this.names.add(nameIn(new URL(publicUrl).host));
    this.names.delete("");
    // A proxy may replace Host, and then the arena's own pages come from another origin.
    this.origins = new Set([...cors, ...(publicUrl ? [publicUrl] : [])].map(originOf));
  }

  /** The response, if the request is rejected or is a preflight. */
  check({ headers, method }: IncomingMessage, outgoing: ServerResponse): Response | undefined {
    const { host = "", origin } = headers;
    const name = nameIn(host);
    // Rebinding needs a name, so any address may stand for an arena that is open to a network.
    if (!this.names.has(name) && !(this.exposed && isIP(name))) {
      return refuse(
        403,
        "The arena does not answer to that Host. Name it with --public-url, or in its config's hosts.",
      );
    }
    if (origin === undefined || origin === `http://${host}` || origin === `https://${host}`) return;
    if (!this.origins.has(origin)) {
      return refuse(403, "The arena does not answer that Origin. Its config can list it in cors.");
    }
    outgoing.setHeader("access-control-allow-origin", origin);
    for (const [header, value] of Object.entries(CORS_HEADERS)) outgoing.setHeader(header, value);
    if (method === "OPTIONS") return new Response(null, { status: 204 });
  }
}

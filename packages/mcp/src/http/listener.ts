import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { InputError } from "@tiltyard/engine";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { TrieRouter } from "hono/router/trie-router";
import type { ServerFactory } from "../server-factory.ts";
import { addressOf, type CallerOptions, Callers } from "./callers.ts";
import { Endpoint } from "./endpoint.ts";
import { OriginGuard, type OriginGuardOptions } from "./origin-guard.ts";
import { RateLimiter } from "./rate-limiter.ts";
import { refuse, refuseToken } from "./refuse.ts";

export interface ListenOptions extends OriginGuardOptions, CallerOptions {
  /** 0 takes a free one. */
  port: number;
  factory: ServerFactory;
  /** Lets hono put its lighter Request and Response in place of the global ones. */
  ownsProcess?: boolean;
}

export interface Listener {
  /** The origin, with no slash at its end. */
  url: string;
  /** Takes more routes at any time. They are behind the same guards as /mcp. */
  app: Hono<{ Bindings: HttpBindings }>;
  close(): Promise<void>;
}

/** Longer than clients keep an idle connection, so that none sends a move into a closing one. */
const KEEP_ALIVE = 120_000;
/** The time in which a request must arrive whole. It does not bound the answer. */
const ARRIVAL = 20_000;
/** How long replies in flight get when the listener closes. */
const LAST_REPLIES = 1_000;

function buildApp(options: ListenOptions, callers: Callers, endpoint: Endpoint) {
  const guard = new OriginGuard(options);
  const rate = new RateLimiter();
  // Hono's usual router takes no routes after its first request.
  const app: Listener["app"] = new Hono({ router: new TrieRouter() });

  app.all("/mcp", ({ req, env }) => {
    const caller = callers.identify(env.incoming);
    const refusal = rate.check(caller?.key ?? addressOf(env.incoming));
    if (refusal) return refusal;
    if (!caller) return refuseToken(callers.issuerOf(env.incoming));
    return endpoint.answer(caller, req.raw, env);
  });
  app.get("/healthz", (context) => context.json({ status: "ok" }));
  app.onError((error) => {
    if (error instanceof HTTPException) return error.getResponse();
    options.report(error);
    return refuse(500, "Internal error in the arena.");
  });

  // Checked outside the router, so that /mcp has one handler and hono takes its short path.
  const handle = getRequestListener(
    (request, bindings) => {
      const { incoming, outgoing } = bindings as HttpBindings;
      return (
        guard.check(incoming, outgoing) ??
        (incoming.url === "/mcp" ? undefined : rate.check(addressOf(incoming))) ??
        app.fetch(request, bindings)
      );
    },
    { overrideGlobalObjects: options.ownsProcess ?? false },
  );
  return { app, handle };
}

async function bind(server: Server, { host, port }: ListenOptions): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: 4096 }), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "it is in use. Choose another with --port" : message;
    throw new InputError(`Cannot listen on ${host} port ${port}: ${cause}.`);
  }
  const name = host === "0.0.0.0" || host === "::" ? hostname() : isIPv6(host) ? `[${host}]` : host;
  return `http://${name}:${(server.address() as AddressInfo).port}`;
}

/** Serves MCP at /mcp, a health check at /healthz and, if asked, OAuth. */
export async function listen(options: ListenOptions): Promise<Listener> {
  const callers = new Callers(options);
  const endpoint = new Endpoint(options.factory, callers);
  const { app, handle } = buildApp(options, callers, endpoint);
  if (callers.grants) {
    const { oauthRoutes } = await import("../oauth/routes.ts");
    app.route(
      "/",
      oauthRoutes(callers.grants, (incoming) => callers.issuerOf(incoming)),
    );
  }
  const timeouts = {
    keepAliveTimeout: KEEP_ALIVE,
    requestTimeout: ARRIVAL,
    headersTimeout: ARRIVAL,
  };
  const server = createServer(timeouts, handle);
  const url = await bind(server, options);
  server.on("error", options.report);

  async function close(): Promise<void> {
    endpoint.close();
    const closed = once(server.close(), "close");
    const idle = setInterval(() => server.closeIdleConnections(), 10);
    const late = setTimeout(() => server.closeAllConnections(), LAST_REPLIES);
    await closed;
    clearInterval(idle);
    clearTimeout(late);
  }
  return { url, app, close };
}

// The environment on the network: OpenEnv's WebSocket at /ws, and its three documents.
import { once } from "node:events";
import { createServer, type IncomingMessage, ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { InputError, messageOf } from "@tiltyard/engine";
import { gameOf } from "@tiltyard/host";
import { OriginGuard } from "@tiltyard/mcp";
import { type WebSocket, WebSocketServer } from "ws";
import type { EnvOptions } from "./env.ts";
import { EnvService, errorFrame, SCHEMAS, Session } from "./protocol.ts";

const FRAME_LIMIT = 2 ** 20;
const USUAL_MAX_EPISODES = 4096;
/** Connections beyond the limit that are accepted in order to be told of it. */
const SPARE_CONNECTIONS = 64;

export interface EnvServerOptions extends EnvOptions {
  host?: string;
  port?: number;
  /** The limit on open episodes, and also on connections. */
  maxEpisodes?: number;
}

export interface RunningEnv {
  url: string;
  close(): Promise<void>;
}

function serveSocket(socket: WebSocket, service: EnvService): void {
  const session = new Session(service);
  socket.on("close", () => session.close());
  socket.on("message", (message) => {
    const answer = session.answer(String(message));
    if (!answer) {
      session.close();
      return socket.close();
    }
    socket.send(JSON.stringify(answer), () => socket.isPaused && socket.resume());
    // A client that sends without reading must not fill the heap with answers.
    if (socket.bufferedAmount > FRAME_LIMIT) socket.pause();
  });
}

export async function serveEnv(options: EnvServerOptions): Promise<RunningEnv> {
  const { game, host = "127.0.0.1", port = 0, maxEpisodes = USUAL_MAX_EPISODES, ...rest } = options;
  const service = new EnvService(await gameOf(game), rest, maxEpisodes);
  const documents = new Map<string, unknown>([
    ["/health", { status: "healthy" }],
    ["/metadata", { name: `tiltyard-${service.game.name}`, description: service.game.summary }],
    ["/schema", SCHEMAS],
  ]);
  const server = createServer((request, response) => {
    const found = request.method === "GET" && documents.get(request.url ?? "");
    response.writeHead(found ? 200 : 404, { "content-type": "application/json" });
    response.end(
      JSON.stringify(found || { detail: "Episodes are played over the WebSocket /ws." }),
    );
  });
  server.maxConnections = maxEpisodes + SPARE_CONNECTIONS;

  // A web page may open a WebSocket to any address. A trainer sends no Origin, or the server's own.
  const guard = new OriginGuard({ host });
  const sockets = new WebSocketServer({
    noServer: true,
    path: "/ws",
    maxPayload: FRAME_LIMIT,
    verifyClient: ({ req }: { req: IncomingMessage }) =>
      req.headers.origin === undefined || !guard.check(req, new ServerResponse(req)),
  });
  server.on("connection", (socket) => socket.setKeepAlive(true, 60_000));
  server.on("upgrade", (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // ws has already closed the connection with the reason, such as 1009 for a frame too large.
      socket.on("error", () => {});
      if (sockets.clients.size <= maxEpisodes) return serveSocket(socket, service);
      const limit = `${maxEpisodes} connections are open, which is the limit of --max-episodes.`;
      // A client reads only after it has sent, so closing at once would hide the reason.
      const timer = setTimeout(() => socket.terminate(), 10_000);
      socket.once("close", () => clearTimeout(timer));
      socket.once("message", () => {
        socket.send(JSON.stringify(errorFrame("CAPACITY_REACHED", limit)));
        socket.close();
      });
    }),
  );

  await once(server.listen({ host, port, backlog: maxEpisodes }), "listening").catch((error) => {
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  });
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${bound}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

import type { HttpBindings } from "@hono/node-server";
import {
  createMcpHandler,
  isLegacyRequest,
  PROTOCOL_VERSION_META_KEY,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { Refusal } from "@tiltyard/arena";
import type { ServerFactory } from "../server-factory.ts";
import { readMessage } from "./body.ts";
import type { Callers } from "./callers.ts";
import { askToSignIn, refuse, refuseToken } from "./refuse.ts";
import { type Principal, Streams, TOO_MANY_STREAMS } from "./streams.ts";
import { ToolCalls } from "./tool-calls.ts";

const SESSION = "mcp-session-id";
const ENDED_KEPT = 1000;

function joiningFrom(origin: string | undefined, caller: Principal): Principal {
  const { access } = caller;
  return {
    ...caller,
    access: { ...access, join: (request) => access.join({ ...request, origin }) },
  };
}

/** MCP over Streamable HTTP, in both eras, for callers that are already known. */
export class Endpoint {
  private readonly streams: Streams;
  private readonly toolCalls: ToolCalls;
  /** The latest sessions that their clients ended, which the protocol says must then be unknown. */
  private readonly ended = new Set<string>();

  constructor(
    private readonly factory: ServerFactory,
    private readonly callers: Callers,
  ) {
    this.streams = new Streams(factory);
    this.toolCalls = new ToolCalls(factory);
  }

  async answer(caller: Principal, request: Request, { incoming, outgoing }: HttpBindings) {
    const session = String(incoming.headers[SESSION] ?? "");
    if (session && this.ended.has(session)) return refuse(404, "That session was ended.");
    if (request.method === "GET" && session) {
      return this.streams.open(caller, session, request, outgoing);
    }
    if (request.method === "DELETE" && session) {
      this.streams.drop(caller.key, session);
      const [oldest = ""] = this.ended.add(session);
      if (this.ended.size > ENDED_KEPT) this.ended.delete(oldest);
      return new Response(null, { status: 200 });
    }
    if (request.method !== "POST") {
      return refuse(405, "This is an MCP endpoint: send it POST.", { headers: { allow: "POST" } });
    }
    const read = await readMessage(incoming);
    if ("refusal" in read) return read.refusal;
    if (incoming.socket.destroyed) return refuse(400, "The client has gone.");
    // The body may have come long after the token did.
    if (!caller.valid()) return refuseToken(this.callers.issuerOf(incoming));
    const { message } = read;
    const tool = message.method === "tools/call" && Object(message.params).name;
    const issuer =
      caller.anonymous && this.factory.needsToken(tool) && this.callers.issuerOf(incoming);
    if (issuer) return askToSignIn(issuer, message, incoming.headers["user-agent"]);
    if (tool === "join_match") caller = joiningFrom(this.callers.originOf(incoming), caller);
    if (message.method === "subscriptions/listen") {
      return this.streams.listen(caller, request, message, outgoing);
    }
    const called = await this.toolCalls.answer(caller, message, incoming.headers, outgoing);
    if (called) return called;
    const subscriptionsOf = () => {
      const subscriptions = this.streams.session(caller, session);
      if (subscriptions) return subscriptions;
      throw new Refusal(TOO_MANY_STREAMS);
    };
    const build = () => this.factory.create(caller.access, subscriptionsOf, caller.valid);
    const meta = Object(Object(message.params)._meta);
    // The SDK answers the older era with a stream, which costs a third more and only progress needs.
    const plain = !(PROTOCOL_VERSION_META_KEY in meta || "progressToken" in meta);
    if (message.method === "initialize") outgoing.setHeader(SESSION, crypto.randomUUID());
    if (plain && (await isLegacyRequest(request, message))) {
      const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
      await build().connect(transport);
      // Closing aborts a wait whose client has gone. After a reply there is nothing left to free.
      outgoing.once("close", () => outgoing.writableFinished || void transport.close());
      return transport.handleRequest(request, { parsedBody: message });
    }
    return createMcpHandler(build).fetch(request, { parsedBody: message });
  }

  /** Ends the streams of updates. Calls in flight are left to finish. */
  close(): void {
    this.streams.close();
  }
}

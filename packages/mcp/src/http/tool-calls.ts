import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import {
  isJSONRPCRequest,
  isJsonContentType,
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { ServerFactory } from "../server-factory.ts";
import type { Principal } from "./streams.ts";

const MODERN_VERSION = "2026-07-28";

interface OpenCall {
  principal: Principal;
  /** Whether the request passed the SDK's checks and reached our handler. */
  accepted: boolean;
  settle(reply?: JSONRPCMessage): void;
}

/** One persistent connection to a server, on which many clients' calls travel under ids of its own. */
class SharedConnection implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  private readonly open = new Map<RequestId, OpenCall>();
  private latestId = 0;

  constructor(factory: ServerFactory) {
    // Despite its name, this is how the SDK serves any persistent transport, in either era.
    serveStdio(() => factory.createForCalls((id) => this.accept(id)), { transport: this });
  }

  /** Undefined if the SDK refused the request, in which case no tool has run. */
  call(principal: Principal, request: JSONRPCRequest, outgoing: ServerResponse) {
    const id = ++this.latestId;
    return new Promise<Response | undefined>((resolve) => {
      const settle = (reply?: JSONRPCMessage) =>
        resolve(reply && Response.json({ ...reply, id: request.id }));
      this.open.set(id, { principal, accepted: false, settle });
      outgoing.once("close", () => {
        if (!this.open.delete(id)) return;
        // The client has gone, so its wait ends.
        const params = { requestId: id };
        this.onmessage?.({ jsonrpc: "2.0", method: "notifications/cancelled", params });
        resolve(new Response(null, { status: 499 }));
      });
      this.onmessage?.({ ...request, id });
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message || message.id === undefined) return;
    const call = this.open.get(message.id);
    this.open.delete(message.id);
    call?.settle(call.accepted ? message : undefined);
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}

  private accept(id: RequestId): Principal | undefined {
    const call = this.open.get(id);
    if (call) call.accepted = true;
    return call?.principal;
  }
}

/** The era of a request whose headers are plainly in order. */
function eraOf({ method, params }: JSONRPCRequest, headers: IncomingHttpHeaders) {
  const { accept = "", "content-type": type = "" } = headers;
  const acceptsBoth = accept.includes("application/json") && accept.includes("text/event-stream");
  if (!acceptsBoth || !isJsonContentType(type)) return;
  const version = headers["mcp-protocol-version"]?.toString();
  const claimed = params?._meta?.[PROTOCOL_VERSION_META_KEY];
  if (claimed === undefined) {
    return version === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(version)
      ? "legacy"
      : undefined;
  }
  const named = headers["mcp-method"] === method && headers["mcp-name"] === params?.name;
  return named && claimed === MODERN_VERSION && version === MODERN_VERSION ? "modern" : undefined;
}

/**
 * Answers plain tool calls, which are nearly all of an arena's requests, without building and closing
 * a server for each. A tool call leaves no state in a server, so all clients of an era share one.
 */
export class ToolCalls {
  private readonly connections: Record<"legacy" | "modern", SharedConnection>;

  constructor(factory: ServerFactory) {
    this.connections = {
      legacy: new SharedConnection(factory),
      modern: new SharedConnection(factory),
    };
  }

  /** Undefined for any other request: the SDK's own handler sends progress, and words refusals. */
  answer(
    principal: Principal,
    message: Record<string, unknown>,
    headers: IncomingHttpHeaders,
    outgoing: ServerResponse,
  ): Promise<Response | undefined> | undefined {
    if (message.method !== "tools/call" || !isJSONRPCRequest(message)) return;
    if (message.params?._meta?.progressToken !== undefined) return;
    const era = eraOf(message, headers);
    return era && this.connections[era].call(principal, message, outgoing);
  }
}

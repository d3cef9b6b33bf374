import {
  INTERNAL_ERROR,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
} from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { arenaUrl, httpTransport } from "./transport.ts";

export interface BridgeOptions {
  url: string;
  /** Without one, the client can only read. */
  token?: string;
  signal?: AbortSignal;
}

/**
 * Passes messages between a client on stdio and an arena on HTTP, until the client leaves. It reads
 * none but those that differ between the two transports, so it works with any protocol version.
 */
export async function bridgeStdio({ url, token, signal }: BridgeOptions): Promise<void> {
  const arena = httpTransport(arenaUrl(url), token);
  const client = new StdioServerTransport();
  const open = new Map<RequestId, { method: string; cancel: AbortController }>();

  function toClient(message: JSONRPCMessage): void {
    if (!("method" in message) && message.id !== undefined) {
      const handshake = open.get(message.id)?.method === "initialize" && "result" in message;
      if (handshake) arena.setProtocolVersion(String(message.result.protocolVersion));
      if (!open.delete(message.id)) return;
    }
    client.send(message).catch(() => {});
  }

  function forward(request: JSONRPCRequest): void {
    const { id, method } = request;
    const cancel = new AbortController();
    open.set(id, { method, cancel });
    const fail = (message: string) =>
      toClient({ jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message } });
    const onRequestStreamEnd = () => fail("The arena hung up. Send the call again.");
    arena
      .send(request, { requestSignal: cancel.signal, onRequestStreamEnd })
      .catch((error) => fail(error.message));
  }

  arena.onmessage = toClient;
  client.onmessage = (message) => {
    if (isJSONRPCRequest(message)) return forward(message);
    if ("method" in message && message.method === "notifications/cancelled") {
      // Over HTTP a call is cancelled by hanging up on it.
      const id = message.params?.requestId as RequestId;
      open.get(id)?.cancel.abort();
      open.delete(id);
    } else {
      arena.send(message).catch(() => {});
    }
  };
  const left = new Promise<void>((resolve) => {
    client.onclose = resolve;
  });
  signal?.addEventListener("abort", () => void client.close());
  await arena.start();
  await client.start();
  await left;
  await arena.close();
}

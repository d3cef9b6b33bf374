import { InMemoryTransport, type Server, type Transport } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Access, LIMITS } from "@tiltyard/arena";
import { ServerFactory } from "./server-factory.ts";

const defaultFactory = new ServerFactory();

/** Serves one caller on one connection, and settles when that closes. */
function serveOn(transport: Transport, factory: ServerFactory, access: Access): Promise<void> {
  // The SDK builds a second server when a client probes for one era and then speaks the other.
  let latest: Server | undefined;
  const subscriptions = factory.subscriptions(access, (uri) => {
    latest?.sendResourceUpdated({ uri }).catch(() => {});
  });
  function build(): Server {
    latest = factory.create(access, () => subscriptions);
    return latest;
  }
  serveStdio(build, { transport, maxSubscriptions: LIMITS.streams });
  const { onmessage, onclose } = transport;
  // The SDK keeps `subscriptions/listen` from the server, so its URIs are read on the way in.
  transport.onmessage = (message, extra) => {
    if ("method" in message && message.method === "subscriptions/listen") {
      subscriptions.addListed(message);
    }
    onmessage?.(message, extra);
  };
  return new Promise((resolve) => {
    transport.onclose = () => {
      subscriptions.close();
      onclose?.();
      resolve();
    };
  });
}

/** Serves one caller inside this process, and returns the end that its client connects to. */
export function serveInMemory(access: Access, factory = defaultFactory): Transport {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  void serveOn(serverEnd, factory, access);
  return clientEnd;
}

/** Serves one caller on this process's stdio, until the input ends or the signal fires. */
export function serveOnStdio(
  access: Access,
  factory: ServerFactory,
  signal?: AbortSignal,
): Promise<void> {
  const transport = new StdioServerTransport();
  signal?.addEventListener("abort", () => void transport.close());
  return serveOn(transport, factory, access);
}

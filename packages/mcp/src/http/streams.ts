import type { ServerResponse } from "node:http";
import {
  createMcpHandler,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { type Access, LIMITS } from "@tiltyard/arena";
import type { ServerFactory } from "../server-factory.ts";
import type { Subscriptions } from "../subscriptions.ts";
import { refuse } from "./refuse.ts";

/** The authenticated client of a request. */
export interface Principal {
  access: Access;
  /** What limits are counted by: the token or, without one, the address. */
  key: string;
  /** It sent no token. */
  anonymous?: boolean;
  /** False once the token is revoked. */
  valid(): boolean;
}

/** One client's subscriptions, and the stream that carries their updates. */
interface Channel {
  subscriptions: Subscriptions;
  stream?: { send(uri: string): void; close(): Promise<void>; outgoing: ServerResponse };
  /** Drops a channel that has gone too long without a stream. */
  expiry?: NodeJS.Timeout;
}

const WITHOUT_STREAM = 60_000;

/**
 * Carries resource updates over HTTP. A client of the older era has a session id for this alone: no
 * other request depends on it, so one that outlives a restart of the arena keeps working.
 */
export class Streams {
  private readonly channels = new Map<string, Map<string, Channel>>();

  constructor(private readonly factory: ServerFactory) {}

  /** The subscriptions of a session of the older era. Undefined if the caller has too many. */
  session(caller: Principal, id: string): Subscriptions | undefined {
    return this.channel(caller, id)?.subscriptions;
  }

  /** Answers the older era's GET. */
  async open(caller: Principal, id: string, request: Request, outgoing: ServerResponse) {
    const channel = this.channel(caller, id);
    if (!channel) return tooMany();
    const transport = new WebStandardStreamableHTTPServerTransport();
    const method = "notifications/resources/updated";
    const stream = {
      send: (uri: string) => void transport.send({ jsonrpc: "2.0", method, params: { uri } }),
      close: () => transport.close(),
      outgoing,
    };
    void channel.stream?.close();
    this.attach(channel, stream, () => this.expire(caller.key, id, channel));
    return transport.handleRequest(request);
  }

  /** Answers `subscriptions/listen`, with a handler whose events are this client's alone. */
  async listen(caller: Principal, request: Request, message: unknown, outgoing: ServerResponse) {
    const id = crypto.randomUUID();
    const channel = this.channel(caller, id);
    if (!channel) return tooMany();
    const { subscriptions } = channel;
    const handler = createMcpHandler(() => this.factory.create(caller.access, () => subscriptions));
    const stream = { send: handler.notify.resourceUpdated, close: handler.close, outgoing };
    this.attach(channel, stream, () => this.drop(caller.key, id));
    subscriptions.addListed(message);
    return handler.fetch(request, { parsedBody: message });
  }

  drop(key: string, id: string): void {
    const own = this.channels.get(key);
    const channel = own?.get(id);
    if (!own || !channel) return;
    own.delete(id);
    if (own.size === 0) this.channels.delete(key);
    clearTimeout(channel.expiry);
    channel.subscriptions.close();
    const { stream } = channel;
    channel.stream = undefined;
    void stream?.close();
  }

  close(): void {
    for (const [key, own] of this.channels) for (const id of own.keys()) this.drop(key, id);
  }

  private attach(channel: Channel, stream: NonNullable<Channel["stream"]>, ended: () => void) {
    clearTimeout(channel.expiry);
    channel.stream = stream;
    stream.outgoing.once("close", () => {
      void stream.close();
      if (channel.stream !== stream) return;
      channel.stream = undefined;
      ended();
    });
  }

  private expire(key: string, id: string, channel: Channel): void {
    channel.expiry = setTimeout(() => this.drop(key, id), WITHOUT_STREAM).unref();
  }

  private channel(caller: Principal, id: string): Channel | undefined {
    const own = this.channels.get(caller.key) ?? new Map<string, Channel>();
    const known = own.get(id);
    if (known) return known;
    // A script that reconnects for each match leaves channels behind, and those are evicted.
    const [idle] = [...own].find(([, { stream }]) => !stream) ?? [];
    if (own.size >= LIMITS.streams && idle !== undefined) this.drop(caller.key, idle);
    if (own.size >= LIMITS.streams) return;
    const channel: Channel = {
      subscriptions: this.factory.subscriptions(caller.access, (uri) => {
        const { stream } = channel;
        // Updates for a client that has stopped reading would pile up without bound.
        if (!caller.valid() || stream?.outgoing.writableNeedDrain) this.drop(caller.key, id);
        else stream?.send(uri);
      }),
    };
    this.expire(caller.key, id, channel);
    this.channels.set(caller.key, own.set(id, channel));
    return channel;
  }
}

export const TOO_MANY_STREAMS = `At most ${LIMITS.streams} streams of updates can be open at once.`;

function tooMany(): Response {
  return refuse(429, TOO_MANY_STREAMS);
}

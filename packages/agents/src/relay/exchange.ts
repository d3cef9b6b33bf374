// Sends a program's request on, and reads the reply with an adapter's own reader as it passes.
import { jsonObject } from "../json.ts";
import type { Completion, Endpoint } from "../model.ts";
import { ChatReply } from "../providers/chat-reply.ts";
import { type EventReader, readEvents } from "../providers/events.ts";
import { readWhole, send, unexpectedBody } from "../providers/http.ts";
import { redact } from "../redact.ts";
import type { RequestBody, WireFormat } from "./request.ts";

/** A request as a program made it, less its key. */
export interface ProgramRequest {
  /** With its query. It follows the endpoint's address. */
  path: string;
  headers: Record<string, string>;
  body?: RequestBody;
}

interface Reader extends EventReader {
  takeWhole(body: unknown): void;
  complete(): Completion;
}

function chatReader(onChunk: () => void): Reader {
  const reply = new ChatReply(onChunk);
  return {
    get phase() {
      return reply.phase;
    },
    take: (data) => reply.take(data),
    takeWhole(body) {
      if (!Object(body).choices) throw unexpectedBody(body);
      reply.add(body);
    },
    complete: () => reply.complete(new Set()),
  };
}

const READERS: Record<WireFormat, (onChunk: () => void) => Promise<Reader>> = {
  messages: async (onChunk) =>
    new (await import("../providers/anthropic.ts")).MessageReader(onChunk),
  responses: async (onChunk) =>
    new (await import("../providers/openai.ts")).ResponseReader(onChunk),
  chat: async (onChunk) => chatReader(onChunk),
};

function open(endpoint: Endpoint, { path, headers, body }: ProgramRequest, signal: AbortSignal) {
  const { kind, url, key = "", workspace } = endpoint;
  const own: Record<string, string> =
    kind === "anthropic" ? { "x-api-key": key } : { authorization: `Bearer ${key}` };
  if (workspace) own["anthropic-workspace-id"] = workspace;
  const posted = body && JSON.stringify(body);
  return send(url + path, { headers: { ...headers, ...own }, body: posted, signal });
}

/** The text of a body for the program, without the key. */
export function safeText(body: unknown, { key }: Endpoint): string {
  return redact(typeof body === "string" ? body : JSON.stringify(body), key);
}

/** Makes a request that costs nothing. Throws a ProviderFault unless the status is 200. */
export async function relayFree(
  endpoint: Endpoint,
  request: ProgramRequest,
  signal: AbortSignal,
): Promise<string> {
  return safeText(await readWhole((await open(endpoint, request, signal)).body), endpoint);
}

/** Where a reply goes. */
export type ReplySink = (type: string, text: string) => void;

/**
 * One attempt at a model call. The start of a stream is held back until the model has begun, so that
 * a retry cannot be seen. The end is held back until `flush`, so that the call is recorded first.
 */
export class RelayAttempt {
  /** Whether the program has been sent some of the reply. */
  started = false;
  type = "text/event-stream";
  private sent = "";
  private held = "";

  constructor(
    private readonly endpoint: Endpoint,
    private readonly format: WireFormat,
    private readonly sink: ReplySink,
  ) {}

  async run(
    request: Required<ProgramRequest>,
    signal: AbortSignal,
    onChunk: () => void,
  ): Promise<Completion> {
    let begun = false;
    const reader = await READERS[this.format](() => {
      begun = true;
      onChunk();
    });
    // Chat Completions counts a stream only on request, in a chunk that the program does not expect.
    const options = Object(request.body.stream_options);
    const addsCount = this.format === "chat" && request.body.stream && !options.include_usage;
    const counted = addsCount ? { stream_options: { ...options, include_usage: true } } : {};
    const body = { ...request.body, ...counted };
    const passing: EventReader = {
      get phase() {
        return reader.phase;
      },
      take: (data, name) => {
        const { usage, choices } = Object(addsCount && jsonObject(data));
        if (!usage || choices?.length) this.hold(data, name);
        reader.take(data);
        if (begun && reader.phase !== "finished" && reader.phase !== "closed") this.flush();
      },
    };
    const openStream = async (hangUp: AbortSignal) => {
      const incoming = await open(this.endpoint, { ...request, body }, hangUp);
      if (incoming.type.includes("event-stream")) return incoming.body;
      const whole = await readWhole(incoming.body);
      this.type = "application/json";
      this.held = safeText(whole, this.endpoint);
      reader.takeWhole(whole);
      return null;
    };
    await readEvents(openStream, passing, signal, onChunk);
    return reader.complete();
  }

  /** All of the reply so far, as the program gets it. */
  get text(): string {
    return this.sent + this.held;
  }

  flush(): void {
    this.started = true;
    this.sink(this.type, this.held);
    this.sent += this.held;
    this.held = "";
  }

  private hold(data: string, name?: string): void {
    const lines = data.replaceAll("\n", "\ndata: ");
    this.held += safeText(`${name ? `event: ${name}\n` : ""}data: ${lines}\n\n`, this.endpoint);
  }
}

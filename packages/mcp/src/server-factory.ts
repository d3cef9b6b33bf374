import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
  type ServerOptions,
  type Tool,
} from "@modelcontextprotocol/server";
import { type Access, Refusal } from "@tiltyard/arena";
import { InputError, unknownName, VERSION } from "@tiltyard/engine";
import { complete, getPrompt, prompts } from "./prompts.ts";
import { playResources, type ResourceEntry, ResourceTable } from "./resources.ts";
import { Subscriptions } from "./subscriptions.ts";
import { INSTRUCTIONS } from "./texts.ts";
import { UNKNOWN_TOKEN } from "./tokens.ts";
import type { ToolEntry } from "./tool.ts";
import { playTools } from "./tools.ts";

/** Tools and resources beyond those of play. */
export interface Extras {
  tools: readonly ToolEntry[];
  resources: readonly ResourceEntry[];
}

const INFO = { name: "tiltyard", version: VERSION };

const OPTIONS: ServerOptions = {
  capabilities: { tools: {}, resources: { subscribe: true }, prompts: {}, completions: {} },
  instructions: INSTRUCTIONS,
};

/** The SDK makes an error at each close, and so for each call over HTTP. Nobody reads its stack. */
class QuietlyClosingServer extends Server {
  protected override _onclose(): void {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    try {
      super._onclose();
    } finally {
      Error.stackTraceLimit = limit;
    }
  }
}

/**
 * The arena's MCP server, in either protocol era. Over HTTP a server is built for each request, which
 * is why it is the SDK's low-level Server over tables that are made once.
 */
export class ServerFactory {
  private readonly tools: Map<string, ToolEntry>;
  private readonly listings: Tool[];
  private readonly resources: ResourceTable;

  constructor(
    extras?: Extras,
    /** Hears of the host's own faults, whose words may name its files and so stay with it. */
    private readonly report: (error: unknown) => void = () => {},
  ) {
    const tools = [...playTools, ...(extras?.tools ?? [])];
    this.tools = new Map(tools.map((tool) => [tool.listing.name, tool]));
    this.listings = tools.map(({ listing }) => listing);
    this.resources = new ResourceTable([...playResources, ...(extras?.resources ?? [])]);
  }

  subscriptions(access: Access, updated: (uri: string) => void): Subscriptions {
    return new Subscriptions(this.resources, access, updated);
  }

  /**
   * A server for one caller. `subscriptions` gives what its connection or session follows, and
   * `valid` says whether its token still holds.
   */
  create(access: Access, subscriptions: () => Subscriptions, valid = () => true): Server {
    const server = new QuietlyClosingServer(INFO, OPTIONS);
    const { resources } = this;
    server.setRequestHandler("tools/list", () => ({ tools: this.listings }));
    server.setRequestHandler("tools/call", ({ params }, context) => {
      const tool = this.tools.get(params.name);
      if (!tool) throw invalid(unknownName("tool", params.name, [...this.tools.keys()]));
      const reply = tool.call(access, params.arguments, context).finally(() => {
        // A wait can outlast the token that opened it.
        if (!valid()) throw new Refusal(UNKNOWN_TOKEN);
      });
      return reply.catch((error) => ({
        isError: true,
        content: [{ type: "text" as const, text: this.reasonFor(error) }],
      }));
    });
    server.setRequestHandler("resources/list", () => ({ resources: resources.list(access) }));
    server.setRequestHandler("resources/templates/list", () => ({
      resourceTemplates: resources.templates,
    }));
    server.setRequestHandler("resources/read", ({ params: { uri } }) =>
      this.onResource(uri, () => resources.read(access, uri)),
    );
    server.setRequestHandler("resources/subscribe", async ({ params: { uri } }) => {
      await this.onResource(uri, () => subscriptions().add(uri));
      return {};
    });
    server.setRequestHandler("resources/unsubscribe", async ({ params: { uri } }) => {
      await this.onResource(uri, () => subscriptions().delete(uri));
      return {};
    });
    server.setRequestHandler("prompts/list", () => ({ prompts }));
    server.setRequestHandler("prompts/get", ({ params }) => {
      try {
        return getPrompt(access, params);
      } catch (error) {
        throw invalid(this.reasonFor(error));
      }
    });
    server.setRequestHandler("completion/complete", ({ params }) => complete(access, params));
    return server;
  }

  private async onResource<Value>(uri: string, work: () => Value): Promise<Awaited<Value>> {
    try {
      return await work();
    } catch (error) {
      throw new ResourceNotFoundError(uri, this.reasonFor(error));
    }
  }

  /** What to tell the caller of a refusal. Any other error is thrown on as a protocol error. */
  private reasonFor(error: unknown): string {
    if (error instanceof Refusal || error instanceof InputError) return error.message;
    if (error instanceof ProtocolError) throw error;
    this.report(error);
    throw new ProtocolError(ProtocolErrorCode.InternalError, "The arena met a fault of its own.");
  }
}

function invalid(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

import {
  type CallToolRequestParams,
  ProtocolError,
  ProtocolErrorCode,
  type RequestId,
  ResourceNotFoundError,
  Server,
  type ServerContext,
  type ServerOptions,
  type Tool,
} from "@modelcontextprotocol/server";
import { type Access, Refusal } from "@tiltyard/arena";
import { InputError, unknownName, VERSION } from "@tiltyard/engine";
import { SCOPE } from "./challenge.ts";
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

interface Client {
  access: Access;
  /** False once its token is revoked. */
  valid(): boolean;
}

const INFO = { name: "tiltyard", version: VERSION };

const OPTIONS: ServerOptions = {
  capabilities: { tools: {}, resources: { subscribe: true }, prompts: {}, completions: {} },
  instructions: INSTRUCTIONS,
};

/** ChatGPT offers a sign-in only for tools that declare it, and reads either place. */
function withSecuritySchemes(listing: Tool) {
  const open = listing.annotations?.readOnlyHint ? [{ type: "noauth" }] : [];
  const securitySchemes = [...open, { type: "oauth2", scopes: [SCOPE] }];
  return { ...listing, securitySchemes, _meta: { ...listing._meta, securitySchemes } };
}

/**
 * Builds the arena's MCP server, for either protocol era. Over HTTP one may be built for a single request,
 * so it is the SDK's low-level Server over tables that are made once.
 */
export class ServerFactory {
  private readonly tools: Map<string, ToolEntry>;
  private readonly listings: Tool[];
  private readonly resources: ResourceTable;

  constructor(
    extras?: Extras,
    /** Receives internal errors. Their messages may name the host's files, so no client sees them. */
    private readonly report: (error: unknown) => void = () => {},
    /** Whether callers can sign in by OAuth. */
    oauth = false,
  ) {
    const tools = [...playTools, ...(extras?.tools ?? [])];
    this.tools = new Map(tools.map((tool) => [tool.listing.name, tool]));
    this.listings = tools.map(({ listing }) => (oauth ? withSecuritySchemes(listing) : listing));
    this.resources = new ResourceTable([...playResources, ...(extras?.resources ?? [])]);
  }

  needsToken(tool: string): boolean {
    return this.tools.get(tool)?.listing.annotations?.readOnlyHint === false;
  }

  subscriptions(access: Access, updated: (uri: string) => void): Subscriptions {
    return new Subscriptions(this.resources, access, updated);
  }

  /**
   * A server for one caller. `subscriptions` gives what its connection or session subscribes to, and
   * `valid` says whether its token is still valid.
   */
  create(access: Access, subscriptions: () => Subscriptions, valid = () => true): Server {
    const server = new Server(INFO, OPTIONS);
    const { resources } = this;
    server.setRequestHandler("tools/list", () => ({ tools: this.listings }));
    server.setRequestHandler("tools/call", ({ params }, context) =>
      this.callTool({ access, valid }, params, context),
    );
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

  /** A server that only calls tools, for any client. `clientOf` gives the sender of an open request. */
  createForCalls(clientOf: (id: RequestId) => Client | undefined): Server {
    const server = new Server(INFO, OPTIONS);
    server.setRequestHandler("tools/call", ({ params }, context) => {
      const client = clientOf(context.mcpReq.id);
      if (!client) throw invalid("The client has gone.");
      return this.callTool(client, params, context);
    });
    return server;
  }

  private callTool(client: Client, params: CallToolRequestParams, context: ServerContext) {
    const tool = this.tools.get(params.name);
    if (!tool) throw invalid(unknownName("tool", params.name, [...this.tools.keys()]));
    const reply = tool.call(client.access, params.arguments, context).finally(() => {
      // A wait can outlast the token that opened it.
      if (!client.valid()) throw new Refusal(UNKNOWN_TOKEN);
    });
    return reply.catch((error) => ({
      isError: true,
      content: [{ type: "text" as const, text: this.reasonFor(error) }],
    }));
  }

  private async onResource<Value>(uri: string, work: () => Value): Promise<Awaited<Value>> {
    try {
      return await work();
    } catch (error) {
      throw new ResourceNotFoundError(uri, this.reasonFor(error));
    }
  }

  /** What to tell the caller of a refusal. Any other error is rethrown as a protocol error. */
  private reasonFor(error: unknown): string {
    if (error instanceof Refusal || error instanceof InputError) return error.message;
    if (error instanceof ProtocolError) throw error;
    this.report(error);
    throw new ProtocolError(ProtocolErrorCode.InternalError, "Internal error in the arena.");
  }
}

function invalid(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

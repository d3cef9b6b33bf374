import type { Access, Lobby } from "@tiltyard/arena";
import type { Extras, Listener } from "@tiltyard/mcp";
import { newToken, type Tokens } from "@tiltyard/mcp/tokens";

export interface ListenOptions {
  host?: string;
  port?: number;
  /** Other names by which this machine is reached. */
  hosts?: readonly string[];
  /** The origin at which others reach it, such as a proxy's. */
  publicUrl?: string;
  /** Web origins that may call the arena. */
  cors?: readonly string[];
}

interface GatewayOptions {
  listen?: ListenOptions;
  tokens?: Tokens;
  notify?(message: string, level: "error"): void;
}

interface ServerOptions {
  extras?: Extras;
  /** Receives internal errors. By default they go to `notify`. */
  report?(error: unknown): void;
  ownsProcess?: boolean;
}

/** The one HTTP listener of a command, and the tokens that it accepts. */
export class Gateway {
  /** The tokens of the data folder, if there is one. */
  readonly tokens?: Tokens;
  /** Tokens that last no longer than this process. */
  private readonly granted = new Map<string, () => Access>();
  private listener?: Promise<Listener>;

  constructor(
    private readonly lobby: Lobby,
    private readonly options: GatewayOptions,
  ) {
    this.tokens = options.tokens;
  }

  /** Starts to listen, unless it already does. The HTTP server is loaded only then. */
  open({ extras, ownsProcess, ...server }: ServerOptions = {}): Promise<Listener> {
    const { listen: address, notify } = this.options;
    const { tokens, lobby } = this;
    const report =
      server.report ?? ((error) => notify?.(`Internal error in the arena: ${error}`, "error"));
    this.listener ??= import("@tiltyard/mcp").then(({ listen, ServerFactory }) =>
      listen({
        ...address,
        host: address?.host ?? "127.0.0.1",
        port: address?.port ?? 0,
        factory: new ServerFactory(extras, report, tokens !== undefined),
        oauth: tokens && { tokens, accessOf: (name) => lobby.access(name) },
        identify: (token) => this.identify(token),
        report,
        ownsProcess,
      }),
    );
    return this.listener;
  }

  /** Where agents connect. It starts to listen if it has to. */
  async mcpUrl(): Promise<string> {
    return `${(await this.open()).url}/mcp`;
  }

  /** Makes a token that is kept in memory alone. */
  grant(access: () => Access): string {
    const token = newToken();
    this.granted.set(token, access);
    return token;
  }

  revoke(token: string): void {
    this.granted.delete(token);
  }

  async close(): Promise<void> {
    this.lobby.endWaits();
    // A failure to open was already reported to the caller of `open`.
    const listener = await this.listener?.catch(() => undefined);
    await listener?.close();
  }

  private identify(token: string | null): Access | undefined {
    if (token === null) return this.lobby.access(null);
    const granted = this.granted.get(token);
    if (granted) return granted();
    const name = this.tokens?.admit(token);
    return name === undefined ? undefined : this.lobby.access(name);
  }
}

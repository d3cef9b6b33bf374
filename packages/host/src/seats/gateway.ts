import type { Access } from "@tiltyard/arena";
import { type Extras, type Listener, listen, newToken, ServerFactory, Tokens } from "@tiltyard/mcp";
import type { Hosting } from "../hosting.ts";

interface GatewayOptions {
  extras?: Extras;
  /** Hears of the host's own faults. By default they go to `notify`. */
  report?(error: unknown): void;
  ownsProcess?: boolean;
}

/** The one HTTP listener of a command, and who may come in by it. */
export class Gateway {
  /** The tokens of the data folder, if there is one. */
  readonly tokens?: Tokens;
  /** Tokens that last no longer than this process. */
  private readonly granted = new Map<string, () => Access>();
  private listener?: Promise<Listener>;

  constructor(private readonly hosting: Hosting) {
    const { data } = hosting.options;
    if (data !== undefined) this.tokens = new Tokens(data);
  }

  /** Starts to listen, unless it already does. */
  open(options: GatewayOptions = {}): Promise<Listener> {
    const { listen: place, notify } = this.hosting.options;
    const report = options.report ?? ((error) => notify?.(`The arena met a fault: ${error}`));
    this.listener ??= listen({
      ...place,
      host: place?.host ?? "127.0.0.1",
      port: place?.port ?? 0,
      factory: new ServerFactory(options.extras, report),
      identify: (token) => this.identify(token),
      report,
      ownsProcess: options.ownsProcess,
    });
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
    this.hosting.lobby.endWaits();
    // Whoever opened it has already heard if that failed.
    const listener = await this.listener?.catch(() => undefined);
    await listener?.close();
  }

  private identify(token: string | null): Access | undefined {
    if (token === null) return this.hosting.lobby.access(null);
    const granted = this.granted.get(token);
    if (granted) return granted();
    const name = this.tokens?.admit(token);
    return name === undefined ? undefined : this.hosting.lobby.access(name);
  }
}

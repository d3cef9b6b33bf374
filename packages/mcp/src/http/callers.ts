import type { IncomingMessage } from "node:http";
import type { Access } from "@tiltyard/arena";
import { isSecure } from "../oauth/clients.ts";
import { ACCESS_PREFIX, Grants } from "../oauth/grants.ts";
import type { Tokens } from "../tokens.ts";
import type { Principal } from "./streams.ts";

export interface CallerOptions {
  /** The origin at which others reach the arena, such as a proxy's. */
  publicUrl?: string;
  /** What a token, or null for none, may reach. Undefined if the token is unknown. */
  identify(token: string | null): Access | undefined;
  /** Lets the holders of these tokens sign a client in by OAuth. */
  oauth?: { tokens: Tokens; accessOf(name: string): Access };
  /** Receives internal errors. */
  report(error: unknown): void;
}

export function addressOf({ socket }: IncomingMessage): string {
  return `address ${socket.remoteAddress}`;
}

/** Who sent a request, and to which address. The request has passed the guard on Host. */
export class Callers {
  readonly grants?: Grants;

  constructor(private readonly options: CallerOptions) {
    this.grants = options.oauth && new Grants(options.oauth.tokens);
  }

  /** Undefined if the token is unknown. */
  identify(incoming: IncomingMessage): Principal | undefined {
    const { identify, oauth } = this.options;
    const header = incoming.headers.authorization;
    const token = header === undefined ? null : (/^bearer +(\S+)$/i.exec(header)?.[1] ?? "");
    if (oauth && token?.startsWith(ACCESS_PREFIX)) {
      const grant = this.grants?.admit(token);
      if (!grant) return undefined;
      // All of a holder's grants share one count, or each refresh would start a new one.
      return this.principal(oauth.accessOf(grant.name), grant.holder, grant.valid);
    }
    const access = identify(token);
    const valid = () => identify(token) === access;
    if (token !== null) return access && this.principal(access, token, valid);
    return access && { ...this.principal(access, addressOf(incoming), valid), anonymous: true };
  }

  /** The arena's origin as this caller knows it. It goes only into the answer to that caller. */
  originOf({ headers }: IncomingMessage): string | undefined {
    const secure = /^https\b/i.test(String(headers["x-forwarded-proto"]));
    const origin = this.options.publicUrl ?? `${secure ? "https" : "http"}://${headers.host}`;
    return URL.canParse(origin) ? new URL(origin).origin : undefined;
  }

  /** Where this caller can sign in, if it can: OAuth must not cross a network in the clear. */
  issuerOf(incoming: IncomingMessage): string | undefined {
    const origin = this.originOf(incoming);
    return this.grants && origin && isSecure(new URL(origin)) ? origin : undefined;
  }

  private principal(access: Access, key: string, check: () => boolean): Principal {
    const valid = () => {
      try {
        return check();
      } catch (error) {
        // An unreadable token file admits nobody, and must not stop the match that sent an update.
        this.options.report(error);
        return false;
      }
    };
    return { access, key, valid };
  }
}

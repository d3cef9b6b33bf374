import { join } from "node:path";
import { sha256 } from "@tiltyard/engine";
import { Journal, randomSecret } from "@tiltyard/store";
import { z } from "zod";
import type { Tokens } from "../tokens.ts";

/** Past these, the oldest ends. They bound what one holder can make the arena remember. */
const GRANTS_PER_TOKEN = 32;
const ACCESS_TOKENS_PER_GRANT = 4;
/** The file is compacted when it has this many lines more than twice those that still matter. */
const SPARE_LINES = 100;

const hash = z.string();
const issuedSchema = z.object({
  grant: hash,
  /** Of the `tilt_` token that was given at the consent page. */
  holder: hash,
  client: hash,
  access: hash,
  accessExpires: z.iso.datetime(),
  refresh: hash,
  refreshExpires: z.iso.datetime(),
});
const entrySchema = z.union([issuedSchema, z.object({ grant: hash, ended: z.iso.datetime() })]);

type Issued = z.infer<typeof issuedSchema>;

/** One consent. `secret` is in each of its refresh tokens, so that a used one is still recognised. */
export interface Consent {
  secret: string;
  holder: string;
}

export interface TokenPair {
  accessToken: string;
  accessTokenExpiresAt: Date;
  refreshToken: string;
  refreshTokenExpiresAt: Date;
}

export const ACCESS_PREFIX = "tilta_";

export function newAccessToken(): string {
  return ACCESS_PREFIX + randomSecret();
}

export function newRefreshToken({ secret }: Consent): string {
  return `tiltr_${secret}_${randomSecret()}`;
}

/** What the holders of tokens have let OAuth clients do. Only hashes are stored. */
export class Grants {
  private readonly journal: Journal<z.infer<typeof entrySchema>>;
  /** Each grant's latest tokens, the newest last. */
  private readonly grants = new Map<string, Issued[]>();
  private readonly byAccess = new Map<string, Issued>();
  private readonly byHolder = new Map<string, Set<string>>();
  /** How many lines the file has. */
  private lines = 0;

  constructor(readonly tokens: Tokens) {
    this.journal = new Journal(join(tokens.folder, "grants.jsonl"), entrySchema);
  }

  /** Records new tokens. The grant's earlier refresh token is then used up. */
  issue({ secret, holder }: Consent, clientId: string, pair: TokenPair): void {
    this.compact();
    this.journal.append({
      grant: sha256(secret),
      holder,
      client: sha256(clientId),
      access: sha256(pair.accessToken),
      accessExpires: pair.accessTokenExpiresAt.toISOString(),
      refresh: sha256(pair.refreshToken),
      refreshExpires: pair.refreshTokenExpiresAt.toISOString(),
    });
  }

  end({ secret }: Pick<Consent, "secret">): void {
    this.catchUp();
    const grant = sha256(secret);
    if (this.grants.has(grant)) this.journal.append({ grant, ended: new Date().toISOString() });
  }

  /** Whom an access token stands for. `valid` ignores its expiry, so that a call in flight finishes. */
  admit(accessToken: string): { name: string; holder: string; valid(): boolean } | undefined {
    this.catchUp();
    const issued = this.byAccess.get(sha256(accessToken));
    if (!issued || Date.parse(issued.accessExpires) <= Date.now()) return undefined;
    const { grant, holder } = issued;
    const name = this.tokens.holderOfHash(holder);
    const valid = () => {
      this.catchUp();
      return this.grants.has(grant) && this.tokens.holderOfHash(holder) === name;
    };
    return name === undefined ? undefined : { name, holder, valid };
  }

  /** The grant of a refresh token. One that was used before may be stolen, so it ends the grant. */
  redeem(refreshToken: string, clientId: string): (Consent & { expires: Date }) | undefined {
    this.catchUp();
    const [, secret = ""] = refreshToken.split("_");
    const latest = this.grants.get(sha256(secret))?.at(-1);
    if (latest?.client !== sha256(clientId)) return undefined;
    if (latest.refresh !== sha256(refreshToken)) {
      this.end({ secret });
      return undefined;
    }
    if (this.tokens.holderOfHash(latest.holder) === undefined) return undefined;
    return { secret, holder: latest.holder, expires: new Date(latest.refreshExpires) };
  }

  private catchUp(): void {
    this.journal.catchUp(
      (entry) => {
        this.lines++;
        if ("ended" in entry) this.forget(entry.grant);
        else this.remember(entry);
      },
      () => {
        this.lines = 0;
        for (const index of [this.grants, this.byAccess, this.byHolder]) index.clear();
      },
    );
  }

  /** Each refresh adds a line, so without this the file would grow for as long as clients connect. */
  private compact(): void {
    this.catchUp();
    if (this.lines < 2 * this.byAccess.size + SPARE_LINES) return;
    const usable = ({ refreshExpires }: Issued) => Date.parse(refreshExpires) > Date.now();
    this.journal.compact([...this.grants.values()].flat().filter(usable));
  }

  private remember(issued: Issued): void {
    const kept = [...(this.grants.get(issued.grant) ?? []), issued].slice(-ACCESS_TOKENS_PER_GRANT);
    this.forget(issued.grant);
    this.grants.set(issued.grant, kept);
    for (const entry of kept) this.byAccess.set(entry.access, entry);
    const held = (this.byHolder.get(issued.holder) ?? new Set<string>()).add(issued.grant);
    this.byHolder.set(issued.holder, held);
    const [oldest = ""] = held;
    if (held.size > GRANTS_PER_TOKEN) this.forget(oldest);
  }

  private forget(grant: string): void {
    for (const { access, holder } of this.grants.get(grant) ?? []) {
      this.byAccess.delete(access);
      this.byHolder.get(holder)?.delete(grant);
    }
    this.grants.delete(grant);
  }
}

// Anyone may register a client, so a registration proves nothing and none is stored: the client's id
// holds its metadata. Registering cannot fill a disk, and an id outlives a restart.
import { describeFaults, oneLine } from "@tiltyard/engine";
import { jsonOf, randomSecret } from "@tiltyard/store";
import { z } from "zod";

export const GRANT_TYPES = ["authorization_code", "refresh_token"];

const LONGEST_ID = 3000;

export interface Client {
  id: string;
  /** The client's own claim, which nobody has checked. */
  name: string;
  redirectUris: string[];
  grants: string[];
}

function isLoopback({ protocol, hostname }: URL): boolean {
  return protocol === "http:" && ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}

/** Whether a secret can be sent there without crossing a network in the clear. */
export function isSecure(url: URL): boolean {
  return url.protocol === "https:" || isLoopback(url);
}

function isRedirectUri(text: string): boolean {
  if (!/^https?:\/\/[!-~]+$/.test(text) || /[#\\]/.test(text) || !URL.canParse(text)) return false;
  const url = new URL(text);
  return isSecure(url) && !url.username && !url.password;
}

const metadataSchema = z.object({
  client_name: z.string().max(200).optional(),
  redirect_uris: z
    .array(
      z.string().refine(isRedirectUri, "must be https, or http on localhost, with no fragment"),
    )
    .min(1),
});

/** The answer to a registration (RFC 7591). Every client is public: PKCE stands in for a secret. */
export function registerClient(body: unknown) {
  const parsed = metadataSchema.safeParse(body);
  if (!parsed.success) {
    const uris = parsed.error.issues.some(({ path }) => path[0] === "redirect_uris");
    const error = uris ? "invalid_redirect_uri" : "invalid_client_metadata";
    return { error, error_description: describeFaults(parsed.error) };
  }
  const encoded = Buffer.from(JSON.stringify(parsed.data)).toString("base64url");
  const id = `v1.${randomSecret().slice(0, 12)}.${encoded}`;
  if (id.length > LONGEST_ID) {
    return { error: "invalid_client_metadata", error_description: "redirect_uris is too long." };
  }
  return {
    ...parsed.data,
    client_id: id,
    client_id_issued_at: Math.floor(Date.now() / 1000),
    token_endpoint_auth_method: "none",
    grant_types: GRANT_TYPES,
    response_types: ["code"],
  };
}

export function clientOf(id: string): Client | undefined {
  const [, encoded = ""] = /^v1\.[\da-f]{12}\.([\w-]+)$/.exec(id) ?? [];
  const { data } = metadataSchema.safeParse(jsonOf(Buffer.from(encoded, "base64url").toString()));
  if (!data || id.length > LONGEST_ID) return undefined;
  const name = oneLine(data.client_name ?? "", 80).trim() || "An unnamed client";
  return { id, name, redirectUris: data.redirect_uris, grants: GRANT_TYPES };
}

/** A program on the user's machine listens on whichever port is free (RFC 8252, 7.3). */
function withoutLoopbackPort(uri: string): string {
  return isLoopback(new URL(uri)) ? uri.replace(/^(http:\/\/[^/?]+?):\d+(?=[/?]|$)/, "$1") : uri;
}

export function mayRedirect(uri: string, { redirectUris }: Pick<Client, "redirectUris">): boolean {
  return (
    isRedirectUri(uri) && redirectUris.map(withoutLoopbackPort).includes(withoutLoopbackPort(uri))
  );
}

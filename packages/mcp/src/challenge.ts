/** The one scope: all that the holder's own token may do. */
export const SCOPE = "play";

export const RESOURCE_METADATA = "/.well-known/oauth-protected-resource";

/** The WWW-Authenticate value that sends a client to sign in at an origin (RFC 9728). */
export function challengeAt(origin: string): string {
  return `resource_metadata="${origin}${RESOURCE_METADATA}/mcp", scope="${SCOPE}"`;
}

import { UNKNOWN_TOKEN } from "../tokens.ts";

/** Rejects a request before the protocol sees it, with a message that an MCP client will show. */
export function refuse(
  status: number,
  message: string,
  { code = -32000, headers }: { code?: number; headers?: Record<string, string> } = {},
): Response {
  return Response.json({ jsonrpc: "2.0", error: { code, message }, id: null }, { status, headers });
}

export function refuseToken(): Response {
  const headers = { "www-authenticate": 'Bearer error="invalid_token"' };
  return refuse(401, UNKNOWN_TOKEN, { headers });
}

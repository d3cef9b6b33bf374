import { UNKNOWN_TOKEN } from "../tokens.ts";

/** Turns a request away before the protocol sees it, in words that an MCP client will show. */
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

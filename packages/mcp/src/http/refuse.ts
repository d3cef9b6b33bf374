import { NO_TOKEN } from "@tiltyard/arena";
import { challengeAt } from "../challenge.ts";
import { UNKNOWN_TOKEN } from "../tokens.ts";

/** Rejects a request before the protocol sees it, with a message that an MCP client will show. */
export function refuse(
  status: number,
  message: string,
  { code = -32000, headers }: { code?: number; headers?: Record<string, string> } = {},
): Response {
  return Response.json({ jsonrpc: "2.0", error: { code, message }, id: null }, { status, headers });
}

/** `issuer` is where the caller can sign in, if it can. */
export function refuseToken(issuer: string | undefined): Response {
  const challenge = `Bearer error="invalid_token"${issuer ? `, ${challengeAt(issuer)}` : ""}`;
  return refuse(401, UNKNOWN_TOKEN, { headers: { "www-authenticate": challenge } });
}

/**
 * Sends a caller without a token to sign in. The protocol's way is a 401. ChatGPT ignores that in the
 * middle of a chat, and looks for the same challenge in a tool's error.
 */
export function askToSignIn(issuer: string, call: Record<string, unknown>, agent = ""): Response {
  const challenge = `Bearer ${challengeAt(issuer)}`;
  const headers = { "www-authenticate": challenge };
  if (!/chatgpt|openai/i.test(agent)) return refuse(401, NO_TOKEN, { headers });
  const reason = 'error="insufficient_scope", error_description="Sign in to play"';
  const result = {
    resultType: "complete",
    isError: true,
    content: [{ type: "text", text: NO_TOKEN }],
    _meta: { "mcp/www_authenticate": [`${challenge}, ${reason}`] },
  };
  return Response.json({ jsonrpc: "2.0", id: call.id ?? null, result }, { headers });
}

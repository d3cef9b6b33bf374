import type { IncomingMessage } from "node:http";
import { INVALID_REQUEST, PARSE_ERROR } from "@modelcontextprotocol/server";
import { LIMITS } from "@tiltyard/arena";
import { refuse } from "./refuse.ts";

/** Null once the body passes the limit, or if it is cut off. Hono drains what is left unread. */
function readBytes(incoming: IncomingMessage): Promise<Buffer | null> {
  if (Number(incoming.headers["content-length"]) > LIMITS.body) return Promise.resolve(null);
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.body) resolve(null);
      else chunks.push(chunk);
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
    incoming.on("error", () => resolve(null));
  });
}

function fitsIn(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => fitsIn(levels - 1, inner));
}

const decoder = new TextDecoder();

/**
 * Reads one JSON-RPC message, or says why not. Reading from the socket saves building a web stream
 * for each call, and it bypasses the SDK's own cap on size, which is why there is one here.
 */
export async function readMessage(
  incoming: IncomingMessage,
): Promise<{ message: Record<string, unknown> } | { refusal: Response }> {
  const bytes = await readBytes(incoming);
  if (!bytes) return { refusal: refuse(413, `A request has at most ${LIMITS.body} bytes.`) };
  let message: unknown;
  try {
    message = JSON.parse(decoder.decode(bytes));
  } catch {
    return { refusal: refuse(400, "The body is not JSON.", { code: PARSE_ERROR }) };
  }
  // A batch would count as one call against the rate. The protocol dropped them in 2025-06-18.
  const single = typeof message === "object" && message !== null && !Array.isArray(message);
  if (single && fitsIn(LIMITS.nesting, message)) {
    return { message: message as Record<string, unknown> };
  }
  const fault = single
    ? `A request is nested at most ${LIMITS.nesting} deep.`
    : "Send one JSON-RPC message in each request.";
  return { refusal: refuse(400, fault, { code: INVALID_REQUEST }) };
}

// A reply as its program received it, kept in the log so that a resumed match need not buy it again.
import { createHash } from "node:crypto";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { z } from "zod";
import type { ProgramRequest } from "./exchange.ts";

/** The size of the largest reply that is read. */
const MAX_BYTES = 64 * 2 ** 20;

/** `body` is Brotli in base64, since a stream is many times as long as its text. */
const storedReply = z.object({ request: z.string(), type: z.string(), body: z.string() });

/** Equal for requests that ask a model the same thing, whatever session they name. */
export function requestDigest({ path, body }: Required<ProgramRequest>): string {
  const { metadata, user, safety_identifier, prompt_cache_key, ...asked } = body;
  return createHash("sha256")
    .update(JSON.stringify([path, asked]))
    .digest("hex");
}

export function packReply(
  request: string,
  type: string,
  text: string,
): z.infer<typeof storedReply> {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 4 };
  return { request, type, body: brotliCompressSync(text, { params }).toString("base64") };
}

/** Undefined unless `stored` is a readable reply to the request with this digest. */
export function unpackReply(
  stored: unknown,
  request: string,
): { type: string; text: string } | undefined {
  const { data } = storedReply.safeParse(stored);
  if (data?.request !== request) return;
  try {
    const bytes = brotliDecompressSync(Buffer.from(data.body, "base64"), {
      maxOutputLength: MAX_BYTES,
    });
    return { type: data.type, text: bytes.toString() };
  } catch {
    return;
  }
}

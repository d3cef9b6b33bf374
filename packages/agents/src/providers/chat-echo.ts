import type { RequestFit } from "./fit.ts";

type Fields = Record<string, unknown>;

/**
 * Joins the fragments in which OpenRouter streams each block of reasoning. A block's signature
 * holds only for its whole text. Encrypted blocks come whole, and may share an index.
 */
function mergeDetails(fragments: readonly unknown[]): Fields[] {
  const blocks: Fields[] = [];
  const open = new Map<string, Fields>();
  for (const fragment of fragments.map((given): Fields => Object(given))) {
    const { type, index, data } = fragment;
    const block = data ? undefined : open.get(`${type} ${index}`);
    if (!block) {
      const first = { ...fragment };
      blocks.push(first);
      if (typeof index === "number") open.set(`${type} ${index}`, first);
      continue;
    }
    for (const [name, value] of Object.entries(fragment)) {
      if (name === "text" || name === "summary") block[name] = `${block[name] ?? ""}${value ?? ""}`;
      else if (value) block[name] = value;
    }
  }
  return blocks;
}

const EMPTY_REFUSED = /(content|text)\b.{0,60}\b(empty|blank|whitespace|at least 1 char)/i;

/** A reply as it is sent back, with each field of the server's own that the server will take. */
export function echoOf(native: unknown, fit: RequestFit): Fields {
  // Groq streams `channel`, and refuses it in a request.
  const { role, content, tool_calls, channel: _, ...extras }: Fields = Object(native);
  const { reasoning_details: details } = extras;
  if (Array.isArray(details)) extras.reasoning_details = mergeDetails(details);
  return {
    ...Object.fromEntries(Object.entries(extras).filter(([name]) => fit.allows(name))),
    role,
    // More servers refuse null than an empty string.
    content: content || (fit.allows("empty content", EMPTY_REFUSED) ? "" : null),
    tool_calls,
  };
}

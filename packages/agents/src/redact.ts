import type { Completion } from "./model.ts";

/** Anything shorter is a placeholder, and could be part of a move. */
const MIN_KEY_LENGTH = 6;

/** Matches a key verbatim, and with any of its characters escaped for JSON or a URL. */
function patternOf(key: string): RegExp {
  const characters = [...key].map((character) => {
    const hex = character.charCodeAt(0).toString(16).padStart(2, "0");
    const digits = hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
    const slashed = /[/"\\]/.test(character) ? "\\\\{0,3}" : "";
    return `(?:${slashed}\\x${hex}|\\\\{1,2}u00${digits}|%${digits})`;
  });
  return new RegExp(characters.join(""), "g");
}

/** By key. A stream is redacted piece by piece, and a pattern takes longer to make than to use. */
const patterns = new Map<string, RegExp>();

/** A copy of some data with the key cut out of every string in it. */
export function redact<Value>(value: Value, key: string | undefined): Value {
  if (!key || key.length < MIN_KEY_LENGTH) return value;
  const pattern = patterns.get(key) ?? patternOf(key);
  patterns.set(key, pattern);
  function copy(part: unknown): unknown {
    if (typeof part === "string") return part.replace(pattern, "[key]");
    if (Array.isArray(part)) return part.map(copy);
    if (typeof part !== "object" || part === null) return part;
    return Object.fromEntries(Object.entries(part).map((entry) => entry.map(copy)));
  }
  return copy(value) as Value;
}

/** For each name of a field, all the strings under it, joined as a reader would join them. */
function joinedFields(value: unknown): Map<string, string> {
  const fields = new Map<string, string>();
  JSON.stringify(value, (name, part) => {
    if (typeof part === "string") fields.set(name, (fields.get(name) ?? "") + part);
    return part;
  });
  return fields;
}

/**
 * A completion without the key. The provider's own form is left out, and so never sent back, if
 * the key is split over its blocks or was in thinking whose signature would no longer hold.
 */
export function redactCompletion(completion: Completion, key: string | undefined): Completion {
  const safe = redact(completion, key);
  if (safe === completion) return completion;
  const fields = joinedFields(safe.reply.native);
  const split = [...fields.values()].some((text) => redact(text, key) !== text);
  const unsigned = fields.has("signature") && safe.reply.thinking !== completion.reply.thinking;
  if (split || unsigned) safe.reply.native = undefined;
  // The parts of a summary are joined by line breaks, which would hide a key that spans two.
  const joined = safe.reply.thinking?.replaceAll("\n", "");
  if (split && redact(joined, key) !== joined) safe.reply.thinking = redact(joined, key);
  return safe;
}

import type { SeatMove } from "./game.ts";

// Tags that separate the kinds of value, above every UTF-16 code unit.
const [STRING, INTEGER, OTHER, LIST, OBJECT] = [0x10001, 0x10002, 0x10003, 0x10004, 0x10005];

/** One step of FNV-1a, over a whole word. It is one to one, so a single change always shows. */
function step(sum: number, word: number): number {
  return Math.imul(sum ^ word, 0x01000193);
}

/** Ends a value, and folds the high bits down, which multiplying alone never does. */
function close(sum: number, tag: number): number {
  return step(sum ^ (sum >>> 15), tag);
}

function addText(start: number, text: string, tag: number): number {
  let sum = start;
  for (let index = 0; index < text.length; index++) sum = step(sum, text.charCodeAt(index));
  return close(sum, tag);
}

function add(start: number, value: unknown): number {
  if (typeof value === "string") return addText(start, value, STRING);
  if (typeof value === "number" && (value | 0) === value) return close(step(start, value), INTEGER);
  if (typeof value !== "object" || value === null) return addText(start, String(value), OTHER);
  if (Array.isArray(value)) {
    let sum = step(start, LIST);
    for (const item of value) sum = add(sum, item);
    return close(sum, LIST);
  }
  let sum = step(start, OBJECT);
  for (const key in value) {
    sum = add(addText(sum, key, STRING), (value as Record<string, unknown>)[key]);
  }
  return close(sum, OBJECT);
}

const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/**
 * Marks a state in a log, with the moves that led to it, since two moves can have one effect. It is
 * part of the log's format. The proof of a log is playing it again; this only finds the first step
 * that differs, and anyone could recompute it. So it is a 32-bit checksum of the value itself:
 * JSON.stringify and SHA-256 took a third of a bulk run's time.
 */
export function stateDigest(state: unknown, moves: readonly SeatMove[] = []): string {
  let sum = add(0x811c9dc5 | 0, state);
  for (const { seat, move } of moves) sum = add(step(sum, seat), move);
  return `${BYTES[sum >>> 24]}${BYTES[(sum >>> 16) & 255]}${BYTES[(sum >>> 8) & 255]}${BYTES[sum & 255]}`;
}

import { randomUUID } from "node:crypto";
import { open, rm } from "node:fs/promises";

/** Half of the 10 MiB from which Hugging Face's `datasets` infers the types of a file's columns. */
const IN_ORDER_BYTES = 5 * 2 ** 20;
/** Rows wait in memory up to about this length, since a write for each one is slow. */
const CHUNK_LENGTH = 2 ** 18;

/** A value's fields and their types. `datasets` tells whole numbers from others. */
function shapeOf(value: unknown): string {
  if (typeof value !== "object") return Number.isInteger(value) ? "integer" : typeof value;
  if (value === null) return "null";
  if (Array.isArray(value)) return `[${[...new Set(value.map(shapeOf))]}]`;
  let fields = "";
  for (const [key, item] of Object.entries(value)) fields += `${key}:${shapeOf(item)},`;
  return `{${fields}}`;
}

/**
 * Rows as JSON Lines. `datasets` fails on a field or type that first appears late in a file, such as
 * a first tool call or a first draw's score of 0.5. So the first row of each shape is moved up, while
 * the others wait in a temporary file beside `out`.
 */
export async function* newShapesFirst(
  rows: AsyncIterable<object> | Iterable<object>,
  out: string,
  inOrder = IN_ORDER_BYTES,
): AsyncGenerator<string | Buffer> {
  const path = `${out}.${randomUUID()}`;
  const waiting = await open(path, "wx+");
  try {
    // The open handle keeps the data, and nothing is left behind if the process is killed.
    await rm(path);
    const shapes = new Set<string>();
    let bytes = 0;
    let chunk = "";
    for await (const row of rows) {
      const [line, shape] = [`${JSON.stringify(row)}\n`, shapeOf(row)];
      if (bytes <= inOrder) bytes += Buffer.byteLength(line);
      if (bytes <= inOrder || !shapes.has(shape)) yield line;
      else chunk += line;
      shapes.add(shape);
      if (chunk.length < CHUNK_LENGTH) continue;
      await waiting.appendFile(chunk);
      chunk = "";
    }
    yield* waiting.createReadStream({ start: 0, autoClose: false, highWaterMark: CHUNK_LENGTH });
    yield chunk;
  } finally {
    await waiting.close();
  }
}

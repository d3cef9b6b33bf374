import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { open, rm } from "node:fs/promises";

/** Half of the 10 MiB from which Hugging Face's `datasets` infers the types of a file's columns. */
const IN_ORDER_BYTES = 5 * 2 ** 20;

/** Adds the path and type of each value that a row holds. */
function addFields(fields: Set<string>, value: unknown, path = ""): Set<string> {
  if (Array.isArray(value)) for (const item of value) addFields(fields, item, `${path}[]`);
  else if (typeof value === "object" && value) {
    for (const [key, item] of Object.entries(value)) addFields(fields, item, `${path}.${key}`);
  } else fields.add(`${path} ${typeof value}`);
  return fields;
}

/**
 * `datasets` fails on a field that first appears late in a file, such as a first tool call. So the
 * first row of each shape is moved up, while the others wait in a temporary file beside `out`.
 */
export async function* newShapesFirst(
  rows: AsyncIterable<string> | Iterable<string>,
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
    for await (const row of rows) {
      const shape = [...addFields(new Set(), JSON.parse(row))].sort().join();
      bytes += Buffer.byteLength(row);
      if (bytes <= inOrder || !shapes.has(shape)) yield row;
      else appendFileSync(waiting.fd, row);
      shapes.add(shape);
    }
    yield* waiting.createReadStream({ start: 0, autoClose: false });
  } finally {
    await waiting.close();
  }
}

import { once } from "node:events";
import { createWriteStream, existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { type AnyGame, InputError } from "@tiltyard/engine";
import { toPgn } from "@tiltyard/games";
import { withLog } from "@tiltyard/store";
import { logAt } from "@tiltyard/tournament";
import { datasetOf } from "./dataset.ts";
import { isFiltered, type RowFilter } from "./filter.ts";
import { newShapesFirst } from "./row-order.ts";
import { exportCsv, logsIn, type Sources } from "./rows.ts";

export const EXPORT_FORMATS = ["html", "gif", "pgn", "csv", "jsonl", "sft", "dpo", "log"] as const;

export interface ExportOptions {
  format: (typeof EXPORT_FORMATS)[number];
  /** A file that does not exist yet. */
  out: string;
  /** For HTML: leave out prompts, replies and thinking. A GIF never has them. */
  redact?: boolean;
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** For jsonl, sft and dpo: which moves to keep. */
  only?: RowFilter;
  /** For sft and dpo: how moves are asked for and written. By default a model's own way, or `tool`. */
  reply?: "tool" | "text";
}

function* pgnOf(sources: readonly string[]): Generator<string> {
  let games = 0;
  for (const stored of logsIn(sources)) {
    const pgn = withLog(stored, (log) => (log.header.game === "chess" ? toPgn(log) : ""));
    if (pgn) games++;
    yield pgn;
  }
  if (games > 0) return;
  throw new InputError(`PGN is for chess, and ${sources.join(" with ")} holds no match of it.`);
}

/** Writes logs, runs or arenas in another format. A `notice` says what to know before sharing it. */
export async function exportPath(
  given: Sources,
  { format, out, redact, games, only = {}, reply }: ExportOptions,
): Promise<{ notice?: string }> {
  const sources = [given].flat();
  const [source = ""] = sources;
  if (sources.length !== 1 && ["html", "gif", "log"].includes(format)) {
    throw new InputError(
      `--format ${format} takes one source. csv, jsonl, sft, dpo and pgn take several.`,
    );
  }
  if (redact && format !== "html" && format !== "gif") {
    throw new InputError("--redact goes with --format html or gif.");
  }
  const chat = format === "sft" || format === "dpo";
  if (reply && !chat) throw new InputError("--reply goes with --format sft or dpo.");
  if (isFiltered(only) && !chat && format !== "jsonl") {
    throw new InputError("Filters by agent, game, result and grade go with jsonl, sft or dpo.");
  }
  if (existsSync(out)) throw new InputError(`${out} already exists, and is never overwritten.`);
  mkdirSync(dirname(out), { recursive: true });
  if (format === "html") {
    const { writeHtml } = await import("../page/export.ts");
    return writeHtml(source, { out, redact, games });
  }
  if (format === "gif") {
    const { writeGif } = await import("../page/gif.ts");
    return writeGif(source, { out, games });
  }
  const pieces = {
    pgn: () => pgnOf(sources),
    csv: () => exportCsv(sources, games),
    jsonl: () => datasetOf(sources, { format: "jsonl", games, only }),
    sft: () => newShapesFirst(datasetOf(sources, { format: "sft", games, only, reply }), out),
    dpo: () => newShapesFirst(datasetOf(sources, { format: "dpo", games, only, reply }), out),
    log: () => [logAt(source).text],
  }[format]();
  const file = createWriteStream(out, { flags: "wx" });
  await once(file, "open");
  try {
    await pipeline(pieces, file);
  } catch (error) {
    rmSync(out);
    throw error;
  }
  return {};
}

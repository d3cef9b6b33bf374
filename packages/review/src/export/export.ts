import { once } from "node:events";
import { createWriteStream, existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { publicLines } from "@tiltyard/arena";
import { type AnyGame, formatLines, InputError, type Log, logOf } from "@tiltyard/engine";
import { toPgn } from "@tiltyard/games";
import { type StoredLog, withLog } from "@tiltyard/store";
import { logAt } from "@tiltyard/tournament";
import { datasetOf } from "./dataset.ts";
import { isFiltered, type RowFilter } from "./filter.ts";
import { RowCounts } from "./row-counts.ts";
import { newShapesFirst } from "./row-order.ts";
import { exportCsv, logsIn, type Sources } from "./rows.ts";

export const EXPORT_FORMATS = ["html", "gif", "pgn", "csv", "jsonl", "sft", "dpo", "log"] as const;

export interface ExportOptions {
  format: (typeof EXPORT_FORMATS)[number];
  /** A file that does not exist yet. */
  out: string;
  /** For html, pgn, csv and log: leaves out private text, and gives agents their public names. */
  redact?: boolean;
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** For jsonl, sft and dpo: which moves to keep. */
  only?: RowFilter;
  /** For sft and dpo: how moves are asked for and written. By default a model's own way, or `tool`. */
  reply?: "tool" | "text";
  /** For sft and dpo: rows as a model with `constrain=true` is asked, and answers. */
  constrain?: boolean;
}

export interface Exported {
  /** What to know before the file is shared or used. */
  notice?: string;
  /** For jsonl, sft and dpo: how many rows were written. */
  rows?: number;
  /** For jsonl, sft and dpo: how many moves were left out, by reason. */
  leftOut?: RowCounts["leftOut"];
}

/** The log without private text, and under public names. It still verifies. */
function publicLog({ lines }: Log): Log {
  return logOf(publicLines(lines));
}

function* pgnOf(sources: readonly string[], redact?: boolean): Generator<string> {
  let games = 0;
  for (const stored of logsIn(sources)) {
    const pgn = withLog(stored, (log) =>
      log.header.game === "chess" ? toPgn(redact ? publicLog(log) : log) : "",
    );
    if (pgn) games++;
    yield pgn;
  }
  if (games > 0) return;
  throw new InputError(`PGN is for chess, and ${sources.join(" with ")} holds no match of it.`);
}

function logText(stored: StoredLog, redact?: boolean): string {
  return redact ? withLog(stored, ({ lines }) => formatLines(publicLines(lines))) : stored.text;
}

/** Writes a new file, whole or not at all. */
async function write(out: string, pieces: Iterable<string> | AsyncIterable<string | Buffer>) {
  const file = createWriteStream(out, { flags: "wx" });
  await once(file, "open");
  try {
    await pipeline(pieces, file);
  } catch (error) {
    rmSync(out);
    throw error;
  }
}

/** Writes logs, runs or arenas in another format. */
export async function exportPath(
  given: Sources,
  { format, out, redact, games, only = {}, reply, constrain }: ExportOptions,
): Promise<Exported> {
  const sources = [given].flat();
  const [source = ""] = sources;
  if (sources.length !== 1 && ["html", "gif", "log"].includes(format)) {
    throw new InputError(
      `--format ${format} takes one source. csv, jsonl, sft, dpo and pgn take several.`,
    );
  }
  const chat = format === "sft" || format === "dpo";
  if (redact && (chat || format === "jsonl")) {
    throw new InputError(
      `--format ${format} is made of prompts and replies, so it has no --redact.`,
    );
  }
  if ((reply || constrain) && !chat) {
    throw new InputError(`--${reply ? "reply" : "constrain"} goes with --format sft or dpo.`);
  }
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
  if (chat || format === "jsonl") {
    const counts = new RowCounts();
    const rows = datasetOf(sources, { format, games, only, reply, constrain }, counts);
    await write(out, newShapesFirst(rows, out));
    return { notice: counts.describe(), rows: counts.rows, leftOut: counts.leftOut };
  }
  const pieces = {
    pgn: () => pgnOf(sources, redact),
    csv: () => exportCsv(sources, games, redact),
    log: () => [logText(logAt(source), redact)],
  }[format]();
  await write(out, pieces);
  return {};
}

import { once } from "node:events";
import { createWriteStream, existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { type AnyGame, InputError } from "@tiltyard/engine";
import { toPgn } from "@tiltyard/games";
import { withLog } from "@tiltyard/store";
import { logAt, logsAt } from "@tiltyard/tournament";
import { exportCsv, exportTraining } from "./rows.ts";

export const EXPORT_FORMATS = ["html", "pgn", "csv", "jsonl", "log"] as const;

export interface ExportOptions {
  format: (typeof EXPORT_FORMATS)[number];
  /** A file that does not exist yet. */
  out: string;
  /** For HTML: leave out prompts, replies and thinking. */
  redact?: boolean;
  /** Games that are not built in. */
  games?: readonly AnyGame[];
}

function* pgnOf(source: string): Generator<string> {
  let games = 0;
  for (const stored of logsAt(source)) {
    const pgn = withLog(stored, (log) => (log.header.game === "chess" ? toPgn(log) : ""));
    if (pgn) games++;
    yield pgn;
  }
  if (games === 0) throw new InputError(`PGN is for chess, and ${source} holds no match of it.`);
}

/** Writes a log or a run in another format. A `notice` says what private text the file holds. */
export async function exportPath(
  source: string,
  { format, out, redact, games }: ExportOptions,
): Promise<{ notice?: string }> {
  if (redact && format !== "html") throw new InputError("--redact goes with --format html.");
  if (existsSync(out)) throw new InputError(`${out} already exists, and is never overwritten.`);
  mkdirSync(dirname(out), { recursive: true });
  if (format === "html") {
    const { writeHtml } = await import("../page/export.ts");
    return writeHtml(source, { out, redact, games });
  }
  const pieces = {
    pgn: pgnOf,
    csv: exportCsv,
    jsonl: exportTraining,
    log: () => [logAt(source).text],
  }[format](source, games);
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

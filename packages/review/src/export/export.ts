import { once } from "node:events";
import { createWriteStream, existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { type AnyGame, InputError } from "@tiltyard/engine";
import { toPgn } from "@tiltyard/games";
import { withLog } from "@tiltyard/store";
import { logAt } from "@tiltyard/tournament";
import { exportCsv, exportTraining, logsIn, type Sources } from "./rows.ts";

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

/** Writes logs, runs or arenas in another format. A `notice` says what private text the file holds. */
export async function exportPath(
  given: Sources,
  { format, out, redact, games }: ExportOptions,
): Promise<{ notice?: string }> {
  const sources = [given].flat();
  const [source = ""] = sources;
  if (sources.length !== 1 && (format === "html" || format === "log")) {
    throw new InputError(`--format ${format} takes one source. csv, jsonl and pgn take several.`);
  }
  if (redact && format !== "html") throw new InputError("--redact goes with --format html.");
  if (existsSync(out)) throw new InputError(`${out} already exists, and is never overwritten.`);
  mkdirSync(dirname(out), { recursive: true });
  if (format === "html") {
    const { writeHtml } = await import("../page/export.ts");
    return writeHtml(source, { out, redact, games });
  }
  const pieces = {
    pgn: () => pgnOf(sources),
    csv: () => exportCsv(sources, games),
    jsonl: () => exportTraining(sources, games),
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

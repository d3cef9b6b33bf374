import { extname } from "node:path";
import { InputError, named } from "@tiltyard/engine";
import { EXPORT_FORMATS, exportPath } from "@tiltyard/review";
import type { Command } from "commander";
import { command, loadGames, withGameModules, withJson } from "../flags.ts";
import { logSource } from "../log-source.ts";
import { print, printJson } from "../output.ts";

interface Flags {
  format?: string;
  out: string;
  redact?: boolean;
  game?: string[];
  json?: boolean;
}

const FORMATS = Object.fromEntries(EXPORT_FORMATS.map((format) => [format, format]));

export function register(program: Command): void {
  const target = command(
    program,
    "export <sources...>",
    "write logs, runs, arenas or RUN/ID in another format",
    [
      "export match.jsonl --format html --out match.html",
      "export my-run --format csv --out matches.csv",
    ],
  );
  withGameModules(withJson(target))
    .option("--format <format>", `${EXPORT_FORMATS.join(", ")} (default: by the file's ending)`)
    .requiredOption("--out <file>", "the file to write")
    .option("--redact", "leave private text out of the HTML: prompts, replies, specs")
    .action(async (sources: string[], { out, redact, ...flags }: Flags) => {
      const typed = flags.format ?? extname(out).slice(1);
      if (typed === "") throw new InputError(`Give --format: ${EXPORT_FORMATS.join(", ")}.`);
      const [, format] = named("format", typed, FORMATS);
      const games = await loadGames(flags.game);
      const { notice } = await exportPath(sources.map(logSource), { format, out, redact, games });
      if (flags.json) printJson({ out, format, notice });
      else print(`Wrote ${out}.${notice ? ` ${notice}` : ""}`);
    });
}

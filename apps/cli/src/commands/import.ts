import { type ImportReport, importPgn } from "@tiltyard/review";
import { plainLine, plural } from "@tiltyard/tournament";
import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import { command, folder, withJson } from "../flags.ts";
import { commandLine, notify, print, printJson } from "../output.ts";

const games = (count: number) => plural(count, "game");

function summaryOf(report: ImportReport): string {
  const { out, imported, unfinished, existing, annotations_left_out, failed } = report;
  const lines = [
    `Imported ${games(imported)} into ${out}.`,
    unfinished > 0 && `Unfinished, and so not rated: ${games(unfinished)}.`,
    existing > 0 && `Already there: ${games(existing)}.`,
    annotations_left_out > 0 &&
      `Variations, glyphs and other annotations left out: ${annotations_left_out}.`,
    failed.length > 0 && `Not imported: ${games(failed.length)}.`,
    imported + existing > 0 && `To grade: ${commandLine("grade", out)}`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function register(program: Command): void {
  const summary = "import chess games from PGN, to grade, rate and replay";
  withJson(command(program, "import <file>", summary, ["import games.pgn --out my-games"]))
    .requiredOption("--out <dir>", "folder for the logs, which may hold earlier imports", folder)
    .action((file: string, { out, json }: { out: string; json?: boolean }) => {
      const report = importPgn(file, out);
      for (const { game, line, message } of report.failed) {
        notify(plainLine(`error: ${file}, line ${line} (game ${game}): ${message}`));
      }
      if (json) printJson(report);
      else print(summaryOf(report));
      if (report.failed.length > 0) process.exitCode = EXIT.badInput;
    });
}

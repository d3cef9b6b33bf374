import { existsSync } from "node:fs";
import { reportedGradeSections, reportGrades } from "@tiltyard/review";
import { gradesFile } from "@tiltyard/store";
import {
  markdownOf,
  type ReportOptions,
  reportRuns,
  standingsSections,
} from "@tiltyard/tournament";
import { type Command, Option } from "commander";
import { choice, command, loadGames, withGameModules, withJson } from "../flags.ts";
import { commandLine, notify, painter, print, printJson } from "../output.ts";
import { standingsTable } from "../standings-table.ts";

interface Flags extends Pick<ReportOptions, "by" | "anchor" | "habits"> {
  game?: string[];
  markdown?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  const report = command(program, "report <runs...>", "print the standings of runs and arenas", [
    "report tiltyard-runs/first",
    "report monday tuesday --by model --anchor bot:search --markdown",
  ]);
  withJson(withGameModules(report))
    .option(
      "--by <field>",
      "group the agents by model or by strategy",
      choice("grouping", ["model", "strategy"]),
    )
    .option("--anchor <agent>", "fix this agent's rating at 1500")
    .option("--no-habits", "skip the statistics on playing style, which replay the logs")
    .addOption(new Option("--markdown", "print Markdown").conflicts("json"))
    .action(async (paths: string[], { by, anchor, habits, ...flags }: Flags) => {
      const games = await loadGames(flags.game);
      const standings = reportRuns(paths, { by, anchor, habits, games });
      const grades = reportGrades(paths, games);
      for (const path of paths.filter((one) => grades.every(({ folder }) => folder !== one))) {
        const file = gradesFile(path);
        if (!existsSync(file)) continue;
        notify(`${file} has no usable grades of a rated match. Run: ${commandLine("grade", path)}`);
      }
      if (flags.json) return printJson({ ...standings, ...(grades.length > 0 && { grades }) });
      const graded = reportedGradeSections(grades, paths.length > 1);
      if (flags.markdown) print(markdownOf([...standingsSections(standings), ...graded]));
      else print(standingsTable(standings, painter(process.stdout), graded));
    });
}

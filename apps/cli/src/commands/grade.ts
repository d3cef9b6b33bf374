import { gradeLogs, gradeSections } from "@tiltyard/review";
import type { Command } from "commander";
import { EXIT, interruption } from "../exit.ts";
import { command, count, loadGames, withGameModules, withJson } from "../flags.ts";
import { logSource } from "../log-source.ts";
import { commandLine, notify, painter, print, printJson } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { terminalOf } from "../sections.ts";

interface Flags {
  engine?: string;
  nodes?: number;
  jobs?: number;
  game?: string[];
  json?: boolean;
}

export function register(program: Command): void {
  const summary = "grade each move, and report each agent's blunder rate";
  const grade = command(program, "grade <log|run|arena>", summary, [
    "grade match.jsonl",
    "grade my-run --nodes 500000",
  ]);
  withJson(withGameModules(grade))
    .option("--engine <command>", "the UCI engine that grades chess (default: stockfish)")
    .option("--nodes <count>", "nodes that it searches for each position (default: 100000)", count)
    .option("--jobs <n>", "how many matches to grade at once (default: one per core)", count)
    .action(async (path: string, { engine, nodes, jobs, game, json }: Flags) => {
      const games = await loadGames(game);
      const signal = interruption();
      let [done, total] = [0, 0];
      const progress = new ProgressBar({
        share: () => done / total || 0,
        status: (timeLeft) =>
          total === 0 ? "Grading" : [`${done}/${total} matches`, timeLeft ?? []].flat().join(", "),
      });
      const report = await gradeLogs(logSource(path), {
        engine,
        nodes,
        jobs,
        games,
        signal,
        onProgress(matches, all) {
          [done, total] = [matches, all];
        },
      }).finally(() => progress.close());
      if (json) printJson(report);
      else print(terminalOf(gradeSections(report), painter(process.stdout)));
      if (!report.interrupted) return;
      notify(`Interrupted. To resume: ${commandLine(...process.argv.slice(2))}`);
      process.exitCode = EXIT.stoppedShort;
    });
}

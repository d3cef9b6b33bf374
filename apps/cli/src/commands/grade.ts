import { type GameGrades, type GradeReport, gradeLogs } from "@tiltyard/review";
import type { Section } from "@tiltyard/tournament";
import type { Command } from "commander";
import { EXIT, interruption } from "../exit.ts";
import { command, count, loadGames, withGameModules, withJson } from "../flags.ts";
import { logSource } from "../log-source.ts";
import { commandLine, notify, painter, print, printJson } from "../output.ts";
import { terminalOf } from "../sections.ts";

interface Flags {
  engine?: string;
  nodes?: number;
  game?: string[];
  json?: boolean;
}

/** Milliseconds between lines of progress. */
const PROGRESS = 5000;

function figure(loss: number | null): string {
  return loss === null ? "-" : String(Number(loss.toFixed(3)));
}

function movesSection(moves: NonNullable<GradeReport["moves"]>): Section {
  const verdicts = moves.map(({ grade }) =>
    grade ? (grade.blunder ? "blunder" : "") : "ungraded",
  );
  return {
    columns: [
      { heading: "Turn", cells: moves.map(({ turn }) => String(turn)) },
      { heading: "Seat", cells: moves.map(({ seat }) => String(seat)) },
      { heading: "Agent", left: true, cells: moves.map(({ agent }) => agent) },
      { heading: "Move", left: true, cells: moves.map(({ move }) => move) },
      { heading: "Loss", cells: moves.map(({ grade }) => figure(grade?.loss ?? null)) },
      {
        heading: "Best",
        left: true,
        cells: moves.map(({ grade }) => (grade?.loss ? grade.best : "")),
      },
      { heading: "", left: true, cells: verdicts },
    ],
  };
}

function gameSection({ game, basis, matches, agents }: GameGrades): Section {
  const percent = (rate: number | null) => (rate === null ? "-" : `${(100 * rate).toFixed(1)}%`);
  return {
    title: `${game}, ${matches} ${matches === 1 ? "match" : "matches"}: ${basis}`,
    columns: [
      { heading: "Agent", left: true, cells: agents.map(({ agent }) => agent) },
      { heading: "Graded", cells: agents.map(({ graded }) => String(graded)) },
      { heading: "Ungraded", cells: agents.map(({ moves, graded }) => String(moves - graded)) },
      { heading: "Blunders", cells: agents.map(({ blunders }) => String(blunders)) },
      { heading: "Blunder rate", cells: agents.map(({ blunder_rate }) => percent(blunder_rate)) },
      { heading: "Mean loss", cells: agents.map(({ mean_loss }) => figure(mean_loss)) },
    ],
  };
}

function sectionsOf({ moves, games, skipped, file }: GradeReport): Section[] {
  const notes = skipped.map((game) => `Passed over ${game}: no judge grades its moves.`);
  if (games.length > 0) notes.push(`Grades: ${file}`);
  return [...(moves ? [movesSection(moves)] : []), ...games.map(gameSection), { notes }];
}

function progress(): (matches: number) => void {
  let shown = performance.now();
  return (matches) => {
    if (performance.now() - shown < PROGRESS) return;
    shown = performance.now();
    notify(`Matches graded so far: ${matches}`);
  };
}

export function register(program: Command): void {
  const summary = "say what each move cost, and each agent's blunder rate";
  const grade = command(program, "grade <log|run|arena>", summary, [
    "grade match.jsonl",
    "grade my-run --engine /usr/games/stockfish --nodes 500000",
  ]);
  withJson(withGameModules(grade))
    .option("--engine <command>", "the UCI engine that grades chess (default: stockfish)")
    .option("--nodes <count>", "how many positions it searches each time (default: 100000)", count)
    .action(async (path: string, { engine, nodes, game, json }: Flags) => {
      const games = await loadGames(game);
      const signal = interruption();
      const report = await gradeLogs(logSource(path), {
        engine,
        nodes,
        games,
        signal,
        onProgress: progress(),
      });
      if (json) printJson(report);
      else print(terminalOf(sectionsOf(report), painter(process.stdout)));
      if (!report.interrupted) return;
      notify(`Interrupted. To resume: ${commandLine(...process.argv.slice(2))}`);
      process.exitCode = EXIT.stoppedShort;
    });
}

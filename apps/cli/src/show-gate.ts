import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "@tiltyard/engine";
import { gradeLogs } from "@tiltyard/review";
import type { GradeHook, RunHooks } from "@tiltyard/tournament";
import {
  type GateOptions,
  type GateReport,
  gateJunit,
  gateMarkdown,
  gateSections,
} from "@tiltyard/tournament";
import type { Command } from "commander";
import { withDiagnostics } from "./diagnostics.ts";
import { EXIT, interruption } from "./exit.ts";
import { replayCommand, resumeCommand } from "./follow-ups.ts";
import { notify, painter, print, printJson } from "./output.ts";
import { terminalOf } from "./sections.ts";
import type { ShowFlags } from "./show-run.ts";

export interface GateOutputs extends ShowFlags {
  junit?: string;
  summary?: string;
}

export function withReportFlags(target: Command): Command {
  return target
    .option("--junit <file>", "write the gate's report as JUnit XML")
    .option("--summary <file>", "write the gate's summary as Markdown");
}

type Conditions = Pick<GateOptions, "signal" | "notify" | "replayCommand"> & RunHooks & GradeHook;

function exitCodeOf({ verdict, inconclusive, stopped }: GateReport): number {
  if (verdict === "pass") return EXIT.done;
  if (verdict === "regression" || verdict === "not_better") return EXIT.failed;
  if (verdict === "error") return EXIT.fault;
  // A cancelled gate never counts as a pass, whatever --inconclusive says.
  if (inconclusive === null || stopped?.cause === "interrupted") return EXIT.stoppedShort;
  return inconclusive === "pass" ? EXIT.done : EXIT.failed;
}

/**
 * Fails before any match is paid for if a report could not be saved. Empties an earlier report, so
 * that a gate which is killed leaves no old verdict for CI to read.
 */
function prepareReport(file: string): void {
  if (existsSync(file) && statSync(file).isDirectory()) {
    throw new InputError(`${file} is a folder. Name a file.`);
  }
  try {
    mkdirSync(dirname(file), { recursive: true });
    accessSync(existsSync(file) ? file : dirname(file), constants.W_OK);
    if (existsSync(file) && statSync(file).isFile()) writeFileSync(file, "");
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${(error as NodeJS.ErrnoException).code}.`);
  }
}

/** Runs or resumes a gate, reports it, and sets the exit code. */
export async function showGate(
  flags: GateOutputs,
  play: (conditions: Conditions) => Promise<GateReport>,
): Promise<void> {
  const { json, junit, summary } = flags;
  for (const file of [junit, summary]) if (file !== undefined) prepareReport(file);
  const report = await play({
    signal: interruption(),
    notify: withDiagnostics(notify),
    onStart: ({ run }) => notify(`Run: ${run.path}`),
    grade: gradeLogs,
    replayCommand: (log) => replayCommand(log, flags),
  });
  if (junit !== undefined) writeFileSync(junit, await gateJunit(report));
  if (summary !== undefined) writeFileSync(summary, gateMarkdown(report));
  if (json) printJson(report);
  else print(terminalOf(gateSections(report), painter(process.stdout)));
  const { run, stopped } = report;
  if (run && stopped) notify(`To resume: ${resumeCommand(run, stopped.cause, flags)}`);
  process.exitCode = exitCodeOf(report);
}

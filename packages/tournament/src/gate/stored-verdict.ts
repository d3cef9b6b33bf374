import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Results } from "@tiltyard/store";
import { gateMarkdown } from "./layout.ts";
import { GATE_FORMAT, type GateReport } from "./verdict.ts";

const REPORT = "verdict.json";
const SUMMARY = "summary.md";

export function saveVerdict(path: string, report: GateReport): void {
  writeFileSync(join(path, SUMMARY), gateMarkdown(report));
  writeFileSync(join(path, REPORT), `${JSON.stringify(report)}\n`);
}

/** None if the file is damaged, or the gate has played on since it was written. */
function readReport({ path, matches, unfinished }: Results): GateReport | undefined {
  try {
    const report: GateReport = JSON.parse(readFileSync(join(path, REPORT), "utf8"));
    const begun = report.matches - report.reused + report.left_out;
    const current = begun === matches.length + unfinished.length;
    return report.format === GATE_FORMAT && current ? report : undefined;
  } catch {
    return undefined;
  }
}

/** What a gate last concluded. One of 0.1.0 kept only its summary, which gives the one word. */
export function storedVerdict(run: Results): GateReport | string | undefined {
  if (existsSync(join(run.path, REPORT))) return readReport(run);
  const summary = join(run.path, SUMMARY);
  if (!existsSync(summary)) return;
  return /### Verdict: (\w+)/.exec(readFileSync(summary, "utf8"))?.[1];
}

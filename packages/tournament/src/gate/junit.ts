import { plainLine } from "../sections.ts";
import { figure, plural, withInterval } from "../wording.ts";
import { remainingNote, worstOf } from "./layout.ts";
import type { GateReport } from "./verdict.ts";

/** XML also has no place for U+FFFE and U+FFFF. */
function xmlLine(text: string): string {
  return plainLine(text).replace(/\p{Noncharacter_Code_Point}/gu, "");
}

/** A test case for each game. An inconclusive one is skipped, unless that is to fail. */
export async function gateJunit(report: GateReport): Promise<string> {
  const { default: junit } = await import("junit-report-builder");
  // The package's types put the builder under `default`, but it is the CommonJS export itself.
  const builder = (junit as unknown as typeof junit.default).newBuilder();
  const suite = builder.testSuite().name(xmlLine(`${report.candidate} v ${report.baseline}`));
  suite.property("verdict", report.verdict).property("cost_usd", String(report.cost_usd));
  if (report.unmetered) suite.property("unmetered", "true");
  for (const game of report.games) {
    const { verdict, reason, difference, margin, rounds } = game;
    const testCase = suite.testCase().className("tiltyard.gate").name(xmlLine(game.game));
    const fails = report.inconclusive === "fail" && report.verdict === "inconclusive";
    if (verdict === "error") testCase.error(xmlLine(reason), verdict);
    else if (verdict === "inconclusive" && !fails) testCase.skipped();
    else if (verdict !== "pass") testCase.failure(xmlLine(reason), verdict);
    const lines = [
      reason,
      difference &&
        `Difference ${withInterval(difference)}, margin ${figure(margin)}, ${plural(rounds, "round")}.`,
      remainingNote(game),
      ...worstOf(game),
    ];
    testCase.standardOutput(lines.flatMap((line) => (line ? xmlLine(line) : [])).join("\n"));
  }
  return `${builder.build()}\n`;
}

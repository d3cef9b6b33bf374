import { basename } from "node:path";
import type { Results } from "@tiltyard/store";
import {
  type GateReport,
  gateSections,
  type Standings,
  stageSections,
  storedStages,
  storedVerdict,
  tieBreakOf,
  type WorstMove,
} from "@tiltyard/tournament";
import type { Outcome } from "./home-data.ts";

type HabitSummary = GateReport["games"][number]["habit_summary"];

/** An outcome, and the ids of the matches that its notes mention. */
interface Decided {
  outcome?: Outcome;
  cited?: string[];
}

/** A page names a match by its id, and not by a path of the host's. */
export function citedMove(move: WorstMove, redact: boolean): WorstMove {
  const reasoning = redact ? undefined : move.reasoning;
  return { ...move, log: basename(move.log), reasoning };
}

function forPage(report: GateReport, redact: boolean): GateReport {
  const { stopped } = report;
  const reason =
    redact && stopped
      ? report.reason.replaceAll(stopped.message, `The gate was stopped (${stopped.cause}).`)
      : report.reason;
  const games = report.games.map(({ worst, worst_moves: moves, not_graded, ...game }) => ({
    ...game,
    worst: worst.map((match) => ({ ...match, log: basename(match.log), command: undefined })),
    worst_moves: moves && { ...moves, moves: moves.moves.map((move) => citedMove(move, redact)) },
    ...(redact ? { habit_summary: withoutFault(game.habit_summary) } : { not_graded }),
  }));
  return { ...report, reason, games, run: null };
}

/** Why a log could not be read is an error message, and so private. */
export function withoutFault(summary: HabitSummary): HabitSummary {
  return summary?.skipped ? { ...summary, skipped: { ...summary.skipped, reason: "" } } : summary;
}

function verdictHeading(verdict: string): Pick<Outcome, "headline" | "tone"> {
  const tone = verdict === "pass" ? "good" : verdict === "inconclusive" ? "warn" : "bad";
  return { headline: `Verdict: ${verdict.replace("_", " ")}`, tone };
}

function gateOutcome(run: Results, redact: boolean): Decided {
  const stored = storedVerdict(run);
  if (stored === undefined) {
    const notes = ["The gate has not been played to its end. tiltyard resume finishes it."];
    return { outcome: { headline: "No verdict yet", tone: "warn", notes, sections: [] } };
  }
  if (typeof stored === "string") {
    const notes = ["Its figures are in summary.md, in the run's folder."];
    return { outcome: { ...verdictHeading(stored), notes, sections: [] } };
  }
  const report = forPage(stored, redact);
  const sections = gateSections(report);
  const { notes } = sections.pop() ?? {};
  const differences = report.games.flatMap(({ game, difference, margin }) => {
    if (!difference) return [];
    const { mean, low, high } = difference;
    const bound = report.expect === "better" ? margin : -margin;
    return { game, value: mean, low: low ?? mean, high: high ?? mean, bound };
  });
  return {
    outcome: { ...verdictHeading(report.verdict), notes, differences, sections },
    cited: report.games.flatMap(({ worst }) => worst.map(({ log }) => log)),
  };
}

/** What a run decided beside its ratings, if anything. */
export function outcomeOf(run: Results, report: Standings, redact: boolean): Decided {
  const { plan } = run;
  if (!plan) return {};
  if (plan.kind === "gate") return gateOutcome(run, redact);
  const { stages = [], winner } = storedStages({ ...run, plan }, report);
  if (stages.length === 0) return {};
  const headline = winner ? `${winner} wins the knockout${tieBreakOf(stages)}` : "";
  return { outcome: { headline, sections: stageSections({ stages }) } };
}

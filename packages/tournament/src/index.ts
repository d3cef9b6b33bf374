export { Z95 } from "@tiltyard/stats";
export {
  type Executor,
  INTERRUPTED,
  type Outcome,
  type RunContext,
  type Stopped,
  stoppedBy,
  type Workers,
} from "./executors/executor.ts";
export { Lineup } from "./executors/lineup.ts";
export { dryRunGate, type GateDryRun } from "./gate/dry-run.ts";
export { Gate } from "./gate/gate.ts";
export { gateJunit } from "./gate/junit.ts";
export { gateMarkdown, gateSections } from "./gate/layout.ts";
export { Pairing } from "./gate/pairing.ts";
export { resumeGate, runGate } from "./gate/play-gate.ts";
export type { GateOptions } from "./gate/request.ts";
export { scoreLimitsOf } from "./gate/score-limits.ts";
export { storedVerdict } from "./gate/stored-verdict.ts";
export type { GateReport } from "./gate/verdict.ts";
export type { GradeHook } from "./gate/worst-moves.ts";
export { logAt } from "./results/log-at.ts";
export { logsAt, readResults, readRun } from "./results/reading.ts";
export { type ReportOptions, reportResults, reportRuns } from "./results/report.ts";
export { stageLines, stageSections, storedStages, tieBreakOf } from "./results/stages.ts";
export { describeMove, type WorstMove, worstMoves } from "./results/worst-moves.ts";
export { matchesOf, type PlayedMatch, type ScheduledMatch } from "./round.ts";
export type { ResumeRunOptions, RunConditions, RunHooks } from "./runs/request.ts";
export { knownScale, type RatingScale, ratingScale } from "./scale/rating-scale.ts";
export { FORMATS } from "./schedule/schedule.ts";
export { markdownOf, plainLine, rowsOf, type Section } from "./sections.ts";
export { headlineOf, meritOf, placesOf, ranksByMean } from "./standings/headline.ts";
export {
  overallSection,
  standingsMarkdown,
  standingsSections,
  standingsText,
  tableSections,
  totalsSection,
} from "./standings/layout.ts";
export { publicStandings, withPublicNames } from "./standings/public.ts";
export { renamed } from "./standings/renamed.ts";
export { briefStandings } from "./standings/reply.ts";
export { shortNames, withShortNames } from "./standings/short-names.ts";
export type { Standing, Standings } from "./standings/standings.ts";
export { Tally } from "./standings/tally.ts";
export { costPerMove } from "./standings/usage.ts";
export { missedPrecision } from "./tournaments/adaptive-run.ts";
export { type DryRun, dryRun } from "./tournaments/dry-run.ts";
export type { TournamentOptions } from "./tournaments/request.ts";
export {
  resumeTournament,
  runTournament,
  type TournamentReport,
  type TournamentState,
} from "./tournaments/tournament.ts";
export { dollars, plural, whole } from "./wording.ts";

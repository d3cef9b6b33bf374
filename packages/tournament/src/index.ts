export { Z95 } from "@tiltyard/stats";
export { Gate } from "./gate/gate.ts";
export { gateJunit } from "./gate/junit.ts";
export { gateMarkdown, gateSections } from "./gate/layout.ts";
export { Pairing } from "./gate/pairing.ts";
export { scaleOf } from "./gate/scale.ts";
export type { GateReport } from "./gate/verdict.ts";
export { matchesOf, type PlayedMatch, type ScheduledMatch } from "./round.ts";
export type { Outcome, Stopped } from "./runner.ts";
export { type DryRun, dryRun } from "./runs/dry-run.ts";
export type { GateOptions } from "./runs/gate-request.ts";
export { Lineup } from "./runs/lineup.ts";
export { logAt } from "./runs/log-at.ts";
export { resumeGate, runGate } from "./runs/play-gate.ts";
export { logsAt, readRun } from "./runs/reading.ts";
export { type ReportOptions, reportRuns } from "./runs/report.ts";
export type { ResumeRunOptions, RunConditions } from "./runs/request.ts";
export { Scoreboard } from "./runs/scoreboard.ts";
export {
  resumeTournament,
  runTournament,
  type TournamentReport,
  type TournamentState,
} from "./runs/tournament.ts";
export type { TournamentOptions } from "./runs/tournament-request.ts";
export { INTERRUPTED, stoppedBy, type Venue } from "./runs/venue.ts";
export { knownScale, type RatingScale, ratingScale } from "./scale/rating-scale.ts";
export { plainLine, rowsOf, type Section } from "./sections.ts";
export {
  overallSection,
  standingsMarkdown,
  standingsSections,
  standingsText,
} from "./standings/layout.ts";
export { withPublicNames } from "./standings/public.ts";
export type { Standing, Standings, Table } from "./standings/standings.ts";
export { Tally } from "./standings/tally.ts";
export { isUnmetered } from "./standings/usage.ts";
export { dollars } from "./wording.ts";

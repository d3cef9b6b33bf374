export { expectedError } from "@tiltyard/stats";
export { csvOf } from "./csv.ts";
export { readAbsences, recordAbsence } from "./folder/absences.ts";
export { jsonOf, linesOf } from "./folder/lines.ts";
export {
  checkContinues,
  gameChanges,
  identityChanges,
  isRun,
  lastPlan,
  type Plan,
  type PlannedGame,
  RUN_FORMAT,
  readPlans,
} from "./folder/plan.ts";
export { type Run, runLog, surveyRun } from "./folder/run.ts";
export { runLogs, type StoredLog, withLog } from "./folder/stored-logs.ts";
export { type Bundle, RunWriter, rewriteIndex } from "./folder/writer.ts";
export { Gate } from "./gate/gate.ts";
export { gateJunit } from "./gate/junit.ts";
export { gateMarkdown, gateSections } from "./gate/layout.ts";
export { Pairing } from "./gate/pairing.ts";
export { scaleOf } from "./gate/scale.ts";
export type { GateGame } from "./gate/trial.ts";
export type { GateReport } from "./gate/verdict.ts";
export {
  matchesOf,
  type PlayedMatch,
  type Round,
  type RoundSource,
  rotations,
  type ScheduledMatch,
} from "./round.ts";
export { type Outcome, type Player, playRounds, type Stopped } from "./runner.ts";
export { hasStages, schedule } from "./schedule/formats.ts";
export { type Entries, FORMATS, type Format, type Stage } from "./schedule/schedule.ts";
export { plainLine, rowsOf, type Section } from "./sections.ts";
export {
  overallSection,
  standingsMarkdown,
  standingsSections,
  standingsText,
} from "./standings/layout.ts";
export type { MissingMatch } from "./standings/missing.ts";
export type { Pooling, Standing, Standings, Table } from "./standings/standings.ts";
export { Tally } from "./standings/tally.ts";
export { isUnmetered } from "./standings/usage.ts";
export { type MatchSummary, summarize } from "./summary.ts";
export { examplesOf } from "./training.ts";
export { dollars } from "./wording.ts";

export { readAbsences, recordAbsence } from "./absences.ts";
export { readText } from "./files.ts";
export { freshName } from "./fresh-name.ts";
export {
  GRADES_FORMAT,
  gradesFile,
  type MatchGrades,
  type MoveGrade,
  readGrades,
  storeGrades,
} from "./grades.ts";
export { randomMatchId, randomSecret } from "./ids.ts";
export type { IndexEntry } from "./index-file.ts";
export { Journal } from "./journal.ts";
export { takeLock } from "./lock.ts";
export { LOG_SIZE_LIMIT, LogFile, type LogSink, noLog, readLog } from "./log-file.ts";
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
} from "./plan.ts";
export { type Run, runLog, surveyRun } from "./run.ts";
export { runLogs, type StoredLog, withLog } from "./stored-logs.ts";
export { isFault, type MatchSummary, type SeatSummary, summarize } from "./summary.ts";
export { userFolder } from "./user-folder.ts";
export { type Bundle, RunWriter, rewriteIndex } from "./writer.ts";

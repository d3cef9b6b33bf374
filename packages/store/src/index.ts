export { readAbsences, recordAbsences } from "./absences.ts";
export {
  ARENA_FILES,
  byStart,
  gameSetupOf,
  holdsResults,
  isArena,
  isLive,
  scanArena,
} from "./arena.ts";
export { ArenaWriter } from "./arena-writer.ts";
export { cannotRead, readText } from "./files.ts";
export { freshName } from "./fresh-name.ts";
export {
  GRADES_FORMAT,
  gradesFile,
  type MatchGrades,
  type MoveGrade,
  readGrades,
  storeGrades,
} from "./grades.ts";
export {
  agentKey,
  type GameSetup,
  gameChanges,
  labelOf,
  sameAgent,
  sameGame,
} from "./identity.ts";
export { randomMatchId, randomSecret } from "./ids.ts";
export type { IndexEntry, MatchSetup } from "./index-file.ts";
export { Journal } from "./journal.ts";
export { jsonOf } from "./jsonl.ts";
export { takeLock } from "./lock.ts";
export { LOG_SIZE_LIMIT, LogFile, type LogSink, noLog, readLog, readLogText } from "./log-file.ts";
export { type Batch, readBatches, recordBatch } from "./pairings.ts";
export {
  checkContinues,
  isRun,
  lastPlan,
  type Plan,
  type PlannedGame,
  RUN_FORMAT,
  readPlans,
} from "./plan.ts";
export { isQueued, queuedFile, setQueued } from "./queued.ts";
export { type Run, scanRun } from "./run.ts";
export { type Bundle, RunWriter, rewriteIndex } from "./run-writer.ts";
export { readScale, storeScale } from "./scales.ts";
export { logText, type Results, runLog } from "./scan.ts";
export { type Payer, SpendingFile } from "./spending-file.ts";
export { folderLogs, type StoredLog, withLog } from "./stored-logs.ts";
export { isFault, type MatchSummary, playCost, type SeatSummary, summarize } from "./summary.ts";
export { isTrusted, recordTrust } from "./trust.ts";
export { userFolder } from "./user-folder.ts";

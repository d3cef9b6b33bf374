// What the command and the page are built on. `library.ts` is the part that users import.
export type { Chooser } from "@tiltyard/agents";
export { type LiveMatch, readLog } from "@tiltyard/arena";
export { builtInGames } from "@tiltyard/games";
export {
  dollars,
  type GateReport,
  gateJunit,
  gateMarkdown,
  gateSections,
  isRun,
  isUnmetered,
  overallSection,
  plainLine,
  readPlans,
  rowsOf,
  type Section,
  type Standings,
  type StoredLog,
  standingsMarkdown,
  standingsSections,
} from "@tiltyard/tournament";
export { type Agent, isGuest } from "./agent.ts";
export { typedValue } from "./agent-settings.ts";
export {
  type Config,
  configuredAgents,
  type GameEntry,
  gameEntry,
  loadConfig,
  loadPrices,
} from "./config.ts";
export { writeExampleConfig } from "./config-example.ts";
export { clientSetup, SETUP_CLIENTS, setupLines } from "./connecting/setup.ts";
export { type Diagnosis, DOCTOR_TURNS, diagnose } from "./doctor.ts";
export { loadEnvFile } from "./env-file.ts";
export { EXPORT_FORMATS, exportPath } from "./export.ts";
export { forkMatch } from "./fork.ts";
export { gameOfLog, gameSource, loadGame } from "./games.ts";
export { resumeGate, runGate } from "./gate/gate.ts";
export type { GateOptions } from "./gate/request.ts";
export { type GradeReport, gradeLogs } from "./grading/grade.ts";
export type { GameGrades } from "./grading/tally.ts";
export { type MatchOptions, type MatchReport, playMatch, resumeMatch } from "./match.ts";
export {
  bridgeStdio,
  openTokens,
  runWorker,
  serveArena,
  serveReplay,
  serveStdioArena,
  watchMatches,
} from "./on-demand.ts";
export { type DryRun, dryRun } from "./runs/dry-run.ts";
export { logsAt, readRun } from "./runs/reading.ts";
export { type ReportOptions, reportRuns } from "./runs/report.ts";
export type { RunConditions } from "./runs/request.ts";
export {
  resumeTournament,
  runTournament,
  type TournamentReport,
  type TournamentState,
} from "./runs/tournament.ts";
export type { TournamentOptions } from "./runs/tournament-request.ts";
export { Stop } from "./seats/driver.ts";
export type { ArenaOptions, RunningArena } from "./serving/serve.ts";
export { shell } from "./shell.ts";
export { openBrowser } from "./spectate/browser.ts";
export type { Watch } from "./spectate/watch.ts";
export { type LogVerdict, verifyPath } from "./verify.ts";

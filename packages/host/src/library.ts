// The public library: what `import ... from "tiltyard"` gives, and docs/library.md describes.
export type { Chooser, Sight } from "@tiltyard/agents";
export { readLog } from "@tiltyard/arena";
export {
  type AnyGame,
  type AnyGameDefinition,
  type Bot,
  type Chance,
  type Check,
  checkGame,
  defineGame,
  type Game,
  type GameDefinition,
  InputError,
  type Judge,
  type Line,
  type Log,
  outcomeScores,
  type Parsed,
  pick,
  type Random,
  type Result,
  type SeatMove,
  sample,
  searchBot,
} from "@tiltyard/engine";
export { builtInGames } from "@tiltyard/games";
export {
  type GateReport,
  gateJunit,
  gateMarkdown,
  type Run,
  type Standing,
  type Standings,
  type StoredLog,
} from "@tiltyard/tournament";
export { z } from "zod";
export { type Agent, type AgentDeclaration, defineAgent, parseAgent } from "./agent.ts";
export { type Config, type GameEntry, gameEntry, loadConfig } from "./config.ts";
export type { AgentOptions } from "./connecting/play-agent.ts";
export { type ExportOptions, exportPath } from "./export.ts";
export { type ForkOptions, forkMatch } from "./fork.ts";
export { loadGame } from "./games.ts";
export { resumeGate, runGate } from "./gate/gate.ts";
export type { GateOptions } from "./gate/request.ts";
export type { FunctionAgent, GivenAgent } from "./given-agent.ts";
export { type GradeOptions, type GradeReport, gradeLogs } from "./grading/grade.ts";
export { type MatchGrades, readGrades } from "./grading/store.ts";
export {
  type MatchOptions,
  type MatchReport,
  playMatch,
  type ResumeOptions,
  resumeMatch,
} from "./match.ts";
export { playAgent } from "./on-demand.ts";
export { type DryRun, dryRun } from "./runs/dry-run.ts";
export { exportCsv, exportTraining, logsAt, readRun } from "./runs/reading.ts";
export { type ReportOptions, reportRuns } from "./runs/report.ts";
export type { ResumeRunOptions } from "./runs/request.ts";
export { resumeTournament, runTournament, type TournamentReport } from "./runs/tournament.ts";
export type { TournamentOptions } from "./runs/tournament-request.ts";
export { type LogVerdict, type VerifyOptions, verifyPath } from "./verify.ts";

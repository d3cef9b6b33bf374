// The public library: what `import ... from "tiltyard"` gives, and docs/library.md describes.
export type { Chooser, Observation } from "@tiltyard/agents";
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
  type Habits,
  InputError,
  type Judge,
  type Line,
  type Log,
  type Narration,
  outcomeScores,
  type Parsed,
  pick,
  type Random,
  type Result,
  type SeatMove,
  sample,
  searchBot,
  type Talk,
} from "@tiltyard/engine";
export { builtInGames } from "@tiltyard/games";
export type { AgentOptions, FunctionAgent, GivenAgent } from "@tiltyard/host";
export {
  type Agent,
  type AgentDeclaration,
  type Config,
  defineAgent,
  type GameEntry,
  gameEntry,
  loadConfig,
  loadGame,
  type MatchOptions,
  type MatchReport,
  parseAgent,
  playAgent,
  type ResumeOptions,
} from "@tiltyard/host";
export {
  type ExportOptions,
  exportCsv,
  exportPath,
  exportTraining,
  type ForkOptions,
  type GradeOptions,
  type GradeReport,
  gradeLogs,
  type ImportReport,
  importPgn,
  type LogVerdict,
  type VerifyOptions,
  verifyPath,
} from "@tiltyard/review";
export {
  createEnv,
  type Env,
  type EnvAction,
  type EnvObservation,
  type EnvOptions,
  type EnvStep,
} from "@tiltyard/serve";
export type { Run, StoredLog } from "@tiltyard/store";
export { type MatchGrades, readGrades, readLog } from "@tiltyard/store";
export {
  type DryRun,
  type GateDryRun,
  type GateReport,
  gateJunit,
  gateMarkdown,
  logsAt,
  type ReportOptions,
  readRun,
  reportRuns,
  type Standing,
  type Standings,
  type TournamentReport,
} from "@tiltyard/tournament";
export { z } from "zod";
export { forkMatch, playMatch, resumeMatch } from "./matches.ts";
export {
  dryRun,
  dryRunGate,
  type GateOptions,
  type RateOptions,
  type ResumeRunOptions,
  rateAgents,
  resumeGate,
  resumeTournament,
  runGate,
  runTournament,
  type TournamentOptions,
} from "./runs.ts";

export type { LiveMatch } from "@tiltyard/arena";
export { publicName } from "@tiltyard/arena";
export { Tokens } from "@tiltyard/mcp/tokens";
export {
  type Config,
  checkPrices,
  configuredAgent,
  configuredAgents,
  declarationsIn,
  loadConfig,
  loadPrices,
} from "./config/config.ts";
export { writeExampleConfig } from "./config/example.ts";
export { type Prices, withPrice } from "./config/prices.ts";
export { DEFAULT_PORT } from "./connecting/default-port.ts";
export { bridgeStdio, playAgent } from "./connecting/on-demand.ts";
export type { AgentOptions } from "./connecting/play-agent.ts";
export { clientSetup, SETUP_CLIENTS, setupLines } from "./connecting/setup.ts";
export { type Logger, openLogger } from "./logger.ts";
export { type Diagnosis, DOCTOR_TURNS, diagnose } from "./match/doctor.ts";
export {
  type MatchOptions,
  type MatchReport,
  playMatch,
  type ResumeOptions,
  resumeMatch,
} from "./match/match.ts";
export { openMatch } from "./match/open.ts";
export { checkAgents, checkSupported, playLive, probeAgents } from "./match/seating.ts";
export { newTerms } from "./match/terms.ts";
export { requireTrust, storedBudget, trustAgents, trustBudget } from "./match/trust.ts";
export { Budget, DEFAULT_BUDGET, type Funding, type Reservation } from "./money/budget.ts";
export { forecast } from "./money/forecast.ts";
export { OVERRUN_MARGIN } from "./seats/call-costs.ts";
export { withSeatClient } from "./seats/client.ts";
export { clockOf, DEFAULT_CLOCK } from "./seats/clock.ts";
export { type Assignment, Stop } from "./seats/driver.ts";
export { Gateway, type ListenOptions } from "./seats/gateway.ts";
export { isUsedCall } from "./seats/model-ledger.ts";
export { checkCommand, programEnvironment, stderrFile } from "./seats/program.ts";
export { type HostOptions, openResources, type Resources } from "./seats/resources.ts";
export type { ScheduledMatchmaker } from "./seats/scheduled-matchmaker.ts";
export {
  type Analysis,
  DEFAULT_NODES,
  EngineFault,
  UciEngine,
  withEngineFolder,
} from "./seats/uci-engine.ts";
export {
  type Agent,
  type AgentDeclaration,
  defineAgent,
  isGuest,
  isModel,
  isPaired,
  parseAgent,
  STANDARD_BOTS,
  splitSpec,
  storedAgent,
} from "./specs/agent.ts";
export { checkConditions } from "./specs/conditions.ts";
export { loadEnvFile } from "./specs/env-file.ts";
export { type GameEntry, gameEntry } from "./specs/game-entry.ts";
export {
  type GivenGame,
  gameOf,
  gameOfLog,
  gameSource,
  isGamePath,
  loadGame,
  threadCanLoad,
} from "./specs/games.ts";
export {
  agentReader,
  chooserOf,
  type FunctionAgent,
  type GivenAgent,
  storedAgents,
} from "./specs/given-agent.ts";
export { isMetered, isUnmetered, unmeteredKeys } from "./specs/metered.ts";
export { modelSettings, providerLimit } from "./specs/model-agent.ts";
export { isPaid, pricingByAgent } from "./specs/model-price.ts";
export { typedValue } from "./specs/settings.ts";
export { shell } from "./specs/shell.ts";
export { serveTasks } from "./threads/serve-tasks.ts";
export { ThreadPool } from "./threads/thread-pool.ts";

export type { ArenaOptions, RunningArena } from "./arena/serve.ts";
export type { EnvAction } from "./env/action.ts";
export type { Env, EnvOptions } from "./env/env.ts";
export type { EnvObservation, EnvStep } from "./env/episode.ts";
export {
  createEnv,
  serveArena,
  serveEnv,
  serveReplay,
  serveStdioArena,
  watchMatches,
} from "./on-demand.ts";
export { openBrowser } from "./page/browser.ts";
export type { Watch } from "./page/watch.ts";

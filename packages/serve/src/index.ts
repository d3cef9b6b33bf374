export type { ArenaOptions, RunningArena } from "./arena/serve.ts";
export { serveArena, serveReplay, serveStdioArena, watchMatches } from "./on-demand.ts";
export { openBrowser } from "./page/browser.ts";
export type { Watch } from "./page/watch.ts";

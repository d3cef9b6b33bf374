export { listen } from "./http/listen.ts";
export type { Listener } from "./http/listener.ts";
export { OriginGuard } from "./http/origin-guard.ts";
export { type Extras, ServerFactory } from "./server-factory.ts";
export { observationText } from "./texts.ts";
export { Tokens } from "./tokens.ts";
export { defineTool } from "./tool.ts";
export { playTools } from "./tools.ts";
export { serveInMemory, serveOnStdio } from "./transports.ts";

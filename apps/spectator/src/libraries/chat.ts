import { App } from "@modelcontextprotocol/ext-apps";

declare global {
  /** The connection to a chat host. Only the MCP App has it. */
  var McpApp: typeof App;
}

globalThis.McpApp = App;

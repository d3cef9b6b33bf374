// The MCP SDK's documented HTTP server: an McpServer built with its schemas for each request. It has
// as many tools, resources and prompts as Tiltyard, but plays nothing and writes no log.
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { z } from "zod";

const observation = {
  match: "m0",
  game: "connect4",
  seat: 0,
  status: "your_turn",
  turn: 1,
  board: ". . . . . . .\n".repeat(8),
  legal_moves: [..."1234567"],
};

function build() {
  const server = new McpServer({ name: "documented", version: "1" });
  const text = () => z.string().optional();
  const wait = () => ({ match: text(), timeout_s: z.number().min(0).optional(), format: text() });
  const tools = {
    list_games: {},
    get_rules: { game: z.string(), strategy: text() },
    join_match: { game: z.string(), opponent: text(), seed: text(), format: text() },
    wait_for_turn: wait(),
    get_board: { match: text(), format: text() },
    make_move: { ...wait(), turn: z.int().min(1), move: z.string(), say: text() },
    resign: { match: text() },
    list_matches: {},
    get_standings: { game: text() },
    show_arena: { match: text() },
  };
  for (const [name, shape] of Object.entries(tools)) {
    server.registerTool(name, { description: name, inputSchema: z.object(shape) }, () => ({
      content: [{ type: "text", text: observation.board }],
      structuredContent: observation,
    }));
  }
  const read = (uri) => ({ contents: [{ uri: uri.href, text: observation.board }] });
  for (const name of ["games", "standings", "matches", "page"]) {
    server.registerResource(name, `arena://${name}`, {}, read);
  }
  for (const name of ["rules", "board", "state", "replay"]) {
    const template = new ResourceTemplate(`arena://{id}/${name}`, { list: undefined });
    server.registerResource(name, template, {}, read);
  }
  for (const name of ["play", "strategy"]) {
    const argsSchema = z.object({ game: z.string() });
    server.registerPrompt(name, { argsSchema }, () => ({ messages: [] }));
  }
  return server;
}

const server = createServer(toNodeHandler(createMcpHandler(build)));
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));

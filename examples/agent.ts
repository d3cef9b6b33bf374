// A complete agent on @modelcontextprotocol/sdk. It plays one match of any game.
//   tiltyard match connect4 'exec:npx tsx agent.ts' bot:greedy
//   TILTYARD_URL=http://127.0.0.1:7411/mcp TILTYARD_TOKEN=... npx tsx agent.ts [GAME [OPPONENT]]
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

interface Observation {
  match: string;
  seat: number;
  status: "your_turn" | "waiting" | "finished";
  turn: number;
  board: string;
  legal_moves: string[];
  result?: { scores: number[]; winner: number | null; reason: string };
}

/** Put your own play here: the rules and `observation.board` are all that a model needs. */
async function chooseMove(_rules: string, { legal_moves }: Observation): Promise<string> {
  return legal_moves[Math.floor(legal_moves.length / 2)] ?? "";
}

const { TILTYARD_URL = "http://127.0.0.1:7411/mcp", TILTYARD_TOKEN, TILTYARD_GAME } = process.env;
const [game = TILTYARD_GAME ?? "connect4", opponent] = process.argv.slice(2);

const client = new Client({ name: "example-agent", version: "1" });

async function call<Reply = Observation>(
  name: string,
  input: Record<string, unknown>,
): Promise<Reply> {
  const result = (await client.callTool({ name, arguments: input })) as CallToolResult;
  const [first] = result.content;
  if (result.isError) throw new Error(first?.type === "text" ? first.text : `${name} failed`);
  return result.structuredContent as Reply;
}

async function main(): Promise<void> {
  const requestInit = { headers: { Authorization: `Bearer ${TILTYARD_TOKEN}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(TILTYARD_URL), { requestInit }));
  const { rules } = await call<{ rules: string }>("get_rules", { game });
  let observation = await call("join_match", { game, opponent });
  // With no opponent named, an arena waits for another outside agent, and says so here.
  if (observation.status === "waiting") console.error(observation.board);
  while (observation.status !== "finished") {
    const { match, turn } = observation;
    observation =
      observation.status === "waiting"
        ? await call("wait_for_turn", { match })
        : await call("make_move", { match, turn, move: await chooseMove(rules, observation) });
  }
  console.log(
    JSON.stringify({ match: observation.match, seat: observation.seat, ...observation.result }),
  );
}

main()
  .catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  })
  .finally(() => client.close());

// Whole logged matches between random players, through each way in that is not HTTP.
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { connectClient, playSeat, SeatClient } from "@tiltyard/agents";
import { type Bench, CLI, inScratch, type Row } from "./measure.ts";

type Library = typeof import("../packages/tiltyard/src/index.ts");

const SIZES = [20, 200];

/** `play` gives the number of moves that its matches took. The first spell warms it up. */
async function rates(
  feature: string,
  way: string,
  play: (matches: number) => Promise<number>,
): Promise<Row[]> {
  await play(20);
  const rows: Row[] = [];
  for (const matches of SIZES) {
    const start = performance.now();
    const value = (1000 * (await play(matches))) / (performance.now() - start);
    rows.push({ feature, through: `${way}, ${matches} of Connect Four`, value, unit: "moves/s" });
  }
  return rows;
}

async function onStdio(data: string): Promise<Row[]> {
  const command = { command: process.execPath, args: [CLI, "mcp", "--data", data] };
  const client = await connectClient(new StdioClientTransport({ ...command, stderr: "ignore" }));
  const rows = await rates("An outside agent against a bot", "MCP on stdio", async (matches) => {
    let moves = 0;
    for (let match = 0; match < matches; match++) {
      const seat = new SeatClient(client, "text");
      const first = await seat.join({ game: "connect4", opponent: "bot:random" });
      await playSeat(
        seat,
        ({ legal_moves }) => legal_moves[moves++ % legal_moves.length] ?? null,
        first,
      );
    }
    return moves;
  });
  await client.close();
  return rows;
}

const bench: Bench = () =>
  inScratch(async (folder) => {
    const library: Library = await import(new URL("../dist/index.js", import.meta.url).href);
    const agents = ["a=bot:random", "b=bot:random"];
    let made = 0;
    const out = () => join(folder, String(made++));
    const inMemory = await rates("playMatch", "library, MCP in memory", async (matches) => {
      let moves = 0;
      for (let match = 0; match < matches; match++) {
        moves += (await library.playMatch({ game: "connect4", agents, out: out() })).moves.length;
      }
      return moves;
    });
    const inBulk = await rates("runTournament", "library", async (matches) => {
      const request = { games: ["connect4"], agents, rounds: matches / 2, out: out() };
      return (await library.runTournament(request)).moves;
    });
    return [...inMemory, ...inBulk, ...(await onStdio(out()))];
  });

export default bench;

// The memory of `tiltyard env`: 4,000 open episodes, each on its own connection, for a million steps.
import { fork } from "node:child_process";
import { once } from "node:events";
import { WebSocket } from "ws";
import { type Bench, CLI, type Row } from "./measure.ts";

const EPISODES = 4000;
const STEPS = 1_000_000;
/** By now the episodes are at all stages, so the heap has its lasting size. */
const SETTLED = 200_000;

/** Loaded into the server, to report its memory when asked. */
const PROBE = `process.on("message", () => {
  gc();
  process.send({ heap: process.memoryUsage().heapUsed, peak: process.resourceUsage().maxRSS * 1024 });
});`;

interface Answer {
  done: boolean;
  observation: { legal_moves: string[] };
}

/** Plays on every socket until `count` steps are made. `latest` holds each one's last answer. */
async function play(sockets: WebSocket[], latest: Answer[], count: number): Promise<void> {
  let left = count;
  const playOn = async (socket: WebSocket, index: number) => {
    while (left > 0) {
      const last = latest[index];
      const legal = last && !last.done ? last.observation.legal_moves : [];
      const move = legal[Math.floor(Math.random() * legal.length)];
      if (move !== undefined) left--;
      socket.send(
        JSON.stringify(move === undefined ? { type: "reset" } : { type: "step", data: { move } }),
      );
      const { type, data } = JSON.parse(String((await once(socket, "message"))[0]));
      if (type === "error") throw new Error(data.message);
      latest[index] = data;
    }
  };
  await Promise.all(sockets.map(playOn));
}

async function rowsOf(game: string): Promise<Row[]> {
  const server = fork(CLI, ["env", "--game", game, "--opponent", "bot:random", "--port", "0"], {
    execArgv: ["--expose-gc", "--import", `data:text/javascript,${encodeURIComponent(PROBE)}`],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const memory = async (): Promise<{ heap: number; peak: number }> => {
    server.send("memory");
    return (await once(server, "message"))[0];
  };
  const sockets: WebSocket[] = [];
  try {
    const [greeting] = await once(server.stdout ?? server, "data");
    const url = `ws://${/\/\/(\S+)/.exec(String(greeting))?.[1]}/ws`;
    while (sockets.length < EPISODES) {
      const socket = new WebSocket(url);
      await once(socket, "open");
      sockets.push(socket);
    }
    const latest: Answer[] = [];
    await play(sockets, latest, SETTLED);
    const early = await memory();
    await play(sockets, latest, STEPS - SETTLED);
    const late = await memory();
    const row = { feature: `env, ${game}`, through: "4,000 connections, a million steps" };
    const peak = { ...row, value: late.peak / 1e6, unit: "MB resident at the peak", atMost: 400 };
    // A million steps are under two episodes of chess on each connection, so its heap never settles.
    if (game === "chess") return [peak];
    return [
      peak,
      { ...row, value: late.heap / early.heap, unit: "times the heap at 200,000", atMost: 1.1 },
    ];
  } finally {
    for (const socket of sockets) socket.terminate();
    server.kill("SIGKILL");
  }
}

const bench: Bench = async () => {
  const rows: Row[] = [];
  for (const game of ["connect4", "leduc", "holdem", "chess"]) rows.push(...(await rowsOf(game)));
  return rows;
};

export default bench;

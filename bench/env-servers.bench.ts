// `tiltyard env` beside OpenEnv's server and boardgame.io's, in self-play Connect Four, by CPU time.
import { at } from "@tiltyard/engine";
import { type Bench, CLI, type Row } from "./measure.ts";
import { installPeers } from "./peers/peers.ts";
import { type Program, withPrograms } from "./peers/program.ts";
import { python } from "./peers/python.ts";
import { withSocketServer } from "./peers/socket-peer.ts";
import { type Contender, rates } from "./serve/rates.ts";

const TILTYARD = [process.execPath, CLI, "env", "--opponent", "self", "--port", "0"];

/** A server under one of the Python clients. */
async function contender(start: (command: string[]) => Program, command: string[], kind: string) {
  const server = start(command);
  const url = /http:\S+/.exec(await server.read())?.[0] ?? "";
  const client = start(python("env_clients.py", kind, url));
  return {
    served: { usage: async () => ({ cpu: server.cpuSeconds() }) },
    async work() {
      const { moves, cpu } = await client.burst<{ moves: number; cpu: number }>();
      return { calls: 0, moves, clientCpu: cpu };
    },
  } satisfies Contender;
}

const bench: Bench = async () => {
  installPeers();
  const measured = await withSocketServer((boardgame) =>
    withPrograms(async (start) =>
      rates([
        boardgame,
        await contender(start, python("openenv_server.py"), "GenericEnvClient"),
        await contender(start, TILTYARD, "GenericEnvClient"),
        await contender(start, TILTYARD, "Episodes"),
      ]),
    ),
  );
  const [boardgame, openEnv, generic, batched] = [
    at(measured, 0),
    at(measured, 1),
    at(measured, 2),
    at(measured, 3),
  ];
  const both = (through: string, { movesPerJointCpuSecond: value }: typeof openEnv): Row => ({
    feature: "256 episodes from Python",
    through,
    value,
    unit: "moves for each CPU second of server and client",
  });
  const server = (through: string, { movesPerCpuSecond: value }: typeof openEnv): Row => ({
    feature: "Moves for each second of server CPU",
    through,
    value,
    unit: "moves",
  });
  const times = (row: Row, peer: Row, name: string): Row => ({
    ...row,
    value: row.value / peer.value,
    unit: `× ${name}`,
    atLeast: 2,
  });
  const openEnvRow = both("OpenEnv's server and client", openEnv);
  const batchedRow = both("env and Episodes", batched);
  const boardgameRow = server("boardgame.io's socket server", boardgame);
  const genericRow = server("env, a frame for each move", generic);
  return [
    openEnvRow,
    both("env and OpenEnv's client", generic),
    batchedRow,
    times(batchedRow, openEnvRow, "OpenEnv"),
    boardgameRow,
    server("OpenEnv's server", openEnv),
    genericRow,
    server("env, in batches", batched),
    times(genericRow, boardgameRow, "boardgame.io"),
  ];
};

export default bench;

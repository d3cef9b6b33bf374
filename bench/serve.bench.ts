import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { at } from "@tiltyard/engine";
import type { Bench, Row } from "./measure.ts";
import { installPeers, PEERS } from "./peers/peers.ts";
import type { Era } from "./serve/caller.ts";
import { playMatches, repeatMove } from "./serve/load.ts";
import { type Contender, rates } from "./serve/rates.ts";
import { withArena, withCallers, withServer } from "./serve/served.ts";

const SEATS = 32;

type Use<Value> = (contender: Contender) => Promise<Value>;

function withOurs<Value>(era: Era, use: Use<Value>) {
  return withArena(SEATS, era, (served, callers) =>
    use({ served, work: () => playMatches(callers, 4000) }),
  );
}

function withDocumented<Value>(era: Era, use: Use<Value>) {
  // Node closes connections that are idle for five seconds, so each spell has its own.
  const tokens = Array(SEATS).fill("none");
  return withServer([join(PEERS, "documented.mjs")], (served) =>
    use({
      served,
      work: () => withCallers(served, tokens, era, (callers) => repeatMove(callers, 1250)),
    }),
  );
}

function withSocketServer<Value>(use: Use<Value>) {
  return withServer([join(PEERS, "socket-server.cjs")], (served) =>
    use({
      served,
      async work() {
        const args = [join(PEERS, "socket-clients.cjs"), served.url, `${SEATS / 2}`, "1500"];
        const env = { ...process.env, NODE_ENV: "production" };
        const { stdout } = await promisify(execFile)(process.execPath, args, { env });
        return { calls: 0, moves: Number(stdout) };
      },
    }),
  );
}

async function compare(era: Era): Promise<Row[]> {
  const measured = await withOurs(era, (ours) =>
    withDocumented(era, (documented) =>
      withSocketServer((sockets) => rates([ours, documented, sockets])),
    ),
  );
  const [own, usual, peer] = [at(measured, 0), at(measured, 1), at(measured, 2)];
  const through = `serve, ${era} protocol, ${SEATS} seats in logged matches`;
  const calls = { feature: "MCP calls over HTTP", unit: "calls/s" };
  const moves = { feature: "Moves for each second of server CPU", unit: "moves" };
  return [
    {
      ...calls,
      through: `the SDK's documented server, ${era} protocol`,
      value: usual.callsPerSecond,
    },
    { ...calls, through, value: own.callsPerSecond },
    {
      ...calls,
      through,
      value: own.callsPerSecond / usual.callsPerSecond,
      unit: "× the documented server",
      atLeast: 4,
    },
    {
      ...moves,
      through: `boardgame.io's socket server, beside the ${era} protocol`,
      value: peer.movesPerCpuSecond,
    },
    { ...moves, through, value: own.movesPerCpuSecond },
    {
      ...moves,
      through,
      value: own.movesPerCpuSecond / peer.movesPerCpuSecond,
      unit: "× boardgame.io",
      atLeast: 2,
    },
  ];
}

const bench: Bench = async () => {
  installPeers();
  return [...(await compare("modern")), ...(await compare("legacy"))];
};

export default bench;

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Contender } from "../serve/rates.ts";
import { withServer } from "../serve/served.ts";
import { PEERS } from "./peers.ts";

/** boardgame.io's socket server with 16 matches at once: the peer of a server that takes moves on a socket. */
export function withSocketServer<Value>(use: (contender: Contender) => Promise<Value>) {
  return withServer([join(PEERS, "socket-server.cjs")], (served) =>
    use({
      served,
      async work() {
        const args = [join(PEERS, "socket-clients.cjs"), served.url, "16", "1500"];
        const env = { ...process.env, NODE_ENV: "production" };
        const { stdout } = await promisify(execFile)(process.execPath, args, { env });
        return { calls: 0, moves: Number(stdout) };
      },
    }),
  );
}

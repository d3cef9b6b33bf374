import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { Tokens } from "@tiltyard/mcp";
import { CLI, inScratch } from "../measure.ts";
import { Caller, type Era } from "./caller.ts";

/** Seconds of CPU so far, and megabytes. */
interface Usage {
  cpu: number;
  heap: number;
  peak: number;
}

export interface Served {
  url: string;
  usage(request?: "collect"): Promise<Usage>;
}

const PROBE = new URL("./probe.mjs", import.meta.url).href;

/** Lends a server in its own process. The server prints its URL. */
export async function withServer<Value>(
  args: string[],
  work: (served: Served) => Promise<Value>,
  stderr: number | "ignore" = "ignore",
): Promise<Value> {
  const child = spawn(process.execPath, ["--expose-gc", "--import", PROBE, ...args], {
    stdio: ["ignore", "pipe", stderr, "ipc"],
    env: { ...process.env, NODE_ENV: "production" },
  });
  const exited = once(child, "exit");
  try {
    const url = await new Promise<string>((resolve, reject) => {
      child.stdout?.on("data", (text) => resolve(/http:\/\/[\d.:]+/.exec(text)?.[0] ?? ""));
      void exited.then(() => reject(new Error(`${args.join(" ")} ended before it listened`)));
    });
    async function usage(request?: "collect"): Promise<Usage> {
      child.send(request ?? "usage");
      return (await once(child, "message"))[0];
    }
    return await work({ url, usage });
  } finally {
    child.kill();
    await exited;
  }
}

export async function withCallers<Value>(
  { url }: Served,
  tokens: string[],
  era: Era,
  work: (callers: Caller[]) => Promise<Value>,
): Promise<Value> {
  const callers = tokens.map((token) => new Caller(url, token, era));
  try {
    return await work(callers);
  } finally {
    for (const caller of callers) caller.close();
  }
}

/** Lends `tiltyard serve`, with its own log going to a file, and connected agents. */
export function withArena<Value>(
  agents: number,
  era: Era,
  work: (served: Served, callers: Caller[]) => Promise<Value>,
): Promise<Value> {
  return inScratch((data) => {
    const holders = new Tokens(data);
    const tokens = Array.from({ length: agents }, (_, index) => holders.add(`agent-${index}`));
    const log = openSync(join(data, "stderr"), "w");
    return withServer(
      [CLI, "serve", "--port", "0", "--data", data],
      (served) => withCallers(served, tokens, era, (callers) => work(served, callers)),
      log,
    ).finally(() => closeSync(log));
  });
}

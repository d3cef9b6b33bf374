import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PEERS } from "./peers.ts";

/** Linux counts CPU time in these, whatever the kernel's own clock. */
const TICKS_A_SECOND = 100;

const ENV = {
  ...process.env,
  NODE_ENV: "production",
  PYTHONPATH: join(PEERS, "../../clients/python/src"),
  // No library reports on its use, or looks for a newer version.
  GRADIO_ANALYTICS_ENABLED: "False",
  FASTMCP_CHECK_FOR_UPDATES: "off",
  HF_HUB_OFFLINE: "1",
};

/** A process in any language that prints lines. */
export interface Program {
  read(): Promise<string>;
  /** Asks for a burst of work with an empty line, and reads the answer as JSON. */
  burst<Answer>(): Promise<Answer>;
  cpuSeconds(): number;
}

/** Lends a way to start programs, and ends them all afterwards. */
export async function withPrograms<Value>(
  work: (start: (command: string[]) => Program) => Promise<Value>,
): Promise<Value> {
  const stops: (() => Promise<unknown>)[] = [];
  function start([program = "", ...args]: string[]): Program {
    const child = spawn(program, args, { env: ENV });
    const closed = once(child, "close");
    stops.push(() => {
      child.kill("SIGKILL");
      return closed;
    });
    let errors = "";
    child.stderr.on("data", (text) => {
      errors += text;
    });
    // A program that has ended is reported by `read`.
    child.stdin.on("error", () => {});
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    async function read(): Promise<string> {
      const { value, done } = await lines.next();
      if (!done) return value;
      await closed;
      throw new Error(`${args.join(" ")} ended early.\n${errors}`);
    }
    return {
      read,
      async burst() {
        child.stdin.write("\n");
        return JSON.parse(await read());
      },
      cpuSeconds() {
        const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1]?.split(" ");
        return (Number(fields?.[11]) + Number(fields?.[12])) / TICKS_A_SECOND;
      },
    };
  }
  try {
    return await work(start);
  } finally {
    for (const stop of stops.reverse()) await stop();
  }
}

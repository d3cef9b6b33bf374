import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { LiveMatch } from "@tiltyard/arena";
import { InputError, oneLine } from "@tiltyard/engine";
import { type Agent, splitSpec } from "../specs/agent.ts";

const WINDOWS = process.platform === "win32";

/**
 * Runs the command in a process group with a watchdog, which ends the group when descriptor 3
 * closes. That happens however the host goes, so even `kill -9` leaves nothing behind.
 */
const WITH_WATCHDOG = '(read line <&3; kill -s KILL 0) >/dev/null 2>&1 & exec 3<&- /bin/sh -c "$1"';

export interface Command {
  line: string;
  folder?: string;
  env: NodeJS.ProcessEnv;
}

export interface Exit {
  code: number | null;
  /** What happened, in words. */
  detail: string;
}

/** PATH, HOME and the named variables. No other key reaches a program. */
export function programEnvironment(names: readonly string[] = []): NodeJS.ProcessEnv {
  return Object.fromEntries(["PATH", "HOME", ...names].map((name) => [name, process.env[name]]));
}

/** How an `exec:` or `uci:` agent is started. `own` adds to its environment. */
export function commandOf({ spec, hosting }: Agent, own?: NodeJS.ProcessEnv): Command {
  const env = { ...programEnvironment(hosting?.env), ...own };
  return { line: splitSpec(spec).target, folder: hosting?.folder, env };
}

/** Where the stderr of a seat's program is kept: beside the log, if there is one. */
export function stderrFile({ sink }: LiveMatch, seat: number): string | undefined {
  return sink.path?.replace(/(\.jsonl)?$/, `.seat-${seat}.stderr`);
}

/** Throws an InputError if the command's folder is gone, or its first word names nothing that can be run. */
export function checkCommand({ line, folder, env }: Command): void {
  if (folder !== undefined && !existsSync(folder)) {
    throw new InputError(
      `Cannot run "${oneLine(line, 80)}": its folder ${oneLine(folder, 300)} is gone.`,
    );
  }
  const [, word] = /^([\w./-]+)(\s|$)/.exec(line) ?? [];
  if (word === undefined || WINDOWS) return;
  const found = spawnSync("/bin/sh", ["-c", 'command -v "$1"', "sh", word], { cwd: folder, env });
  if (found.status === 0) return;
  throw new InputError(`Cannot run "${oneLine(line, 80)}": ${word} was not found.`);
}

/** A shell command, and all the processes that it starts. */
export class Program {
  /** Its stdout and stderr are pipes, which the caller must read. */
  readonly child: ChildProcess;
  /** Rejects if the program could not be started. */
  readonly exited: Promise<Exit>;
  private readonly drained: Promise<unknown>;
  private killed = false;

  constructor({ line, folder: cwd, env }: Command, stdin: "pipe" | "ignore") {
    this.child = WINDOWS
      ? spawn(line, { cwd, env, shell: true, stdio: [stdin, "pipe", "pipe"] })
      : spawn("/bin/sh", ["-c", WITH_WATCHDOG, "sh", line], {
          cwd,
          env,
          detached: true,
          stdio: [stdin, "pipe", "pipe", "pipe"],
        });
    this.drained = new Promise((resolve) => this.child.on("close", resolve));
    this.exited = new Promise((resolve, reject) => {
      this.child.on("error", reject);
      this.child.on("exit", (code, signal) => {
        this.kill();
        resolve({ code, detail: signal ? `was ended by ${signal}` : `exited with code ${code}` });
      });
    });
  }

  /** Ends every process, and lets the caller read what they had still written. */
  async end(): Promise<void> {
    this.kill();
    // A process that left the group could hold the pipes open for ever.
    await Promise.race([this.drained, sleep(500, undefined, { ref: false })]);
    for (const pipe of this.child.stdio) pipe?.destroy();
  }

  private kill(): void {
    const { pid } = this.child;
    // Once the group is gone, its number may be given to an unrelated process.
    if (this.killed || pid === undefined) return;
    this.killed = true;
    try {
      if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
      else process.kill(-pid, "SIGKILL");
    } catch {
      // The program ended its whole group itself.
    }
  }
}

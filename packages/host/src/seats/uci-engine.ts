import { delimiter } from "node:path";
import { createInterface } from "node:readline";
import { oneLine } from "@tiltyard/engine";
import type { ChessState } from "@tiltyard/games";
import { type Command, Program } from "./program.ts";
import { ProgramOutput } from "./program-output.ts";

export const DEFAULT_NODES = 100_000;

/** Seconds in which a program must start, load its network or tables, and show that it speaks UCI. */
export const HANDSHAKE_SECONDS = 60;

const ANSWER_LIMIT = 16 * 2 ** 20;

/** Centipawns for a mate now. Each move that it takes counts 100 less. */
const MATE = 100_000;

const INFO = /^info (?!string).*\bscore (cp|mate) (-?\d+)\b(?! (?:lower|upper)bound).* pv (\S+)/;

/** Debian and Ubuntu install chess engines here, which is often not on `PATH`. */
const ENGINE_FOLDER = "/usr/games";

/** Lets a command find an engine that the system installed, after all that `PATH` holds. */
export function withEngineFolder(command: Command): Command {
  const PATH = [command.env.PATH, ENGINE_FOLDER].filter(Boolean).join(delimiter);
  return { ...command, env: { ...command.env, PATH } };
}

/** The engine died, or broke the protocol. The message continues "The engine ...". */
export class EngineFault extends Error {
  override name = "EngineFault";
}

export interface Analysis {
  /** In UCI, as the engine gave it. */
  best: string;
  /** Centipawns for the side to move, for each line that was asked for, best first. */
  lines: { move: string; centipawns: number }[];
}

function analysisOf(answer: readonly string[]): Analysis {
  const latest = new Map<number, Analysis["lines"][number]>();
  for (const line of answer) {
    const [, unit, figure, move] = INFO.exec(line) ?? [];
    if (move === undefined) continue;
    const value = Number(figure);
    const centipawns = unit === "cp" ? value : Math.sign(value) * MATE - 100 * value;
    latest.set(Number(/ multipv (\d+)/.exec(line)?.[1] ?? 1), { move, centipawns });
  }
  const lines = [...latest.values()].sort((one, other) => other.centipawns - one.centipawns);
  return { best: answer.at(-1)?.split(" ")[1] ?? "", lines };
}

/** A chess engine, asked one thing at a time. Whoever starts one must `end` it. */
export class UciEngine {
  /** What the engine calls itself. */
  name = "a UCI engine";
  /** How many lines it can report at once. */
  maxLines = 1;
  private readonly program: Program;
  private readonly output: ProgramOutput;
  private readonly lines: AsyncIterator<string>;
  private answered = 0;
  /** Why the engine was ended from this side. */
  private fault?: string;

  /** `stderr` is a file for what the engine writes there. */
  constructor(command: Command, stderr?: string) {
    this.program = new Program(command, "pipe");
    const { child, exited } = this.program;
    if (!child.stdin || !child.stdout) throw new Error(`Cannot start ${oneLine(command.line, 80)}`);
    this.output = new ProgramOutput(child, stderr);
    const reader = createInterface({ input: child.stdout, crlfDelay: Infinity });
    this.lines = reader[Symbol.asyncIterator]();
    // A failure to start or to write shows as the end of the answers, and is reported there.
    exited.catch(() => {});
    child.stdin.on("error", () => {});
    child.stdout.on("close", () => reader.close());
    child.stdout.on("data", (chunk: Buffer) => {
      this.answered += chunk.length;
      if (this.answered > ANSWER_LIMIT) this.giveUp("wrote more than 16 MiB without an answer");
    });
  }

  async handshake(): Promise<void> {
    const deadline = Date.now() + 1000 * HANDSHAKE_SECONDS;
    const askInTime = (command: string, last: string) => {
      const silent = `did not answer "${command}" in ${HANDSHAKE_SECONDS} seconds`;
      const timer = setTimeout(() => this.giveUp(silent), deadline - Date.now());
      return this.ask(command, last).finally(() => clearTimeout(timer));
    };
    const answer = await askInTime("uci", "uciok");
    for (const line of answer) {
      if (line.startsWith("id name ")) this.name = oneLine(line.slice(8), 80);
      const most = /^option name MultiPV .* max (\d+)/i.exec(line)?.[1];
      if (most) this.maxLines = Number(most);
      // A search on several threads does not repeat.
      if (/^option name Threads type/i.test(line)) this.send("setoption name Threads value 1");
    }
    // Many engines load only now, which must not count against the first move.
    await askInTime("isready", "readyok");
  }

  /** Starts from a cleared memory, so that the answer depends on nothing asked before. */
  async analyse({ anchor, reversible }: ChessState, nodes: number, lines = 1): Promise<Analysis> {
    if (this.maxLines > 1) {
      this.send(`setoption name MultiPV value ${Math.min(lines, this.maxLines)}`);
    }
    await this.ask("ucinewgame\nisready", "readyok");
    const moves = reversible.length > 0 ? ` moves ${reversible.join(" ")}` : "";
    this.send(`position fen ${anchor}${moves}`);
    return analysisOf(await this.ask(`go nodes ${nodes}`, "bestmove"));
  }

  end(): Promise<void> {
    return this.program.end();
  }

  private giveUp(fault: string): void {
    this.fault ??= fault;
    void this.end();
  }

  private send(command: string): void {
    this.program.child.stdin?.write(`${command}\n`);
  }

  /** The lines of the answer, up to the one that starts with the word `last`. */
  private async ask(command: string, last: string): Promise<string[]> {
    this.answered = 0;
    this.send(command);
    const answer: string[] = [];
    for (let next = await this.lines.next(); !next.done; next = await this.lines.next()) {
      const line = next.value.slice(0, 1000).trim().replace(/\s+/g, " ");
      answer.push(line);
      if (line === last || line.startsWith(`${last} `)) return answer;
    }
    await this.end();
    const { detail } = await this.program.exited;
    throw new EngineFault(`${this.fault ?? detail}. ${this.output.stderrTail}`.trim());
  }
}

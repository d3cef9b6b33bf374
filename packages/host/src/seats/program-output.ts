import type { ChildProcess } from "node:child_process";
import { appendFileSync } from "node:fs";
import { oneLine } from "@tiltyard/engine";
import type { Exit } from "./program.ts";

const LIMIT = 16 * 2 ** 20;
/** How much of the end of stderr is searched for an error, and how much of it is quoted. */
const TAIL_LENGTH = 8192;
const QUOTED = 300;
/** The line that names an uncaught error. Node prints the stack after it, and Python before. */
const ERROR_LINE = /^(?:\w+ \[)?[\w.]*(?:Error|Exception)\b.*:.*$/gm;

/** How the vendors' SDKs and plain HTTP clients report a key that a server refused. */
const KEY_REFUSED =
  /authentication_?error|(invalid|incorrect)[_ ](x-)?api[_ -]key|401\W+unauthorized/i;

/** Reads all that a program writes, keeps its stderr, and notices when it passes the limit. */
export class ProgramOutput {
  /** Settles if stdout and stderr together pass the limit. */
  readonly overflowed: Promise<Exit>;
  /** Whether its stderr has reported a refused key. */
  keyRefused = false;
  private written = 0;
  private tail = "";

  /** `file` takes the stderr, and is made only if there is some. */
  constructor(
    { stdout, stderr }: ChildProcess,
    private file: string | undefined,
  ) {
    this.overflowed = new Promise((resolve) => {
      const count = (chunk: Buffer) => {
        this.written += chunk.length;
        if (this.written <= LIMIT) return;
        resolve({ code: null, detail: `wrote more than ${LIMIT / 2 ** 20} MiB of output` });
      };
      stdout?.on("data", count);
      stderr?.on("data", count).on("data", (chunk) => this.keep(chunk));
    });
  }

  /** The last error in its stderr, or else the end of it, on one line. */
  get stderrTail(): string {
    return oneLine(this.tail.match(ERROR_LINE)?.at(-1) ?? this.tail.slice(-QUOTED), QUOTED);
  }

  private keep(chunk: Buffer): void {
    if (this.written > LIMIT) return;
    const text = this.tail + chunk.toString();
    this.keyRefused ||= KEY_REFUSED.test(text);
    this.tail = text.slice(-TAIL_LENGTH);
    try {
      if (this.file) appendFileSync(this.file, chunk);
    } catch {
      // A full disk stops the match at its next line, as the host's fault.
      this.file = undefined;
    }
  }
}

import { notify, painter } from "./output.ts";

const TERMINAL_INTERVAL = 200;
const PIPE_INTERVAL = 10_000;
const BAR_WIDTH = 24;

export interface Work {
  /** How much is done, from 0 to 1. */
  share(): number;
  /** One line. `timeLeft` is given once it can be estimated. */
  status(timeLeft?: string): string;
  /** Lines that are drawn below the bar. */
  detail?(): string;
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Shows how far some work has come on stderr: redrawn on a terminal, and else in plain lines. */
export class ProgressBar {
  private readonly stream = process.stderr;
  private readonly began = performance.now();
  private readonly startingShare: number;
  private readonly timer: NodeJS.Timeout;
  private drawnLines = 0;

  /** `prompts` says that a person is asked things meanwhile, which redrawing would erase. */
  constructor(
    private readonly work: Work,
    prompts = false,
  ) {
    this.startingShare = work.share();
    this.timer =
      this.stream.isTTY && process.env.TERM !== "dumb" && !prompts
        ? setInterval(() => this.draw(), TERMINAL_INTERVAL)
        : setInterval(() => notify(this.status()), PIPE_INTERVAL);
    this.timer.unref();
  }

  /** Takes the drawing off the terminal, so that a message can be written. It comes back by itself. */
  erase(): void {
    if (this.drawnLines > 0) this.stream.write(this.eraser());
    this.drawnLines = 0;
  }

  close(): void {
    clearInterval(this.timer);
    this.erase();
  }

  /** Goes up to the top of the drawing, and clears from there. */
  private eraser(): string {
    return this.drawnLines > 0 ? `\x1b[${this.drawnLines}F\x1b[J` : "";
  }

  private status(): string {
    const share = this.work.share();
    const seconds = (performance.now() - this.began) / 1000;
    const left = (seconds * (1 - share)) / (share - this.startingShare);
    return this.work.status(Number.isFinite(left) ? `${duration(left)} left` : undefined);
  }

  private draw(): void {
    const filled = Math.round(this.work.share() * BAR_WIDTH);
    const paint = painter(this.stream);
    const bar = paint("green", "█".repeat(filled)) + paint("gray", "░".repeat(BAR_WIDTH - filled));
    const lines = `${bar} ${this.status()}\n${this.work.detail?.() ?? ""}`.trimEnd().split("\n");
    const shown = lines.slice(0, Math.max(1, (this.stream.rows || lines.length + 1) - 1));
    // Wrapping is off while it draws, so that each line takes one row and can be taken back.
    this.stream.write(`${this.eraser()}\x1b[?7l${shown.join("\n")}\n\x1b[?7h`);
    this.drawnLines = shown.length;
  }
}

import { dollars, isUnmetered, type TournamentState } from "@tiltyard/tournament";
import { notify, painter } from "./output.ts";
import { briefTable } from "./standings-table.ts";

const TERMINAL_INTERVAL = 200;
const PIPE_INTERVAL = 10_000;
const BAR_WIDTH = 24;
/** The table is worked out afresh at most this share of the time, however large the run. */
const TABLE_SHARE = 0.03;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Shows how far a tournament has come on stderr: redrawn on a terminal, and else in plain lines. */
export class Progress {
  private readonly stream = process.stderr;
  private readonly began = performance.now();
  private readonly startingShare: number;
  private readonly timer: NodeJS.Timeout;
  private table = { text: "", matches: 0, due: 0 };
  private drawnLines = 0;

  constructor(
    private readonly state: TournamentState,
    redraws: boolean,
  ) {
    this.startingShare = this.share();
    this.timer = redraws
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

  private share(): number {
    const { scoreboard, total, budget } = this.state;
    return (
      Math.min(1, total === null ? budget.spent / budget.cap : scoreboard.finished / total) || 0
    );
  }

  private status(): string {
    const { run, scoreboard, total, budget } = this.state;
    const share = this.share();
    const seconds = (performance.now() - this.began) / 1000;
    const left = (seconds * (1 - share)) / (share - this.startingShare);
    const parts = [`${scoreboard.finished}${total === null ? "" : `/${total}`} matches`];
    if (Number.isFinite(left)) parts.push(`${duration(left)} left`);
    const unknown = budget.spent === 0 && run.agents.some(({ spec }) => isUnmetered(spec));
    if (!unknown) parts.push(`${dollars(budget.spent)} of ${dollars(budget.cap)} spent`);
    return parts.join(", ");
  }

  private currentTable(): string {
    const start = performance.now();
    const matches = this.state.scoreboard.finished;
    if (matches !== this.table.matches && start >= this.table.due) {
      const width = this.stream.columns || undefined;
      const text = briefTable(this.state.scoreboard.standings(), painter(this.stream), width);
      this.table = { text, matches, due: start + (performance.now() - start) / TABLE_SHARE };
    }
    return this.table.text;
  }

  private draw(): void {
    const filled = Math.round(this.share() * BAR_WIDTH);
    const paint = painter(this.stream);
    const bar = paint("green", "█".repeat(filled)) + paint("gray", "░".repeat(BAR_WIDTH - filled));
    const lines = `${bar} ${this.status()}\n${this.currentTable()}`.trimEnd().split("\n");
    const shown = lines.slice(0, Math.max(1, (this.stream.rows || lines.length + 1) - 1));
    // Wrapping is off while it draws, so that each line takes one row and can be taken back.
    this.stream.write(`${this.eraser()}\x1b[?7l${shown.join("\n")}\n\x1b[?7h`);
    this.drawnLines = shown.length;
  }
}

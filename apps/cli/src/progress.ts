import { isUnmetered } from "@tiltyard/host";
import { dollars, type TournamentState } from "@tiltyard/tournament";
import { painter } from "./output.ts";
import type { Work } from "./progress-bar.ts";
import { briefTable } from "./standings-table.ts";

/** The table is worked out afresh at most this share of the time, however large the run. */
const TABLE_SHARE = 0.03;

/** How far a tournament has come, with its table so far. */
export class TournamentProgress implements Work {
  private table = { text: "", matches: 0, due: 0 };

  constructor(private readonly state: TournamentState) {}

  share(): number {
    const { scoreboard, total, budget } = this.state;
    return (
      Math.min(1, total === null ? budget.spent / budget.cap : scoreboard.finished / total) || 0
    );
  }

  status(timeLeft?: string): string {
    const { run, scoreboard, total, budget } = this.state;
    const parts = [`${scoreboard.finished}${total === null ? "" : `/${total}`} matches`];
    if (timeLeft) parts.push(timeLeft);
    const unknown = budget.spent === 0 && run.agents.some(isUnmetered);
    if (!unknown) parts.push(`${dollars(budget.spent)} of ${dollars(budget.cap)} spent`);
    return parts.join(", ");
  }

  detail(): string {
    const start = performance.now();
    const matches = this.state.scoreboard.finished;
    if (matches !== this.table.matches && start >= this.table.due) {
      const width = process.stderr.columns || undefined;
      const text = briefTable(this.state.scoreboard.standings(), painter(process.stderr), width);
      this.table = { text, matches, due: start + (performance.now() - start) / TABLE_SHARE };
    }
    return this.table.text;
  }
}

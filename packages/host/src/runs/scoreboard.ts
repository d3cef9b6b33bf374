import { type MatchSummary, type Run, type Standings, Tally } from "@tiltyard/tournament";

/** The standings of a run in play. It keeps sums and not matches, so a long run stays small. */
export class Scoreboard {
  /** How many matches are finished. */
  finished = 0;
  private readonly tally: Tally;
  private latest?: Standings;

  constructor(readonly run: Run) {
    const { anchor } = run.plan.settings;
    this.tally = new Tally({
      agents: run.agents,
      anchor: typeof anchor === "string" ? anchor : undefined,
    });
    this.add(run.matches);
  }

  add(matches: readonly MatchSummary[]): void {
    for (const match of matches) this.tally.add(match);
    this.finished += matches.length;
    this.latest = undefined;
  }

  standings(): Standings {
    this.latest ??= this.tally.standings();
    const cost_usd = this.run.unfinished.reduce((sum, { usd }) => sum + usd, this.latest.cost_usd);
    return { ...this.latest, cost_usd };
  }
}

import type { MatchSummary, Run } from "@tiltyard/store";
import { tallyOptionsOf } from "../schedule/settings.ts";
import type { Standings } from "../standings/standings.ts";
import { Tally } from "../standings/tally.ts";
import { withUnratedCosts } from "../standings/usage.ts";
import { countPlanned, missingFrom, unfinishedIn } from "./missing.ts";
import { onceUnmetered } from "./unmetered.ts";

/** The standings of a run in play. It keeps sums and not matches, so a long run stays small. */
export class Scoreboard {
  /** How many matches are finished. */
  finished = 0;
  private readonly tally: Tally;
  private planned = 0;
  private latest?: { missing: number; standings: Standings };

  constructor(readonly run: Run) {
    this.tally = new Tally({
      agents: run.agents,
      unmetered: onceUnmetered(run.path),
      ...tallyOptionsOf(run.plan),
    });
    this.add(run.matches);
  }

  add(matches: readonly MatchSummary[]): void {
    for (const match of matches) this.tally.add(match);
    this.finished += matches.length;
    this.planned += countPlanned(this.run.plan, matches);
    this.latest = undefined;
  }

  /** The table so far. Seats may read it, so it leaves out what a fault's message says. */
  standings(): Standings {
    const missing = unfinishedIn(this.run).map((match) => ({ ...match, message: undefined }));
    if (this.latest?.missing !== missing.length) {
      this.latest = { missing: missing.length, standings: this.tally.standings(missing) };
    }
    return this.billed(this.latest.standings);
  }

  /** The standings once play has ended, with all that the run lacks. */
  report(): Standings {
    const { missing, notBegun } = missingFrom(this.run, this.planned);
    return this.billed({ ...this.tally.standings(missing), not_begun: notBegun });
  }

  private billed(standings: Standings): Standings {
    return withUnratedCosts(standings, this.run.unfinished);
  }
}

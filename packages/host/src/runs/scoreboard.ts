import { type Run, type Standings, Tally } from "@tiltyard/tournament";

export interface SoFar {
  /** Takes in the new matches, which leaves less to do when the standings are wanted. */
  catchUp(): void;
  standings(): Standings;
}

/** Follows a run that is growing, and reads each match only once. */
export function standingsSoFar(run: Run): SoFar {
  const { anchor } = run.plan.settings;
  const tally = new Tally({
    agents: run.agents,
    anchor: typeof anchor === "string" ? anchor : undefined,
  });
  let counted = 0;
  let latest: Standings | undefined;
  function catchUp(): void {
    if (counted < run.matches.length) latest = undefined;
    for (const match of run.matches.slice(counted)) tally.add(match);
    counted = run.matches.length;
  }
  function standings(): Standings {
    catchUp();
    latest ??= tally.standings();
    const cost_usd = run.unfinished.reduce((sum, { usd }) => sum + usd, latest.cost_usd);
    return { ...latest, cost_usd };
  }
  return { catchUp, standings };
}

import type { AgentIdentity, AnyGame } from "@tiltyard/engine";
import { gameChanges, identityChanges, lastPlan, type PlannedGame } from "@tiltyard/store";
import type { Pooling, Standings } from "../standings/standings.ts";
import { Tally } from "../standings/tally.ts";
import { missingFrom } from "./missing.ts";
import { readRun } from "./reading.ts";

export interface ReportOptions {
  by?: Pooling;
  /** By default, that of a run reported alone. */
  anchor?: string;
  /** Games that are not built in. They are needed only to rebuild an index. */
  games?: readonly AnyGame[];
}

/** Keeps apart things of one name that are not the same, by adding their run to the later names. */
class Labels<Thing> {
  readonly known: { name: string; label: string; thing: Thing }[] = [];

  constructor(private readonly changes: (was: Thing, now: Thing) => string[]) {}

  of(name: string, thing: Thing, path: string): string {
    const namesakes = this.known.filter((other) => other.name === name);
    const same = namesakes.find((other) => this.changes(other.thing, thing).length === 0);
    if (same) return same.label;
    const label = namesakes.length > 0 ? `${name} (${path})` : name;
    this.known.push({ name, label, thing });
    return label;
  }
}

/** The standings of one run, or of several together. A match that two of them hold counts once. */
export function reportRuns(paths: readonly string[], options: ReportOptions = {}): Standings {
  const plans = paths.map((path) => lastPlan(path));
  const agents = new Labels<AgentIdentity>(identityChanges);
  const games = new Labels<PlannedGame>(gameChanges);
  const runs = paths.map((path) => {
    const run = readRun(path, options.games);
    const labels = (pairs: [string, string][]) =>
      new Map(pairs.filter(([was, now]) => was !== now));
    return {
      ...run,
      ...missingFrom(run),
      agentLabels: labels(run.agents.map((one) => [one.name, agents.of(one.name, one, path)])),
      gameLabels: labels(run.games.map((one) => [one.game, games.of(one.game, one, path)])),
    };
  });
  const stored = plans.length === 1 ? plans[0]?.settings.anchor : undefined;
  const tally = new Tally({
    agents: agents.known.map(({ label, thing }) => ({ ...thing, name: label })),
    by: options.by,
    anchor: options.anchor ?? (typeof stored === "string" ? stored : undefined),
  });
  const seen = new Set<string>();
  const isNew = ({ id }: { id: string }) => runs.length === 1 || (!seen.has(id) && seen.add(id));
  for (const { matches, agentLabels, gameLabels } of runs) {
    for (const match of matches.filter(isNew)) {
      match.game = gameLabels.get(match.game) ?? match.game;
      for (const seat of match.seats) seat.agent = agentLabels.get(seat.agent) ?? seat.agent;
      tally.add(match);
    }
  }
  const unfinished = runs.flatMap((run) => run.unfinished).filter(isNew);
  // A match that one run lacks, a copy of that run may have played, or may lack too.
  const known = new Set(
    runs.length > 1 ? runs.flatMap((run) => run.matches.map(({ id }) => id)) : [],
  );
  const lost = runs.flatMap(({ missing, agentLabels, gameLabels }) => {
    const label = (agent: string) => agentLabels.get(agent) ?? agent;
    return missing.map((match) => ({
      ...match,
      game: gameLabels.get(match.game) ?? match.game,
      agents: match.agents.map(label),
      absent: match.absent?.map(label),
    }));
  });
  const standings = tally.standings(lost.filter(({ id }) => !known.has(id) && known.add(id)));
  const not_begun = runs.reduce((sum, { notBegun }) => sum + notBegun, 0);
  const cost_usd = unfinished.reduce((sum, { usd }) => sum + usd, standings.cost_usd);
  return { ...standings, not_begun, cost_usd };
}

import { isRemote } from "@tiltyard/engine";
import { labelOf, type MatchSummary, type Plan, type Run, readAbsences } from "@tiltyard/store";
import { matchesOf } from "../round.ts";
import { hasStages, schedule } from "../schedule/formats.ts";
import { passOf } from "../schedule/pass.ts";
import type { Entries, FixedFormat } from "../schedule/schedule.ts";
import { plannedEntries, settingsOf } from "../schedule/settings.ts";
import type { MissingMatch } from "../standings/missing.ts";

type MissingWithId = MissingMatch & { id: string };

/** How many of some finished matches the plan, as it now stands, asks for. */
export function countPlanned(plan: Plan, matches: readonly MatchSummary[]): number {
  const names = new Set(plan.agents.map(({ name }) => name));
  const games = new Set(plan.games.map(labelOf));
  const rounds = Math.max(Number(plan.settings.rounds), Number(plan.settings.deciding ?? 0));
  return matches.filter(
    ({ game, round, seats }) =>
      games.has(game) &&
      (round?.number ?? 0) <= rounds &&
      seats.every(({ agent }) => names.has(agent)),
  ).length;
}

export function unfinishedIn({ unfinished }: Pick<Run, "unfinished">): MissingWithId[] {
  return unfinished.map(({ id, game, agents, round, stopped, imported }) => {
    return {
      id,
      game,
      agents,
      round,
      cause: stopped?.cause ?? (imported ? "imported" : "unfinished"),
      message: stopped?.message,
    };
  });
}

/**
 * The matches of outside agents that fell behind, where no absence was recorded: the run was stopped
 * before it gave up on them, or is from 0.1.0.
 */
function leftBehind(
  run: Run,
  format: FixedFormat,
  entries: Entries,
  known: Set<string>,
): MissingWithId[] {
  const reached = new Map<string, number>();
  for (const { round, seats } of run.matches) {
    for (const { agent } of seats) {
      reached.set(agent, Math.max(reached.get(agent) ?? 0, round?.number ?? 0));
    }
  }
  const furthest = Math.max(0, ...reached.values());
  const behind = run.plan.agents
    .filter((agent) => isRemote(agent) && (reached.get(agent.name) ?? 0) < furthest)
    .map(({ name }) => name);
  if (behind.length === 0) return [];
  const lost: MissingWithId[] = [];
  const source = schedule(format, { ...entries, rounds: Math.min(entries.rounds, furthest) });
  for (let round = source.next(); round; round = source.next()) {
    const absent = round.agents.filter((agent) => behind.includes(agent));
    if (absent.length === 0) continue;
    for (const { id, game, agents, round: label } of matchesOf(run.plan, round)) {
      if (!known.has(id)) lost.push({ id, game, agents, round: label.id, cause: "absent", absent });
    }
  }
  return lost;
}

/**
 * What a run lacks: the matches whose loss may bias it, and how many more were never begun. A run
 * with outside agents must hold all its finished matches. For another, `finished` may count them.
 */
export function missingFrom(
  run: Run,
  finished = countPlanned(run.plan, run.matches),
): { missing: MissingWithId[]; notBegun: number } {
  const { plan } = run;
  const missing = unfinishedIn(run);
  const outside = run.agents.some(isRemote);
  const known = new Set(outside ? [...run.matches, ...missing].map(({ id }) => id) : []);
  for (const absence of outside ? readAbsences(run.path).values() : []) {
    if (!known.has(absence.id)) missing.push({ ...absence, cause: "absent" });
    known.add(absence.id);
  }
  // A gate has no fixed length.
  if (plan.kind !== "tournament") return { missing, notBegun: 0 };

  const { format, rounds, deciding = 0 } = settingsOf(plan);
  if (format === "adaptive") return { missing, notBegun: 0 };
  const entries = plannedEntries(plan);
  const behind = outside && !hasStages(format) ? leftBehind(run, format, entries, known) : [];
  const pass = passOf(format, entries).reduce((sum, { matches }) => sum + matches, 0);
  const unplayed = pass * Math.max(rounds, deciding) - finished;
  return {
    missing: missing.concat(behind),
    notBegun: Math.max(0, unplayed - missing.length - behind.length),
  };
}

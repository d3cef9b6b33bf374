import {
  Budget,
  checkAgents,
  forecast,
  isMetered,
  isModel,
  isPaid,
  isUnmetered,
  openResources,
  tariffsOf,
} from "@tiltyard/host";
import { expectedError } from "@tiltyard/stats";
import { isRun, type Run } from "@tiltyard/store";
import { readRun } from "../results/reading.ts";
import {
  checkFitForWorkers,
  playingAgents,
  type RunConditions,
  type RunHooks,
  type RunRequest,
} from "../runs/request.ts";
import { passOf } from "../schedule/pass.ts";
import { entriesOf, type TournamentOptions, tournamentRequest } from "./request.ts";

/** What a tournament would play and cost. Matches that its folder already holds are left out. */
export interface DryRun {
  format: string;
  /** For each pairing. With `until_spent`, as many as the budget should pay for. */
  rounds: number;
  until_spent: boolean;
  matches: number;
  /** Scheduled, and already finished. */
  played: number;
  calls: number;
  cost_usd: { low: number; typical: number; high: number };
  /** Some agent's own spending cannot be seen, and is not in `cost_usd`. */
  unmetered: boolean;
  /** What is left of the cap. */
  budget_usd: number;
  /** Half the width of the 95% interval, in Elo, to expect for the agent that plays least. */
  error_elo: number;
  warnings: string[];
}

/** A model that lacks its key can still be costed, so it earns a warning and not a refusal. */
async function warningsOf(
  request: RunRequest,
  options: RunConditions & RunHooks,
): Promise<string[]> {
  if (options.workers) await checkFitForWorkers(request);
  const resources = openResources(options, new Budget(0));
  const warnings = new Set<string>();
  for (const agent of options.workers ? [] : playingAgents(request)) {
    for (const { game } of request.lineup.games) {
      await checkAgents(game, [agent], resources).catch((error) => {
        if (!isModel(agent) && !isMetered(agent)) throw error;
        warnings.add(error.message);
      });
    }
  }
  for (const agent of request.lineup.agents) {
    if (isUnmetered(agent)) {
      warnings.add(`${agent.name} is unmetered: what it spends is outside these figures.`);
    } else if (isMetered(agent)) {
      warnings.add(
        `The calls of ${agent.name} cannot be forecast, so they are outside these figures. The budget caps them.`,
      );
    }
  }
  await resources.close();
  return [...warnings];
}

function pairingOf(game: string, stage: number | undefined, agents: readonly string[]): string {
  return JSON.stringify([game, stage ?? agents.toSorted()]);
}

/** How many of the first `rounds` rounds' matches each pairing, or each stage, has finished. */
function finished(run: Run | undefined, rounds: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { game, round, seats } of run?.matches ?? []) {
    if ((round?.number ?? 0) > rounds) continue;
    const key = pairingOf(game, round?.stage, [...new Set(seats.map(({ agent }) => agent))]);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** Calls nobody and writes no run. */
export async function dryRun(options: TournamentOptions & RunHooks): Promise<DryRun> {
  const request = await tournamentRequest(options);
  const { plan, lineup, out } = request;
  const { games, agents } = lineup;
  const { format, until_spent, rounds: fixed } = plan.settings;
  const tariffs = await tariffsOf(agents);
  const warnings = await warningsOf(request, options);
  const modules = games.map(({ game }) => game);
  const run = out !== undefined && isRun(out) ? readRun(out, modules) : undefined;
  const pass = passOf(format, entriesOf(request)).map((round) => {
    const forecasts = lineup
      .seated(round)
      .map((agent) => forecast(agent, lineup.entry(round.game), tariffs.get(agent.name)));
    const each = (field: "calls" | "low" | "typical" | "high") =>
      forecasts.reduce((sum, one) => sum + one[field], 0);
    return { ...round, each, paid: lineup.seated(round).some(isPaid) };
  });
  const passCost = pass.reduce((sum, { each, matches }) => sum + matches * each("typical"), 0);
  const rounds = until_spent ? Math.max(1, Math.floor(plan.budget / passCost)) : fixed;

  const done = finished(run, rounds);
  const totals = { matches: 0, played: 0, calls: 0, low: 0, typical: 0, high: 0 };
  const attended = new Map(agents.map(({ name }) => [name, 0]));
  for (const { game, stage, agents: seated, matches, each, paid } of pass) {
    const times = paid ? rounds : Math.min(rounds, fixed);
    const key = pairingOf(game, stage, [...new Set(seated)]);
    const played = Math.min(done.get(key) ?? 0, times * matches);
    done.set(key, (done.get(key) ?? 0) - played);
    const left = times * matches - played;
    totals.played += played;
    totals.matches += left;
    for (const field of ["calls", "low", "typical", "high"] as const) {
      totals[field] += left * each(field);
    }
    for (const name of new Set(seated)) attended.set(name, (attended.get(name) ?? 0) + times);
  }
  const { matches, played, calls, ...cost_usd } = totals;
  const error = expectedError({ agents: agents.length, rounds: Math.min(...attended.values()) });
  return {
    format,
    rounds,
    until_spent,
    matches,
    played,
    calls: Math.round(calls),
    cost_usd,
    unmetered: agents.some((agent) => isUnmetered(agent) || isMetered(agent)),
    budget_usd: Math.max(0, plan.budget - (run?.cost_usd ?? 0)),
    error_elo: Math.round(error),
    warnings,
  };
}

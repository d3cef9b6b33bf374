import { seededChance } from "@tiltyard/engine";
import {
  Budget,
  checkAgents,
  type GameEntry,
  isMetered,
  isModel,
  isPaid,
  isUnmetered,
  openResources,
} from "@tiltyard/host";
import { expectedError } from "@tiltyard/stats";
import { isRun, labelOf, type Run } from "@tiltyard/store";
import { readRun } from "../results/reading.ts";
import {
  checkFitForWorkers,
  playingAgents,
  type RunConditions,
  type RunHooks,
  type RunRequest,
} from "../runs/request.ts";
import { AdaptiveSchedule } from "../schedule/adaptive.ts";
import { hasStages } from "../schedule/formats.ts";
import { passOf } from "../schedule/pass.ts";
import type { FixedFormat } from "../schedule/schedule.ts";
import { entrantsIn } from "../schedule/settings.ts";
import { simulate } from "../schedule/simulate.ts";
import { hasMoreTables } from "../schedule/tables.ts";
import { dollars } from "../wording.ts";
import { adaptiveOptions, historyOf } from "./adaptive-run.ts";
import {
  entriesOf,
  type TournamentOptions,
  type TournamentRequest,
  tournamentRequest,
} from "./request.ts";
import { largestReservation, type UsageForecast, usageForecaster } from "./usage-forecast.ts";

/** What a tournament would play and cost. Matches that its folder already holds are left out. */
export interface DryRun {
  format: string;
  /** For each pairing. With `until_spent`, as many as the budget should pay for. In an adaptive run, in all. */
  rounds: number;
  until_spent: boolean;
  matches: number;
  /** With `until_spent`, how many matches the budget pays for at the highest and the lowest cost. */
  matches_range?: { low: number; high: number };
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

type Forecaster = (game: string, agent: string) => UsageForecast;
interface Work extends Pick<DryRun, "rounds" | "matches" | "played"> {
  /** How many of the matches are played whatever the others cost. */
  free: number;
  usage: UsageForecast;
  error: number;
}

const FIELDS = ["calls", "low", "typical", "high"] as const;

/** An adaptive run is simulated for this many matches at most. */
const MAX_SIMULATED = 200_000;

/** A model that lacks its key can still be costed, so it earns a warning and not a refusal. */
export async function warningsOf(
  request: RunRequest,
  options: RunConditions & RunHooks,
): Promise<string[]> {
  if (options.workers) await checkFitForWorkers(request);
  const resources = openResources(options, new Budget(0));
  const warnings = new Set<string>();
  for (const entry of options.workers ? [] : request.lineup.games) {
    for (const agent of playingAgents(request, labelOf(entry))) {
      await checkAgents(entry.game, [agent], resources).catch((error) => {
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
        `The calls of ${agent.name} can be forecast only from its matches in --out. Until then they are outside these figures, but within the budget.`,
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

/** What a round tells of an agent, against a round of two seats. In a team it has only a share of the result. */
function roundWorth({ game, options, seats }: GameEntry): number {
  const teams = game.teams?.(game.setup(options, seats, seededChance("dry run")));
  if (!teams) return 1;
  const shares = teams.map((team) => 1 / teams.filter((other) => other === team).length);
  return Math.min(1, shares.reduce((sum, share) => sum + share ** 2, 0) / 2);
}

function fixedWork(
  request: TournamentRequest,
  format: FixedFormat,
  run: Run | undefined,
  forecastOf: Forecaster,
  spendable: number,
): Work {
  const { plan, lineup } = request;
  const { until_spent, rounds: fixed } = plan.settings;
  const entries = entriesOf(request);
  const priced = (count: number) =>
    passOf(format, entries, count).map((round) => {
      const each = (field: (typeof FIELDS)[number]) =>
        round.agents.reduce((sum, agent) => sum + forecastOf(round.game, agent)[field], 0);
      return { ...round, each, paid: lineup.seated(round).some(isPaid) };
    });
  const pass = priced(1);
  const passCost = pass.reduce((sum, { each, matches }) => sum + matches * each("typical"), 0);
  const rounds =
    until_spent && passCost > 0 ? Math.max(1, Math.floor(spendable / passCost)) : fixed;

  const done = finished(run, rounds);
  const totals = { matches: 0, played: 0, free: 0, calls: 0, low: 0, typical: 0, high: 0 };
  const attended = new Map(lineup.agents.map(({ name }) => [name, 0]));
  // Sampled tables differ from round to round, so each round is counted by itself.
  const sampled =
    !hasStages(format) &&
    entries.games.some(
      ({ seats }) =>
        seats > 2 && hasMoreTables(entries.agents.length, seats, entries.maxTables ?? Infinity),
    );
  const worth = new Map(lineup.games.map((entry) => [labelOf(entry), roundWorth(entry)]));
  for (const round of sampled ? priced(rounds) : pass) {
    const { game, number, stage, agents: seated, matches, each, paid } = round;
    const last = paid ? rounds : Math.min(rounds, fixed);
    const times = sampled ? Number(number <= last) : last;
    const key = pairingOf(game, stage, [...new Set(seated)]);
    const played = Math.min(done.get(key) ?? 0, times * matches);
    done.set(key, (done.get(key) ?? 0) - played);
    const left = times * matches - played;
    totals.played += played;
    totals.matches += left;
    if (!paid) totals.free += left;
    for (const field of FIELDS) totals[field] += left * each(field);
    const told = times * (worth.get(game) ?? 1);
    for (const name of new Set(seated)) attended.set(name, (attended.get(name) ?? 0) + told);
  }
  const { matches, played, free, ...usage } = totals;
  const error = expectedError({ agents: attended.size, rounds: Math.min(...attended.values()) });
  return { rounds, matches, played, free, usage, error };
}

/** Runs the scheduler on drawn results. An agent with no rating yet is taken to be of middling strength. */
async function adaptiveWork(
  request: TournamentRequest,
  run: Run | undefined,
  forecastOf: Forecaster,
  spendable: number,
): Promise<Work> {
  const terms = await adaptiveOptions(request);
  const source = new AdaptiveSchedule(terms);
  // Rounds that are recorded and not yet played are simply chosen again.
  if (run) source.resume({ ...historyOf(run), batches: [], record: () => {} });
  const tables = source.standings().games;
  function rating(game: string, agent: string): number {
    const { levels = {} } = request.plan.settings.scales?.[game] ?? {};
    const rows = tables.find((table) => table.game === game)?.standings;
    const known = levels[agent] ?? rows?.find((row) => row.agent === agent && row.seeds > 0);
    const ladder = Object.values(levels);
    return (known ?? ladder[ladder.length >> 1])?.rating ?? 1500;
  }
  const world = {
    rating,
    cost: (game: string, agent: string) => forecastOf(game, agent).typical,
    byScore: terms.games.filter(({ byScore }) => byScore).map(({ game }) => game),
    random: seededChance("dry run")("results"),
  };
  const usage = { calls: 0, low: 0, typical: 0, high: 0 };
  let [rounds, matches] = [0, 0];
  for (const round of simulate(source, world, spendable - (run?.cost_usd ?? 0))) {
    rounds++;
    matches += round.length;
    for (const { game, seats } of round) {
      for (const { agent } of seats) {
        for (const field of FIELDS) usage[field] += forecastOf(game, agent)[field];
      }
    }
    if (matches >= MAX_SIMULATED) break;
  }
  const entrants = entrantsIn(request.plan);
  const rows = source.standings().games.flatMap(({ standings }) => standings);
  const widths = rows.flatMap(({ agent, low, high }) =>
    entrants.includes(agent) ? high - low : [],
  );
  const error =
    widths.length > 0 ? Math.max(...widths) / 2 : expectedError({ agents: 2, rounds: 0 });
  return { rounds, matches, played: run?.matches.length ?? 0, free: 0, usage, error };
}

function matchesRange({ matches, free, usage }: Work, usd: number): DryRun["matches_range"] {
  const paidFor = (cost: number) =>
    cost > 0 ? free + Math.floor(((matches - free) * Math.max(0, usd)) / cost) : matches;
  return {
    low: Math.min(matches, paidFor(usage.high)),
    high: Math.max(matches, paidFor(usage.low)),
  };
}

/** Calls nobody and writes no run. */
export async function dryRun(options: TournamentOptions & RunHooks): Promise<DryRun> {
  const request = await tournamentRequest(options);
  const { plan, lineup, out } = request;
  const { format, until_spent } = plan.settings;
  const warnings = await warningsOf(request, options);
  const run = out !== undefined && isRun(out) ? readRun(out, lineup.modules) : undefined;
  const forecastOf = await usageForecaster(lineup, run?.matches);
  const reservation = await largestReservation(lineup);
  const spendable = plan.budget - reservation;
  const work =
    format === "adaptive"
      ? await adaptiveWork(request, run, forecastOf, spendable)
      : fixedWork(request, format, run, forecastOf, spendable);
  const { rounds, matches, played, usage, error } = work;
  for (const { name } of lineup.agents) {
    if (plan.games.every((game) => forecastOf(labelOf(game), name).measured !== "others")) continue;
    warnings.push(
      `${name} is costed from the tokens of the run's other models, and costs more if it thinks longer.`,
    );
  }
  const budget_usd = Math.max(0, plan.budget - (run?.cost_usd ?? 0));
  if (reservation > budget_usd / 10) {
    const effect =
      reservation < budget_usd
        ? "the run stops with that much of the budget unspent"
        : "the run stops at the first round that needs one";
    warnings.push(
      `A call that uses all of its max_tokens could cost ${dollars(reservation)}, so ${effect}. Raise --budget, or lower max_tokens.`,
    );
  }
  const { calls, ...cost_usd } = usage;
  return {
    format,
    until_spent,
    rounds,
    matches,
    ...(until_spent && { matches_range: matchesRange(work, budget_usd - reservation) }),
    played,
    calls: Math.round(calls),
    cost_usd,
    unmetered: lineup.agents.some((agent) => isUnmetered(agent) || isMetered(agent)),
    budget_usd,
    error_elo: Math.round(error),
    warnings,
  };
}

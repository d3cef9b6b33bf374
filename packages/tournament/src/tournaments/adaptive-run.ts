// Joins the adaptive schedule to a run: its plan, its folder and its report.
import { at } from "@tiltyard/engine";
import { isMetered, isPaid, isUnmetered } from "@tiltyard/host";
import { type Plan, type Run, readBatches, recordBatch } from "@tiltyard/store";
import { matchesOf } from "../round.ts";
import type { AdaptiveHistory, AdaptiveOptions } from "../schedule/adaptive.ts";
import { scheduledGames } from "../schedule/schedule.ts";
import { entrantsIn, settingsOf, tallyOptionsOf } from "../schedule/settings.ts";
import type { Standing, Standings } from "../standings/standings.ts";
import type { TournamentRequest } from "./request.ts";
import { usageForecaster } from "./usage-forecast.ts";

/** In a run that lasts until the budget is spent, the half-widths at which agents stop anyway. */
const UNTIL_SPENT = { paid: 1, free: 20 };

export async function adaptiveOptions(request: TournamentRequest): Promise<AdaptiveOptions> {
  const { plan, lineup } = request;
  const { precision, scales } = plan.settings;
  const forecastOf = await usageForecaster(lineup);
  const paid = new Set(lineup.agents.filter(isPaid).map(({ name }) => name));
  const programs = lineup.agents.filter((agent) => isUnmetered(agent) || isMetered(agent));
  const unforecastable = new Set(programs.map(({ name }) => name));
  const games = scheduledGames(plan).map(({ game, seats }) => ({
    game,
    seats,
    byScore: lineup.entry(game).game.scoring === "value",
    scale: scales?.[game],
    agents: entrantsIn(plan),
    forecast: (name: string) =>
      unforecastable.has(name) ? undefined : forecastOf(game, name).typical,
    precision: (name: string) => precision ?? UNTIL_SPENT[paid.has(name) ? "paid" : "free"],
  }));
  // An anchor may have left the plan, and still be in the run's matches.
  const agents = [...(request.previous?.agents ?? []), ...plan.agents];
  return { games, tally: { ...tallyOptionsOf(plan), agents }, seed: plan.seed };
}

export function historyOf({ path, plan, matches, unfinished }: Run): AdaptiveHistory {
  const begun = new Set([...matches, ...unfinished].map(({ id }) => id));
  return {
    matches,
    batches: readBatches(path),
    isBegun: (round) => matchesOf(plan, round).some(({ id }) => begun.has(id)),
    record: (batch) => recordBatch(path, batch),
  };
}

function isImprecise(
  { agent, low, high }: Standing,
  entrants: string[],
  precision: number,
): boolean {
  return entrants.includes(agent) && (high - low) / 2 > precision;
}

function whyImprecise({ low, high, floor = 0, seeds }: Standing, precision: number): string {
  if (seeds === 0) return "no round compared it with another";
  const width = `it is at ±${Math.round((high - low) / 2)}`;
  return Math.hypot(floor, precision / 2) >= (high - low) / 2 - 1
    ? `${width}, and any number of matches would leave ±${Math.round(floor)}`
    : `${width}, and more rounds would barely narrow that, as happens when no opponent is close in strength`;
}

/** The precision that a stored run was asked for, if some entrant's rating has not reached it. */
export function missedPrecision(plan: Plan, { games }: Standings): number | undefined {
  if (plan.kind !== "tournament") return undefined;
  const { precision } = settingsOf(plan);
  if (precision === undefined) return undefined;
  const entrants = entrantsIn(plan);
  const rows = games.flatMap(({ standings }) => standings);
  return rows.some((row) => isImprecise(row, entrants, precision)) ? precision : undefined;
}

/** Adds a note for each agent that a finished run did not rate as precisely as was asked. */
export function notingShortfalls(report: Standings, { plan }: TournamentRequest): Standings {
  const { precision } = plan.settings;
  if (precision === undefined) return report;
  const entrants = entrantsIn(plan);
  const games = report.games.map((table) => {
    const short = table.standings
      .filter((row) => isImprecise(row, entrants, precision))
      .map((row) => `${row.agent} did not reach ±${precision}: ${whyImprecise(row, precision)}.`);
    return { ...table, notes: [...table.notes, ...short] };
  });
  return { ...report, games, notes: games.length === 1 ? at(games, 0).notes : report.notes };
}

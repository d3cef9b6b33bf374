import { isMetered, isUnmetered } from "@tiltyard/host";
import { isRun } from "@tiltyard/store";
import { readRun } from "../results/reading.ts";
import { matchesOf } from "../round.ts";
import type { RunHooks } from "../runs/request.ts";
import { reusable } from "../runs/reuse.ts";
import { type DryRun, warningsOf } from "../tournaments/dry-run.ts";
import { usageForecaster } from "../tournaments/usage-forecast.ts";
import { forecastRounds, type Span } from "./forecast.ts";
import { type GateOptions, gateRequest } from "./request.ts";
import { scoreLimitsOf } from "./score-limits.ts";
import { gateOf } from "./setup.ts";
import type { Expectation } from "./verdict.ts";

const CASES = ["low", "typical", "high"] as const;

/** What a verdict should take. Matches that are already played, or can be reused, cost nothing. */
export interface GateDryRun
  extends Pick<DryRun, "played" | "calls" | "cost_usd" | "unmetered" | "budget_usd" | "warnings"> {
  expect: Expectation;
  games: { game: string; rounds: Span }[];
  /** Still to be played. */
  matches: Span;
}

/** Calls nobody and writes no run. */
export async function dryRunGate(options: GateOptions & RunHooks): Promise<GateDryRun> {
  const request = await gateRequest(options);
  const { plan, lineup, out, reuse } = request;
  const { tests } = gateOf(request);
  const warnings = await warningsOf(request, options);
  const run = out !== undefined && isRun(out) ? readRun(out, lineup.modules) : undefined;
  const stored = reuse && readRun(reuse.path, lineup.modules);
  const reused = stored && reusable(stored, plan, reuse.agents);
  const finished = new Set(run?.matches.map(({ id }) => id));
  const forecastOf = await usageForecaster(lineup, run?.matches);

  const matches = { low: 0, typical: 0, high: 0 };
  const cost_usd = { ...matches };
  let calls = 0;
  const games = tests.map((test) => {
    const { game, margin, maxRounds } = test.game;
    const { game: rules, options: chosen, seats } = lineup.entry(game);
    const declared = rules.scoring === "outcome" || rules.margin;
    const rounds = forecastRounds(
      test,
      declared ? scoreLimitsOf(rules, chosen, seats).margin : margin,
    );
    if (rounds.typical > 0.9 * maxRounds) {
      warnings.push(`${game} is likely to end without a verdict at ${maxRounds} rounds.`);
    }
    for (let number = 1; number <= rounds.high; number++) {
      const unplayed = test.pairing.lineups
        .flatMap((agents) => matchesOf(plan, { game, number, agents, sharers: 1 }))
        .filter((match) => !finished.has(match.id) && !reused?.(match));
      const usage = unplayed.flatMap(({ agents }) => agents.map((name) => forecastOf(game, name)));
      for (const which of CASES.filter((which) => number <= rounds[which])) {
        matches[which] += unplayed.length;
        for (const seat of usage) cost_usd[which] += seat[which];
      }
      for (const seat of number <= rounds.typical ? usage : []) calls += seat.calls;
    }
    return { game, rounds };
  });
  const budget_usd = Math.max(0, plan.budget - (run?.cost_usd ?? 0));
  if (cost_usd.typical > budget_usd) warnings.push("The budget is likely to run out first.");
  return {
    expect: plan.settings.expect ?? "not-worse",
    games,
    matches,
    played: finished.size,
    calls: Math.round(calls),
    cost_usd,
    unmetered: lineup.agents.some((agent) => isUnmetered(agent) || isMetered(agent)),
    budget_usd,
    warnings,
  };
}

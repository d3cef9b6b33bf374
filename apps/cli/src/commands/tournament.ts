import { printable } from "@tiltyard/engine";
import { type Config, loadConfig } from "@tiltyard/host";
import { type DryRun, dryRun, runTournament } from "@tiltyard/tournament";
import type { Command } from "commander";
import { command, count, positive, repeated, withJson, withPlayFlags } from "../flags.ts";
import { print, printJson } from "../output.ts";
import {
  chosenAgents,
  chosenGames,
  type GameFlags,
  withGameFlags,
  withOutsideFlags,
  withRunFlags,
} from "../run-flags.ts";
import { spendingLines } from "../show-dry-run.ts";
import { conditionsOf, type ShowFlags, showTournament, withConfig } from "../show-run.ts";

export interface TournamentFlags extends ShowFlags, GameFlags {
  agent?: string[];
  rounds?: number;
  format?: string;
  stages?: number;
  anchor?: string;
  precision?: number;
  levels?: boolean;
  dryRun?: boolean;
}

function describe(plan: DryRun): string {
  const about = plan.format === "adaptive" ? "about " : "";
  const rounds = `${plan.until_spent ? "until the budget is spent, about " : about}${plan.rounds}`;
  const lines = [
    `Format:       ${plan.format}; rounds ${plan.format === "adaptive" ? "in all" : "for each pairing"}: ${rounds}`,
    `Matches:      ${plan.matches}${plan.played > 0 ? `, beside ${plan.played} already played` : ""}`,
    ...spendingLines(plan, "how long the models think"),
    `Error bars:   about ±${plan.error_elo} Elo (95%) among agents of like strength`,
    ...plan.warnings,
  ];
  return printable(lines.join("\n"));
}

export async function playTournament(given: TournamentFlags, config: Config): Promise<void> {
  const games = await chosenGames(given, config);
  const flags = withConfig(given, config, games);
  // A flag that asks for adaptive pairing replaces the config's format, and its rounds with it.
  const format = flags.format ?? (flags.precision === undefined ? config.format : "adaptive");
  const rounds = flags.rounds ?? (format === "adaptive" ? undefined : config.rounds);
  const options = {
    ...conditionsOf(flags),
    games,
    agents: chosenAgents(flags, config),
    format,
    precision: flags.precision,
    levels: flags.levels,
    rounds,
    // A config's budget is only a cap: spending all of it must be asked for each time.
    untilSpent: given.budget !== undefined && rounds === undefined,
    stages: flags.stages ?? config.stages,
    anchor: flags.anchor ?? config.anchor,
    seed: flags.seed,
    out: flags.out,
  };
  if (!flags.dryRun) {
    return showTournament(flags, (conditions) => runTournament({ ...options, ...conditions }));
  }
  const plan = await dryRun(options);
  if (flags.json) printJson(plan);
  else print(describe(plan));
}

/** The flags that `tournament` and `rate` share. */
export function withPlanFlags(target: Command): Command {
  return target
    .option(
      "--precision <elo>",
      "pair adaptively until each 95% interval is ± this (default: 100; with --budget, until it is spent)",
      positive,
    )
    .option("--watch", "follow the standings and the live matches in a browser")
    .option("--dry-run", "print the matches, cost and error bars to expect, and play nothing");
}

export function register(program: Command): void {
  const target = command(program, "tournament [config]", "play many matches and rate the agents", [
    "tournament --game connect4 --agent bot:search --agent bot:greedy --rounds 20",
    "tournament tiltyard.yaml --budget 25 --dry-run",
  ]);
  withGameFlags(target)
    .option("--agent <agent>", "a spec, NAME=SPEC or a config's agent; may be repeated", repeated)
    .option(
      "--rounds <n>",
      "for each pairing (default: 10; with --budget, until it is spent)",
      count,
    )
    .option(
      "--format <format>",
      "round-robin (default), adaptive (default with --budget), gauntlet, swiss or knockout",
    )
    .option("--stages <n>", "of a Swiss tournament", count)
    .option("--anchor <agent>", "the agent whose rating is fixed at 1500");
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(withPlanFlags(target))))).action(
    async (path: string | undefined, flags: TournamentFlags) =>
      playTournament(flags, await loadConfig(path)),
  );
}

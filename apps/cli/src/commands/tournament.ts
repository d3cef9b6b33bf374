import { type Config, loadConfig } from "@tiltyard/host";
import { type DryRun, dryRun, FORMATS, runTournament } from "@tiltyard/tournament";
import type { Command } from "commander";
import {
  agentCommand,
  choice,
  count,
  positive,
  repeated,
  withJson,
  withPlayFlags,
} from "../flags.ts";
import {
  chosenAgents,
  chosenGames,
  type GameFlags,
  withGameFlags,
  withOutsideFlags,
  withRunFlags,
  withSeatsFlag,
} from "../run-flags.ts";
import { showDryRun, spendingLines } from "../show-dry-run.ts";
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

function describe(plan: DryRun): string[] {
  const about = plan.format === "adaptive" ? "about " : "";
  const rounds = `${plan.until_spent ? "until the budget is spent, about " : about}${plan.rounds}`;
  return [
    `Format:       ${plan.format}; rounds ${plan.format === "adaptive" ? "in all" : "for each pairing"}: ${rounds}`,
    `Matches:      ${plan.matches}${plan.played > 0 ? `, plus ${plan.played} already played` : ""}`,
    ...spendingLines(plan, "how long the models think"),
    `Error bars:   about ±${plan.error_elo} Elo (95%) among agents of similar strength`,
  ];
}

export async function playTournament(given: TournamentFlags, config: Config): Promise<void> {
  const games = await chosenGames(given, config);
  const flags = withConfig(given, config, games);
  // A flag that replaces the config's format also drops the settings that the new one lacks.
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
    stages:
      flags.stages ?? (format === config.format || format === "swiss" ? config.stages : undefined),
    anchor: flags.anchor ?? config.anchor,
    seed: flags.seed,
    out: flags.out,
  };
  if (flags.dryRun) return showDryRun(await dryRun(options), flags, describe);
  return showTournament(flags, (conditions) => runTournament({ ...options, ...conditions }));
}

/** The flags that `tournament` and `rate` share. */
export function withPlanFlags(target: Command): Command {
  return target
    .option(
      "--precision <elo>",
      "choose pairings adaptively until each rating's 95% interval is within ± this (default: 100; with --budget, until it is spent)",
      positive,
    )
    .option("--watch", "follow the standings and the live matches in a browser")
    .option("--dry-run", "estimate the matches, cost and error bars, without playing");
}

export function register(program: Command): void {
  const target = agentCommand(
    program,
    "tournament [config]",
    "play many matches and rate the agents",
    [
      "tournament --game connect4 --agent bot:search --agent bot:greedy --rounds 20",
      "tournament tiltyard.yaml --budget 25 --dry-run",
    ],
  );
  withSeatsFlag(withGameFlags(target))
    .option("--agent <agent>", "an agent to enter, or NAME=AGENT to name it; repeatable", repeated)
    .option(
      "--rounds <n>",
      "rounds for each pairing (default: 10; with --budget, until it is spent)",
      count,
    )
    .option(
      "--format <format>",
      "round-robin (default), adaptive (default with --budget), gauntlet, swiss or knockout",
      choice("format", FORMATS),
    )
    .option("--stages <n>", "number of stages in a Swiss tournament", count)
    .option("--anchor <agent>", "fix this agent's rating at 1500");
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(withPlanFlags(target))))).action(
    async (path: string | undefined, flags: TournamentFlags) =>
      playTournament(flags, await loadConfig(path)),
  );
}

import { type Config, loadConfig } from "@tiltyard/host";
import { type DryRun, dryRun, FORMATS, plural, runTournament, whole } from "@tiltyard/tournament";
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
import { callsLine, cappedCostLine, costLines, showDryRun } from "../show-dry-run.ts";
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

function lengthOf({ format, rounds, until_spent }: DryRun): string {
  if (until_spent) return "until the budget is spent";
  const count = plural(rounds, "round");
  return format === "adaptive" ? `about ${count}` : `${count} per pairing`;
}

function describe(plan: DryRun): string[] {
  const { format, matches, played, error_elo } = plan;
  const cause = "reply length";
  const range = matches > 0 ? plan.matches_range : undefined;
  const count = range
    ? `about ${whole(matches)} (${whole(range.low)} to ${whole(range.high)}, depending on ${cause})`
    : whole(matches);
  // An adaptive run that has begun is simulated with the ratings so far.
  const assumed = format === "adaptive" && played > 0 ? "" : " among agents of similar strength";
  return [
    `Format:       ${format}, ${lengthOf(plan)}`,
    `Matches:      ${count}${played > 0 ? `, plus ${whole(played)} already played` : ""}`,
    callsLine(plan),
    ...(range ? [cappedCostLine(plan)] : costLines(plan, cause)),
    `Error bars:   about ±${error_elo} Elo (95%)${assumed}`,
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
      "rounds per pairing (default: 10; with --budget, until it is spent)",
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

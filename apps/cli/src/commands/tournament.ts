import { printable } from "@tiltyard/engine";
import { loadConfig } from "@tiltyard/host";
import { type DryRun, dollars, dryRun, runTournament } from "@tiltyard/tournament";
import type { Command } from "commander";
import { command, count, repeated, withJson, withPlayFlags } from "../flags.ts";
import { print, printJson } from "../output.ts";
import {
  chosenAgents,
  chosenGames,
  type GameFlags,
  withGameFlags,
  withOutsideFlags,
  withRunFlags,
} from "../run-flags.ts";
import { conditionsOf, type ShowFlags, showTournament, withConfig } from "../show-run.ts";

interface Flags extends ShowFlags, GameFlags {
  agent?: string[];
  rounds?: number;
  format?: string;
  stages?: number;
  anchor?: string;
  dryRun?: boolean;
}

function describe(plan: DryRun): string {
  const { low, typical, high } = plan.cost_usd;
  const rounds = `${plan.until_spent ? "until the budget is spent, about " : ""}${plan.rounds}`;
  const cost = `${dollars(low)} to ${dollars(high)}, by how long the models think; typically ${dollars(typical)}`;
  const lines = [
    `Format:       ${plan.format}; rounds for each pairing: ${rounds}`,
    `Matches:      ${plan.matches}${plan.played > 0 ? `, beside ${plan.played} already played` : ""}`,
    `Model calls:  ${plan.calls > 0 ? "about " : ""}${plan.calls}`,
    `Cost:         ${high > 0 ? cost : plan.unmetered ? "unknown" : dollars(0)}`,
    `Budget:       ${dollars(plan.budget_usd)}${high > plan.budget_usd ? ", at which the run stops" : ""}`,
    `Error bars:   about ±${plan.error_elo} Elo (95%) among agents of like strength`,
    ...plan.warnings,
  ];
  return printable(lines.join("\n"));
}

async function tournament(path: string | undefined, given: Flags): Promise<void> {
  const config = await loadConfig(path);
  const games = await chosenGames(given, config);
  const flags = withConfig(given, config, games);
  const rounds = flags.rounds ?? config.rounds;
  const options = {
    ...conditionsOf(flags),
    games,
    agents: chosenAgents(flags, config),
    format: flags.format ?? config.format,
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
    .option("--format <format>", "round-robin (default), gauntlet, swiss or knockout")
    .option("--stages <n>", "of a Swiss tournament", count)
    .option("--anchor <agent>", "the agent whose rating is fixed at 1500")
    .option("--watch", "follow the standings and the live matches in a browser")
    .option("--dry-run", "print the matches, cost and error bars to expect, and play nothing");
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(target)))).action(tournament);
}

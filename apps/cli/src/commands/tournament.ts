import { InputError, isRemote, printable } from "@tiltyard/engine";
import {
  type Agent,
  type Config,
  configuredAgent,
  type DryRun,
  dollars,
  dryRun,
  type GameEntry,
  loadConfig,
  openTokens,
  parseAgent,
  runTournament,
  type TournamentOptions,
} from "@tiltyard/host";
import type { Command } from "commander";
import { command, count, repeated, withJson, withPlayFlags } from "../flags.ts";
import { print, printJson } from "../output.ts";
import {
  chosenGames,
  type GameFlags,
  withGameFlags,
  withOutsideFlags,
  withRunFlags,
} from "../run-flags.ts";
import { type ShowFlags, showTournament } from "../show-run.ts";

interface Flags extends ShowFlags, GameFlags {
  agent?: string[];
  rounds?: number;
  format?: string;
  stages?: number;
  anchor?: string;
  dryRun?: boolean;
}

/** With `--data` and no `remote:` agent named, everyone who holds a token there is entered. */
async function chosenAgents(flags: Flags, config: Config): Promise<Agent[]> {
  const agents = flags.agent?.map((text) => configuredAgent(text, config)) ?? config.agents;
  if (flags.data === undefined || agents.some(isRemote)) return agents;
  const holders = (await openTokens(flags.data)).list();
  if (holders.length === 0)
    throw new InputError(
      `${flags.data} holds no tokens. Make one for each agent with "tiltyard token add".`,
    );
  return [...agents, ...holders.map(({ name }) => parseAgent(`remote:${name}`))];
}

async function optionsOf(
  flags: Flags,
  config: Config,
): Promise<{ games: GameEntry[] } & Omit<TournamentOptions, "games">> {
  const rounds = flags.rounds ?? config.rounds;
  return {
    games: await chosenGames(flags, config),
    agents: await chosenAgents(flags, config),
    format: flags.format ?? config.format,
    rounds,
    // A config's budget is only a cap: spending all of it must be asked for each time.
    untilSpent: flags.budget !== undefined && rounds === undefined,
    stages: flags.stages ?? config.stages,
    anchor: flags.anchor ?? config.anchor,
    seed: flags.seed ?? config.seed,
    out: flags.out,
    budget: flags.budget ?? config.budget,
    clock: flags.clock ?? config.clock,
    jobs: flags.jobs ?? config.jobs,
  };
}

function describe(plan: DryRun): string {
  const { low, typical, high } = plan.cost_usd;
  const rounds = `${plan.until_spent ? "until the budget is spent, about " : ""}${plan.rounds}`;
  const cost = `${dollars(low)} to ${dollars(high)}, by how long the models think; typically ${dollars(typical)}`;
  const lines = [
    `Format:       ${plan.format}; rounds for each pairing: ${rounds}`,
    `Matches:      ${plan.matches}${plan.played > 0 ? `, beside ${plan.played} already played` : ""}`,
    `Model calls:  ${plan.calls > 0 ? "about " : ""}${plan.calls}`,
    `Cost:         ${high > 0 ? cost : dollars(0)}`,
    `Budget:       ${dollars(plan.budget_usd)}${high > plan.budget_usd ? ", at which the run stops" : ""}`,
    `Error bars:   about ±${plan.error_elo} Elo (95%) among agents of like strength`,
    ...plan.warnings,
  ];
  return printable(lines.join("\n"));
}

export function register(program: Command): void {
  const tournament = command(
    program,
    "tournament [config]",
    "play many matches and rate the agents",
    [
      "tournament --game connect4 --agent bot:search --agent bot:greedy --rounds 20",
      "tournament tiltyard.yaml --budget 25 --dry-run",
    ],
  );
  withGameFlags(tournament)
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
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(tournament)))).action(
    async (path: string | undefined, flags: Flags) => {
      const config = await loadConfig(path);
      const options = await optionsOf(flags, config);
      if (flags.dryRun) {
        const plan = await dryRun(options);
        return flags.json ? printJson(plan) : print(describe(plan));
      }
      const { budget, clock, jobs } = options;
      const { hosts, cors } = config;
      const games = options.games.map(({ game }) => game);
      await showTournament({ ...flags, budget, clock, jobs, games, hosts, cors }, (conditions) =>
        runTournament({ ...options, ...conditions }),
      );
    },
  );
}

import { resolve } from "node:path";
import { InputError } from "@tiltyard/engine";
import { loadConfig } from "@tiltyard/host";
import { dryRunGate, type GateDryRun, type GateOptions, runGate } from "@tiltyard/tournament";
import type { Command } from "commander";
import {
  agentCommand,
  choice,
  count,
  nonNegative,
  positive,
  repeated,
  withJson,
  withPlayFlags,
} from "../flags.ts";
import {
  chosenGames,
  type GameFlags,
  withGameFlags,
  withOutsideFlags,
  withRunFlags,
  withSeatsFlag,
} from "../run-flags.ts";
import { callsLine, costLines, showDryRun } from "../show-dry-run.ts";
import { type GateOutputs, showGate, withReportFlags } from "../show-gate.ts";
import { conditionsOf, withConfig } from "../show-run.ts";

/** The options whose flags have the same name and type. */
type TestFlags = Pick<
  GateOptions,
  | "expect"
  | "margin"
  | "cap"
  | "maxRounds"
  | "inconclusive"
  | "maxIllegal"
  | "maxCost"
  | "maxSeconds"
>;

interface Flags extends GameFlags, GateOutputs, TestFlags {
  candidate?: string;
  baseline?: string;
  opponent?: string[];
  baselineRef?: string;
  baselineRun?: string;
  dryRun?: boolean;
}

function describe(plan: GateDryRun): string[] {
  const span = ({ low, typical, high }: GateDryRun["matches"]) =>
    `about ${typical} (${low} in a clear case, ${high} in a close one)`;
  const candidate = plan.expect === "better" ? "is better by the margin" : "has not changed";
  return [
    `Estimated work to reach a verdict, if the candidate ${candidate}:`,
    ...plan.games.map(({ game, rounds }) => `Rounds:       ${game}: ${span(rounds)}`),
    `Matches:      ${span(plan.matches)}${plan.played > 0 ? `, plus ${plan.played} already played` : ""}`,
    callsLine(plan),
    ...costLines(plan, "the number of matches and reply length"),
  ];
}

async function gate(path: string | undefined, flags: Flags): Promise<void> {
  const config = await loadConfig(path);
  const given = config.gate ?? {};
  const candidate = flags.candidate ?? given.candidate;
  if (candidate === undefined) {
    throw new InputError('Name the candidate with --candidate, or under "gate" in the config.');
  }
  const storedRun = given.baseline_run && resolve(config.folder, given.baseline_run);
  const games = await chosenGames(flags, config);
  const shown = withConfig(flags, config, games);
  const options = {
    ...conditionsOf(shown),
    config,
    games,
    candidate,
    baseline: flags.baseline ?? given.baseline,
    baselineRef: flags.baselineRef ?? given.baseline_ref,
    opponents: flags.opponent ?? given.opponents,
    baselineRun: flags.baselineRun ?? storedRun,
    expect: flags.expect ?? given.expect,
    margin: flags.margin ?? given.margin,
    cap: flags.cap ?? given.cap,
    maxRounds: flags.maxRounds ?? given.max_rounds,
    inconclusive: flags.inconclusive ?? given.inconclusive,
    maxIllegal: flags.maxIllegal ?? given.max_illegal,
    maxCost: flags.maxCost ?? given.max_cost,
    maxSeconds: flags.maxSeconds ?? given.max_seconds,
    seed: shown.seed,
    out: flags.out,
  };
  if (flags.dryRun) return showDryRun(await dryRunGate(options), flags, describe);
  return showGate(shown, (conditions) => runGate({ ...options, ...conditions }));
}

export function register(program: Command): void {
  const target = agentCommand(
    program,
    "gate [config]",
    "test an agent for regressions against a baseline, for CI",
    [
      "gate --game connect4 --candidate bot:greedy --baseline bot:search",
      "gate --game leduc --candidate new --baseline old --opponent bot:equilibrium --junit gate.xml",
    ],
  );
  withSeatsFlag(withGameFlags(target))
    .option("--candidate <agent>", "the agent under test")
    .option("--baseline <agent>", "the agent to compare it with")
    .option(
      "--opponent <agent>",
      "both play this agent instead of each other; repeatable",
      repeated,
    )
    .option("--baseline-ref <ref>", "take the baseline and its files from this git commit")
    .option("--baseline-run <run>", "reuse a stored run's seeds and baseline matches")
    .option(
      "--expect <result>",
      "what a pass must show: not-worse (default) or better",
      choice("expectation", ["not-worse", "better"]),
    )
    .option(
      "--margin <score>",
      "smallest change in mean score to detect (default: 0.15, where a win is 1; for chips or points, the game's own)",
      positive,
    )
    .option("--cap <score>", "limit on how many chips or points one round can count for", positive)
    .option("--max-rounds <n>", "maximum rounds of each game (default: 500)", count)
    .option(
      "--inconclusive <result>",
      "treat no verdict as pass (exit 0) or fail (exit 1), instead of exit 3",
      choice("result", ["pass", "fail"]),
    )
    .option(
      "--max-illegal <rate>",
      "fail if the candidate averages more illegal attempts per move",
      nonNegative,
    )
    .option("--max-cost <usd>", "fail if it averages more dollars per move", positive)
    .option("--max-seconds <seconds>", "fail if it averages more seconds per move", positive)
    .option("--dry-run", "estimate the matches and cost, without playing");
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(withReportFlags(target))))).action(gate);
}

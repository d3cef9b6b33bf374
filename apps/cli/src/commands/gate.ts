import { resolve } from "node:path";
import { InputError, printable } from "@tiltyard/engine";
import { loadConfig } from "@tiltyard/host";
import { dryRunGate, type GateDryRun, type GateOptions, runGate } from "@tiltyard/tournament";
import { type Command, Option } from "commander";
import {
  command,
  count,
  numberFlag,
  positive,
  repeated,
  withJson,
  withPlayFlags,
} from "../flags.ts";
import { print, printJson } from "../output.ts";
import {
  chosenGames,
  type GameFlags,
  withGameFlags,
  withOutsideFlags,
  withRunFlags,
} from "../run-flags.ts";
import { spendingLines } from "../show-dry-run.ts";
import { type GateOutputs, showGate } from "../show-gate.ts";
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

const rate = numberFlag("a number from 0", (value) => value >= 0);

function describe(plan: GateDryRun): string {
  const span = ({ low, typical, high }: GateDryRun["matches"]) =>
    `about ${typical} (${low} in a clear case, ${high} in a close one)`;
  const candidate = plan.expect === "better" ? "is better by the margin" : "has not changed";
  const lines = [
    `A verdict, for a candidate that ${candidate}, should take:`,
    ...plan.games.map(({ game, rounds }) => `Rounds:       ${game}: ${span(rounds)}`),
    `Matches:      ${span(plan.matches)}${plan.played > 0 ? `, beside ${plan.played} already played` : ""}`,
    ...spendingLines(plan, "how close the case is and how long the models think"),
    ...plan.warnings,
  ];
  return printable(lines.join("\n"));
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
  if (!flags.dryRun) {
    return showGate(shown, (conditions) => runGate({ ...options, ...conditions }));
  }
  const plan = await dryRunGate(options);
  if (flags.json) printJson(plan);
  else print(describe(plan));
}

export function register(program: Command): void {
  const target = command(
    program,
    "gate [config]",
    "tell whether an agent has got worse, or better",
    [
      "gate --game connect4 --candidate bot:greedy --baseline bot:search",
      "gate --game leduc --candidate new --baseline old --opponent bot:equilibrium --junit gate.xml",
    ],
  );
  withGameFlags(target)
    .option("--candidate <agent>", "the agent under test")
    .option("--baseline <agent>", "the agent that it must not be worse than")
    .option("--opponent <agent>", "both play this agent instead of each other", repeated)
    .option("--baseline-ref <ref>", "take the baseline and its files from this git commit")
    .option("--baseline-run <run>", "reuse a stored run's seeds and baseline matches")
    .addOption(
      new Option("--expect <result>", "what a pass must show (default: not-worse)").choices([
        "not-worse",
        "better",
      ]),
    )
    .option("--margin <score>", "the drop or gain to look for (default: 0.15 of a win)", positive)
    .option("--cap <score>", "the most that one round counts in chips or points", positive)
    .option("--max-rounds <n>", "the most rounds of each game (default: 500)", count)
    .addOption(
      new Option("--inconclusive <as>", "exit 0 or 1 on no verdict, instead of 3").choices([
        "pass",
        "fail",
      ]),
    )
    .option("--max-illegal <rate>", "the most refused attempts for each move", rate)
    .option("--max-cost <usd>", "the most dollars for each move", positive)
    .option("--max-seconds <seconds>", "the most seconds for each move", positive)
    .option("--dry-run", "print what a verdict should take and cost, and play nothing")
    .option("--junit <file>", "write JUnit XML")
    .option("--summary <file>", "write the Markdown summary here too");
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(target)))).action(gate);
}

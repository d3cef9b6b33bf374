import { at, printable } from "@tiltyard/engine";
import {
  configuredAgents,
  type Diagnosis,
  DOCTOR_TURNS,
  diagnose,
  loadConfig,
} from "@tiltyard/host";
import { dollars, plural } from "@tiltyard/tournament";
import type { Command } from "commander";
import { EXIT, exitFor, interruption } from "../exit.ts";
import {
  agentCommand,
  count,
  type PlayFlags,
  withConfigFlag,
  withJson,
  withPlayFlags,
} from "../flags.ts";
import { notify, painter, print, printJson } from "../output.ts";

interface Flags extends PlayFlags {
  game?: string;
  turns?: number;
  config?: string;
}

function describe(diagnosis: Diagnosis): string {
  const { agent, game, moves, seconds_a_move: seconds, cost_usd: cost, problems } = diagnosis;
  const paint = painter(process.stdout);
  const figures = [
    `${plural(moves, "legal move")} in ${game}`,
    seconds !== null && `${seconds.toFixed(1)} s per move`,
    cost !== 0 && (cost === null ? "cost unknown" : `${dollars(cost)} in total`),
  ];
  const lines = [
    `${agent}: ${figures.filter(Boolean).join(", ")}.`,
    ...problems.map((problem) => `${paint("red", "Problem:")} ${printable(problem)}`),
    ...diagnosis.notes.map((note) => `${paint("yellow", "Note:")} ${note}`),
    problems.length === 0 && paint("green", "It is ready to play."),
    `Log: ${diagnosis.log}`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function register(program: Command): void {
  const summary = "check an agent's setup by playing a few turns";
  const doctor = agentCommand(program, "doctor <agent>", summary, [
    "doctor ollama:llama3.2:3b",
    "doctor 'exec:python agent.py' --game clash",
  ]);
  withJson(withConfigFlag(withPlayFlags(doctor)))
    .option("--game <game>", "game to play (default: connect4, or chess for a uci: engine)")
    .option("--turns <n>", `how many turns to play (default: ${DOCTOR_TURNS})`, count)
    .action(async (spec: string, flags: Flags) => {
      const config = await loadConfig(flags.config);
      const diagnosis = await diagnose({
        agent: at(configuredAgents([spec], config), 0),
        game: flags.game,
        turns: flags.turns,
        clock: flags.clock ?? config.clock,
        budget: flags.budget ?? config.budget,
        signal: interruption(),
        notify,
      });
      if (flags.json) printJson(diagnosis);
      else print(describe(diagnosis));
      if (diagnosis.stopped) process.exitCode = exitFor(diagnosis.stopped);
      else if (diagnosis.problems.length > 0) process.exitCode = EXIT.failed;
    });
}

import { InputError } from "@tiltyard/engine";
import { loadConfig, loadPrices, resumeMatch } from "@tiltyard/host";
import { isRun, readPlans } from "@tiltyard/store";
import { resumeGate, resumeTournament } from "@tiltyard/tournament";
import type { Command } from "commander";
import { command, loadGames, withGameModules } from "../flags.ts";
import { withExecutorFlags, withWaitFlag } from "../run-flags.ts";
import { type GateOutputs, showGate, withReportFlags } from "../show-gate.ts";
import { type MatchFlags, showMatch, withMatchFlags } from "../show-match.ts";
import { conditionsOf, showTournament } from "../show-run.ts";

interface Flags extends MatchFlags, GateOutputs {
  trust?: boolean;
  game?: string[];
}

async function resume(source: string, given: Flags): Promise<void> {
  const stored = {
    games: await loadGames(given.game),
    trust: given.trust,
    prices: await loadPrices(),
  };
  const isGate = readPlans(source).at(-1)?.kind === "gate";
  if (!isGate && (given.junit ?? given.summary) !== undefined) {
    throw new InputError(`--junit and --summary are for a gate, and ${source} holds none.`);
  }
  if (!isRun(source)) {
    await showMatch(given, {}, (conditions) => resumeMatch(source, { ...conditions, ...stored }));
    return;
  }
  // The allowed host names and origins come from the config, never from a stored run.
  const { hosts, cors } = given.host === undefined ? given : await loadConfig();
  const flags = { ...given, games: stored.games, hosts, cors };
  if (isGate) {
    return showGate(flags, (conditions) =>
      resumeGate(source, { ...conditionsOf(flags), ...conditions, ...stored }),
    );
  }
  return showTournament(flags, (conditions) =>
    resumeTournament(source, { ...conditions, ...stored }),
  );
}

export function register(program: Command): void {
  const target = command(
    program,
    "resume <source>",
    "resume an unfinished match, tournament or gate",
    ["resume match.jsonl", "resume my-run --budget 25"],
  );
  withMatchFlags(target, true);
  withGameModules(withReportFlags(withWaitFlag(withExecutorFlags(target))))
    .option(
      "--trust",
      "allow agents from another machine's log to run their commands and use your API keys",
    )
    .action(resume);
}

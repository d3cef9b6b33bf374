import { loadConfig, loadPrices, resumeMatch } from "@tiltyard/host";
import { isRun, readPlans } from "@tiltyard/store";
import { resumeGate, resumeTournament } from "@tiltyard/tournament";
import type { Command } from "commander";
import { command, loadGames, withGameModules } from "../flags.ts";
import { withExecutorFlags, withWaitFlag } from "../run-flags.ts";
import { showGate } from "../show-gate.ts";
import { type MatchFlags, showMatch, withMatchFlags } from "../show-match.ts";
import { conditionsOf, type ShowFlags, showTournament } from "../show-run.ts";

interface Flags extends MatchFlags, ShowFlags {
  trust?: boolean;
  game?: string[];
}

async function resume(source: string, given: Flags): Promise<unknown> {
  const stored = {
    games: await loadGames(given.game),
    trust: given.trust,
    prices: await loadPrices(),
  };
  if (!isRun(source)) {
    return showMatch(given, {}, (conditions) => resumeMatch(source, { ...conditions, ...stored }));
  }
  // The names by which a listener may be reached are not a run's to say.
  const { hosts, cors } = given.host === undefined ? given : await loadConfig();
  const flags = { ...given, games: stored.games, hosts, cors };
  if (readPlans(source).at(-1)?.kind === "gate") {
    return showGate(flags, (conditions) =>
      resumeGate(source, { ...conditionsOf(flags), ...conditions, ...stored }),
    );
  }
  return showTournament(flags, (conditions) =>
    resumeTournament(source, { ...conditions, ...stored }),
  );
}

export function register(program: Command): void {
  const target = command(program, "resume <source>", "resume an unfinished log or run", [
    "resume match.jsonl",
    "resume my-run --budget 25",
  ]);
  withGameModules(withWaitFlag(withExecutorFlags(withMatchFlags(target))))
    .option("--trust", "run the commands and send the keys of agents that you did not set up here")
    .action(async (source: string, flags: Flags) => void (await resume(source, flags)));
}

import { gameEntry, loadConfig } from "@tiltyard/host";
import { runWorker } from "@tiltyard/queue";
import type { Command } from "commander";
import { withDiagnostics } from "../diagnostics.ts";
import { exitFor, interruption } from "../exit.ts";
import {
  agentCommand,
  count,
  loadGames,
  positive,
  repeated,
  withGameModules,
  withJson,
} from "../flags.ts";
import { notify, printJson } from "../output.ts";
import { chosenAgents } from "../run-flags.ts";

interface Flags {
  queue: string;
  agent?: string[];
  game?: string[];
  concurrency?: number;
  lease?: number;
  budget?: number;
  json?: boolean;
}

export function register(program: Command): void {
  const worker = agentCommand(
    program,
    "worker [config]",
    "play matches for runs that were started with --queue",
    [
      "worker --queue redis://127.0.0.1:6379",
      "worker gpu-box.yaml --queue redis://lab-server:6379 --concurrency 4",
    ],
  );
  withJson(withGameModules(worker))
    .requiredOption("--queue <url>", "the Redis or Valkey server")
    .option(
      "--agent <agent>",
      "an agent that this worker can run (default: the config's); repeatable",
      repeated,
    )
    .option("--concurrency <n>", "matches to play at once (default: 8)", count)
    .option(
      "--lease <seconds>",
      "time without a heartbeat before its matches go to another worker (default: 30)",
      positive,
    )
    .option(
      "--budget <usd>",
      "spending cap for this worker, in addition to each run's own",
      positive,
    )
    .action(async (path: string | undefined, flags: Flags) => {
      const config = await loadConfig(path);
      const named = (await loadGames(flags.game)).map((game) => gameEntry(game));
      const entries = [...named, ...config.games];
      const report = await runWorker({
        ...flags,
        agents: chosenAgents(flags, config),
        games: entries.map(({ game }) => game),
        signal: interruption(),
        notify: withDiagnostics(notify),
      });
      if (flags.json) printJson(report);
      else notify(`Matches finished: ${report.matches}`);
      if (!report.stopped) return;
      notify(`Stopped: ${report.stopped.message}`);
      process.exitCode = exitFor(report.stopped.cause);
    });
}

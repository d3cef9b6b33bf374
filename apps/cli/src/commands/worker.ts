import { gameEntry, loadConfig } from "@tiltyard/host";
import { runWorker } from "@tiltyard/queue";
import type { Command } from "commander";
import { withDiagnostics } from "../diagnostics.ts";
import { exitFor, interruption } from "../exit.ts";
import {
  command,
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
  const worker = command(program, "worker [config]", "play the matches of runs that use --queue", [
    "worker --queue redis://127.0.0.1:6379",
    "worker gpu-box.yaml --queue redis://lab-server:6379 --concurrency 4",
  ]);
  withJson(withGameModules(worker))
    .requiredOption("--queue <url>", "the Redis or Valkey server")
    .option(
      "--agent <agent>",
      "an agent to offer, in place of the config's; may be repeated",
      repeated,
    )
    .option("--concurrency <n>", "matches in play at once (default: 8)", count)
    .option("--lease <seconds>", "silence after which its matches move on (default: 30)", positive)
    .option("--budget <usd>", "a cap on this worker's spending, beside that of each run", positive)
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

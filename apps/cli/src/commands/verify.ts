import { printable } from "@tiltyard/engine";
import { type LogVerdict, verifyPath } from "@tiltyard/review";
import { plural } from "@tiltyard/tournament";
import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import { command, loadGames, withGameModules, withJson } from "../flags.ts";
import { logSource } from "../log-source.ts";
import { painter, print, printJson } from "../output.ts";

interface Flags {
  rerun?: boolean;
  game?: string[];
  json?: boolean;
}

const paint = painter(process.stdout);

function describe(verdict: LogVerdict): string {
  if (verdict.status !== "failed") {
    return `${paint("yellow", "unfinished")}  ${printable(verdict.file)}: valid for ${plural(verdict.moves, "move")}, but it has no result`;
  }
  return `${paint("red", "failed")}  ${printable(`${verdict.file}, line ${verdict.line}: ${verdict.fault}`)}`;
}

export function register(program: Command): void {
  const verify = command(
    program,
    "verify <paths...>",
    "check that logs replay to their recorded results",
    ["verify match.jsonl", "verify --rerun golden/"],
  );
  withGameModules(withJson(verify))
    .option("--rerun", "also check that the prompts to models are unchanged; makes no API call")
    .action(async (paths: string[], flags: Flags) => {
      const options = { games: await loadGames(flags.game), rerun: flags.rerun };
      const totals = { verified: 0, unfinished: 0, failed: 0, moves: 0, calls: 0 };
      const problems: LogVerdict[] = [];
      for (const path of paths) {
        for await (const verdict of verifyPath(logSource(path), options)) {
          totals[verdict.status]++;
          totals.calls += verdict.calls ?? 0;
          if (verdict.status === "verified") totals.moves += verdict.moves;
          else if (flags.json) problems.push(verdict);
          else print(describe(verdict));
        }
      }
      const { verified, unfinished, failed, moves, calls } = totals;
      process.exitCode = failed > 0 ? EXIT.failed : unfinished > 0 ? EXIT.stoppedShort : EXIT.done;
      if (flags.json) return printJson({ ok: failed + unfinished === 0, ...totals, problems });
      const logs = verified + unfinished + failed;
      const rerun = flags.rerun ? `, ${calls} model calls with the same prompts` : "";
      print(
        `${verified} of ${logs} ${logs === 1 ? "log" : "logs"} verified: ${moves} moves${rerun}.`,
      );
    });
}

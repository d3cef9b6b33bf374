import { once } from "node:events";
import { type AnyGame, InputError, parseLog } from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import { serveReplay } from "@tiltyard/serve";
import type { StoredLog } from "@tiltyard/store";
import { logsAt } from "@tiltyard/tournament";
import type { Command } from "commander";
import { showPage } from "../browser.ts";
import { EXIT, interruption } from "../exit.ts";
import { command, index, loadGames, port, withGameModules } from "../flags.ts";
import { logSource } from "../log-source.ts";
import { notify, painter, print } from "../output.ts";
import { type Replay, replayFrames, replayText } from "../replay-frames.ts";
import { playReplays } from "../replay-player.ts";

interface Flags {
  print?: boolean;
  seat?: number;
  web?: boolean;
  port?: number;
  game?: string[];
}

async function inBrowser(source: string, games: AnyGame[], flags: Flags): Promise<void> {
  const served = await serveReplay(source, { games, port: flags.port });
  const stop = once(interruption(), "abort");
  try {
    await showPage(flags.seat === undefined ? served.url : `${served.url}#view=${flags.seat}`);
    await served.read();
    notify("Ctrl-C stops it.");
    await stop;
  } finally {
    await served.close();
  }
}

async function inTerminal(source: string, games: AnyGame[], flags: Flags): Promise<void> {
  const paint = painter(process.stdout);
  const reader = flags.seat ?? null;
  function replayOf({ text }: StoredLog): Replay {
    const log = parseLog(text);
    const seats = log.header.agents.length;
    if (reader !== null && reader >= seats)
      throw new InputError(`The match has seats 0 to ${seats - 1}.`);
    return replayFrames(gameOfLog(log.header, games), log, paint);
  }
  const logs = logsAt(source);
  if (!flags.print && process.stdout.isTTY && process.stdin.isTTY) {
    const read: StoredLog[] = [];
    const load = (position: number) => {
      const stored = read[position] ?? logs.next().value;
      if (stored) read[position] = stored;
      return stored && replayOf(stored);
    };
    return playReplays(load, paint, reader);
  }
  for (const stored of logs) {
    const replay = replayOf(stored);
    const { fault } = replay;
    print(replayText(replay, reader));
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
    if (!fault) continue;
    notify(`error: ${stored.file}, line ${stored.line + fault.line - 1}: ${fault.fault}`);
    process.exitCode = EXIT.failed;
  }
}

export function register(program: Command): void {
  const replay = command(
    program,
    "replay <source>",
    "replay a log, run or arena, in the terminal or a browser",
    ["replay demo", "replay match.jsonl --seat 0", "replay my-run --web"],
  );
  withGameModules(replay)
    .option("--print", "print the whole replay instead of stepping through it")
    .option("--seat <seat>", "show only what this seat (from 0) could see", index)
    .option("--web", "show it in a browser")
    .option("--port <port>", "port for --web (default: a free one)", port)
    .action(async (source: string, flags: Flags) => {
      await (flags.web ? inBrowser : inTerminal)(
        logSource(source),
        await loadGames(flags.game),
        flags,
      );
    });
}

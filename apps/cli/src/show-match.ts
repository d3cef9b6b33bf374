import type { LiveMatch } from "@tiltyard/arena";
import { type AnyGame, isHuman, type Line } from "@tiltyard/engine";
import { type Config, isGuest, type MatchOptions, type MatchReport } from "@tiltyard/host";
import { watchMatches } from "@tiltyard/serve";
import type { Command } from "commander";
import { showPage } from "./browser.ts";
import { Commentary } from "./commentary.ts";
import { exitFor, interruption } from "./exit.ts";
import {
  type ListenFlags,
  type PlayFlags,
  withJson,
  withListenFlags,
  withPlayFlags,
} from "./flags.ts";
import { resumeCommand } from "./follow-ups.ts";
import { Person } from "./human.ts";
import { notify, painter, printJson } from "./output.ts";

type Conditions = Pick<
  MatchOptions,
  "budget" | "clock" | "signal" | "human" | "notify" | "onStart" | "listen" | "data"
>;

export interface MatchFlags extends PlayFlags, ListenFlags {
  watch?: boolean;
}

/** The flags of every command that shows a single match. */
export function withMatchFlags(target: Command, resuming = false): Command {
  return withJson(withListenFlags(withPlayFlags(target, resuming))).option(
    "--watch",
    "also watch it live in a browser",
  );
}

/** Writes what has happened in a match, and from then on what does. */
function narrate(match: LiveMatch, commentary: Commentary, write: (text?: string) => void): void {
  const { referee } = match;
  // A person is shown their own view on their turn, so only the last board is drawn for them.
  const drawsEach = !referee.header.agents.some(isHuman);
  let drawn = -1;
  function show(lines: readonly Line[]): void {
    const result = lines.find((line) => line.type === "result");
    for (const line of lines) {
      commentary.count(line);
      if (line !== result) write(commentary.describe(line));
    }
    if (drawn !== referee.steps.length && (drawsEach || result))
      write(`\n${commentary.board(null)}\n`);
    drawn = referee.steps.length;
    if (result) write(commentary.describe(result));
  }
  show(match.lines);
  match.listen(show);
}

/** Runs a match, draws it as it is played, and sets the exit code. */
export async function showMatch(
  flags: MatchFlags,
  config: Partial<Config>,
  play: (conditions: Conditions) => Promise<MatchReport>,
): Promise<MatchReport> {
  const stream = flags.json ? process.stderr : process.stdout;
  const write = (text?: string) => text && stream.write(`${text}\n`);
  const signal = interruption();
  const person = new Person(stream, signal);
  const watch = flags.watch ? await watchMatches({}) : undefined;
  let games: AnyGame[] = [];
  let commentary: Commentary | undefined;

  async function onStart(match: LiveMatch): Promise<void> {
    const { referee } = match;
    games = [referee.game];
    // A guest may be able to read this terminal.
    const hasSecrets = referee.game.hidden || referee.toMove.length > 1;
    const hideMoves = hasSecrets && referee.header.agents.some(isGuest);
    const current = new Commentary(referee, painter(stream), hideMoves);
    commentary = current;
    person.follow(referee, (text) => current.colour(text));
    narrate(match, current, write);
    // A match of bots would be over before the page had loaded.
    if (watch && (await showPage(watch.add(match)))) await watch.viewer();
  }

  const conditions = {
    budget: flags.budget ?? config.budget,
    clock: flags.clock ?? config.clock,
    listen: { host: flags.host, port: flags.port, hosts: config.hosts, cors: config.cors },
    data: flags.data,
    signal,
    human: person.choose,
    notify,
    onStart,
  };
  const report = await play(conditions).finally(() => {
    person.close();
    return watch?.close();
  });
  for (const line of commentary?.bill() ?? []) write(line);
  if (report.result) write(`Seed: ${report.seed}`);
  if (report.log) write(`Log: ${report.log}`);
  if (report.stopped && report.log) {
    notify(`To resume: ${resumeCommand(report.log, report.stopped.cause, { ...flags, games })}`);
    process.exitCode = exitFor(report.stopped.cause);
  }
  if (flags.json) printJson(report);
  return report;
}

import type { LiveMatch } from "@tiltyard/arena";
import { type AnyGame, isHuman, oneLine, printable } from "@tiltyard/engine";
import type { Config, GameEntry } from "@tiltyard/host";
import { queueWorkers } from "@tiltyard/queue";
import { type Watch, watchMatches } from "@tiltyard/serve";
import {
  type RunConditions,
  type RunHooks,
  stageLines,
  type TournamentReport,
  type TournamentState,
} from "@tiltyard/tournament";
import { showPage } from "./browser.ts";
import { withDiagnostics } from "./diagnostics.ts";
import { exitFor, interruption } from "./exit.ts";
import { resumeCommand } from "./follow-ups.ts";
import { Person } from "./human.ts";
import { notify, painter, print, printJson } from "./output.ts";
import { TournamentProgress } from "./progress.ts";
import { ProgressBar } from "./progress-bar.ts";
import type { OutsideFlags, RunFlags } from "./run-flags.ts";
import { standingsTable } from "./standings-table.ts";

export interface ShowFlags extends RunFlags, OutsideFlags {
  watch?: boolean;
  /** Games that are not built in. */
  games?: readonly AnyGame[];
}

type Conditions = RunConditions & RunHooks<TournamentState>;

/** Fills in from the config what the flags leave out. `games` are those to be played. */
export function withConfig<Flags extends ShowFlags>(
  flags: Flags,
  config: Config,
  games: readonly GameEntry[],
): Flags {
  return {
    ...flags,
    seed: flags.seed ?? config.seed,
    budget: flags.budget ?? config.budget,
    clock: flags.clock ?? config.clock,
    jobs: flags.jobs ?? config.jobs,
    hosts: config.hosts,
    cors: config.cors,
    games: games.map(({ game }) => game),
  };
}

export function conditionsOf(flags: ShowFlags): RunConditions & Pick<RunHooks, "workers"> {
  const { budget, clock, jobs, concurrency, queue, data, wait, host, port, hosts, cors } = flags;
  return {
    budget,
    clock,
    jobs,
    concurrency,
    workers: queueWorkers(queue),
    data,
    wait,
    listen: { host, port, hosts, cors },
  };
}

/** Runs a tournament with its progress shown, prints the standings, and sets the exit code. */
export async function showTournament(
  flags: ShowFlags,
  play: (conditions: Conditions) => Promise<TournamentReport>,
): Promise<void> {
  const signal = interruption();
  const person = new Person(flags.json ? process.stderr : process.stdout, signal);
  let progress: ProgressBar | undefined;
  let watch: Watch | undefined;

  async function onStart(state: TournamentState): Promise<void> {
    notify(`Run: ${state.run.path}`);
    if (flags.watch) {
      watch = await watchMatches({ games: flags.games });
      watch.addRun({ run: state.run, standings: () => state.scoreboard.report() });
      if (await showPage(watch.url)) await watch.viewer();
    }
    const prompts = state.run.plan.agents.some(isHuman);
    progress = new ProgressBar(new TournamentProgress(state), prompts);
  }

  function onMatch(match: LiveMatch): void {
    watch?.add(match);
    const { game, header } = match.referee;
    if (!header.agents.some(isHuman)) return;
    person.follow(match.referee);
    notify(`\n${game.name}: ${header.agents.map(({ name }) => name).join(" v ")}`);
  }

  const report = await play({
    ...conditionsOf(flags),
    keepMatches: flags.watch,
    signal,
    onStart,
    onMatch,
    human: person.choose,
    notify: withDiagnostics((text) => {
      progress?.erase();
      notify(text);
    }),
  }).finally(() => {
    progress?.close();
    person.close();
    return watch?.close();
  });

  if (flags.json) {
    printJson(report);
  } else {
    const stages = stageLines(report);
    if (stages.length > 0) print(`${printable(stages.join("\n"))}\n`);
    print(standingsTable(report, painter(process.stdout)));
    if (report.absent.length > 0) print(printable(`Absent: ${report.absent.join(", ")}`));
  }
  if (!report.stopped) return;
  notify(`Stopped: ${oneLine(report.stopped.message, 1000)}`);
  notify(`To resume: ${resumeCommand(report.run, report.stopped.cause, flags)}`);
  process.exitCode = exitFor(report.stopped.cause);
}

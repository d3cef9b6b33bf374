import type { Stopped } from "../executors/executor.ts";
import { knockoutWinner, type Staged } from "../results/stages.ts";
import { playRun } from "../runs/play-run.ts";
import {
  type ResumeRunOptions,
  type RunConditions,
  type RunHooks,
  type RunState,
  storedContents,
} from "../runs/request.ts";
import { AdaptiveSchedule } from "../schedule/adaptive.ts";
import { schedule } from "../schedule/formats.ts";
import { passOf } from "../schedule/pass.ts";
import { settingsOf } from "../schedule/settings.ts";
import type { Standings } from "../standings/standings.ts";
import { adaptiveOptions, historyOf, notingShortfalls } from "./adaptive-run.ts";
import {
  entriesOf,
  requestOf,
  type TournamentOptions,
  type TournamentRequest,
  tournamentRequest,
} from "./request.ts";

export interface TournamentReport extends Standings, Staged {
  /** The run's folder. */
  run: string;
  /** The outside agents whose matches were skipped because they were absent. */
  absent: string[];
  /** Why the run was cut short. It can be resumed. */
  stopped?: Stopped;
}

/** A tournament in play. */
export interface TournamentState extends RunState {
  /** How many matches it holds when complete. Null when results or the budget decide that. */
  total: number | null;
}

type Hooks = RunHooks<TournamentState>;

async function playAdaptive(
  request: TournamentRequest,
  options: RunConditions & Hooks,
): Promise<TournamentReport> {
  const source = new AdaptiveSchedule(await adaptiveOptions(request));
  const { run, scoreboard, stopped, absent } = await playRun(request, source, {
    ...options,
    onStart(state) {
      source.resume(historyOf(state.run));
      return options.onStart?.({ ...state, total: null });
    },
  });
  const report = scoreboard.report();
  const noted = stopped ? report : notingShortfalls(report, request);
  return { ...noted, run: run.path, absent, stopped };
}

async function play(
  request: TournamentRequest,
  options: RunConditions & Hooks,
): Promise<TournamentReport> {
  const { format, rounds, deciding = 0, until_spent } = request.plan.settings;
  if (format === "adaptive") return playAdaptive(request, options);
  const entries = entriesOf(request);
  const source = schedule(format, entries);
  const matches = passOf(format, entries).reduce((sum, round) => sum + round.matches, 0);
  const total = until_spent ? null : matches * Math.max(rounds, deciding);
  const { run, scoreboard, stopped, absent } = await playRun(request, source, {
    ...options,
    onStart: (state) => options.onStart?.({ ...state, total }),
  });
  const { stages } = source;
  const report = scoreboard.report();
  const decided = format === "knockout" && !stopped;
  return {
    ...report,
    run: run.path,
    stages: stages.length > 0 ? stages : undefined,
    winner: decided ? knockoutWinner(stages, report) : undefined,
    absent,
    stopped,
  };
}

/** Plays a tournament, or resumes the one in `out`. */
export async function runTournament(options: TournamentOptions & Hooks): Promise<TournamentReport> {
  return play(await tournamentRequest(options), options);
}

export async function resumeTournament(
  out: string,
  options: ResumeRunOptions & Hooks = {},
): Promise<TournamentReport> {
  return play(requestOf(storedContents(out, options, settingsOf), { ...options, out }), options);
}

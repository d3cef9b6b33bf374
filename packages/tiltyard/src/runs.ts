// The functions that play a run, with `queue` turned into the workers that a run is handed.
import { queueWorkers } from "@tiltyard/queue";
import { gradeLogs } from "@tiltyard/review";
import * as runs from "@tiltyard/tournament";
import { knownOptions } from "./option-names.ts";

interface Queued {
  /** The URL of a queue server, whose workers play the matches. */
  queue?: string;
}

export type TournamentOptions = runs.TournamentOptions & Queued;
export type RateOptions = Omit<
  TournamentOptions,
  "format" | "rounds" | "stages" | "anchor" | "levels"
>;
export type GateOptions = runs.GateOptions & Queued;
export type ResumeRunOptions = runs.ResumeRunOptions & Queued;

function withWorkers<Options extends Queued>(options: Options) {
  return { ...options, workers: queueWorkers(options.queue) };
}

/** Plays a tournament, or resumes the one in `out`. Bad input throws before anything is spent. */
export async function runTournament(options: TournamentOptions): Promise<runs.TournamentReport> {
  return runs.runTournament(withWorkers(knownOptions("tournament", options)));
}

/** Rates agents on each game's fixed scale, by an adaptive tournament with its levels seated. */
export async function rateAgents(options: RateOptions): Promise<runs.TournamentReport> {
  return runTournament({ ...options, levels: true });
}

/** Resumes a tournament with the settings that it last had. */
export async function resumeTournament(
  path: string,
  options: ResumeRunOptions = {},
): Promise<runs.TournamentReport> {
  return runs.resumeTournament(path, withWorkers(knownOptions("resumeTournament", options)));
}

/** What a tournament would play and cost. It calls no model and writes no run. */
export async function dryRun(options: TournamentOptions): Promise<runs.DryRun> {
  return runs.dryRun(withWorkers(knownOptions("tournament", options)));
}

/** Plays until it is known whether the candidate is worse. Bad input throws before anything is spent. */
export async function runGate(options: GateOptions): Promise<runs.GateReport> {
  return runs.runGate({ ...withWorkers(knownOptions("gate", options)), grade: gradeLogs });
}

/** What a gate's verdict should take and cost. It calls no model and writes no run. */
export async function dryRunGate(options: GateOptions): Promise<runs.GateDryRun> {
  return runs.dryRunGate(withWorkers(knownOptions("gate", options)));
}

/** Resumes a gate that was cut short. */
export async function resumeGate(
  path: string,
  options: ResumeRunOptions & Pick<GateOptions, "replayCommand"> = {},
): Promise<runs.GateReport> {
  return runs.resumeGate(path, {
    ...withWorkers(knownOptions("resumeGate", options)),
    grade: gradeLogs,
  });
}

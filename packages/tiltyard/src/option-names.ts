// The options of each function that can spend money. JavaScript callers have no type checker, and
// an ignored `dryRun` or `game` would pay for something that they did not ask for.
import { InputError, unknownName } from "@tiltyard/engine";
import type { MatchOptions, ResumeOptions } from "@tiltyard/host";
import type { ForkOptions } from "@tiltyard/review";
import type * as runs from "@tiltyard/tournament";

/** The type checker holds each list to its interface, both ways. */
type Names<Options> = Record<keyof Options, true>;
type RunNames<Options> = Names<Options & Omit<runs.RunHooks, "workers"> & { queue?: string }>;

const host = {
  budget: true,
  clock: true,
  signal: true,
  human: true,
  notify: true,
  listen: true,
  data: true,
  onStart: true,
} as const;
const match = { agents: true, ...host, threads: true } as const;
const run = {
  games: true,
  ...host,
  jobs: true,
  concurrency: true,
  wait: true,
  queue: true,
  keepMatches: true,
  onMatch: true,
} as const;
const resume = { games: true, agents: true, trust: true, prices: true } as const;

const NAMES = {
  match: {
    game: true,
    options: true,
    opening: true,
    seed: true,
    out: true,
    ...match,
  } satisfies Names<MatchOptions>,
  fork: { at: true, games: true, out: true, ...match } satisfies Names<ForkOptions>,
  resumeMatch: { ...resume, ...match } satisfies Names<ResumeOptions>,
  tournament: {
    agents: true,
    format: true,
    rounds: true,
    untilSpent: true,
    precision: true,
    levels: true,
    stages: true,
    anchor: true,
    seed: true,
    out: true,
    ...run,
  } satisfies RunNames<runs.TournamentOptions>,
  gate: {
    candidate: true,
    baseline: true,
    baselineRef: true,
    baselineRun: true,
    opponents: true,
    config: true,
    expect: true,
    margin: true,
    cap: true,
    maxRounds: true,
    inconclusive: true,
    maxIllegal: true,
    maxCost: true,
    maxSeconds: true,
    replayCommand: true,
    seed: true,
    out: true,
    ...run,
  } satisfies RunNames<runs.GateOptions>,
  resumeTournament: { ...resume, ...run } satisfies RunNames<runs.ResumeRunOptions>,
  resumeGate: { ...resume, ...run, replayCommand: true } satisfies RunNames<
    runs.ResumeRunOptions & Pick<runs.GateOptions, "replayCommand">
  >,
};

/** Returns the options, or throws if one of them would be ignored. */
export function knownOptions<Options extends object>(
  kind: keyof typeof NAMES,
  options: Options,
): Options {
  const names = Object.keys(NAMES[kind]);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || names.includes(name)) continue;
    throw new InputError(unknownName("option", name, names));
  }
  return options;
}

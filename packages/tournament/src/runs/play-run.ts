import { isDeepStrictEqual } from "node:util";
import { InputError, isRemote } from "@tiltyard/engine";
import {
  Budget,
  checkAgents,
  chooserOf,
  gameOfLog,
  openResources,
  pricingByAgent,
  probeAgents,
  type Resources,
  Stop,
  trustAgents,
  trustBudget,
} from "@tiltyard/host";
import {
  freshName,
  isQueued,
  labelOf,
  queuedFile,
  type Run,
  RunWriter,
  readPlans,
  recordAbsences,
  setQueued,
} from "@tiltyard/store";
import type { Stopped } from "../executors/executor.ts";
import { LocalExecutor } from "../executors/local-executor.ts";
import { lockRun, readRun } from "../results/reading.ts";
import { Scoreboard } from "../results/scoreboard.ts";
import {
  matchesOf,
  type PlayedMatch,
  type RoundResult,
  type RoundSource,
  type ScheduledMatch,
} from "../round.ts";
import { RoundAdmission } from "./admission.ts";
import { dispatcherFor } from "./dispatcher.ts";
import {
  checkFitForWorkers,
  playingAgents,
  type RunConditions,
  type RunHooks,
  type RunRequest,
} from "./request.ts";
import { mayHaveChanged, reusable } from "./reuse.ts";
import { playRounds } from "./runner.ts";

interface RunOutcome {
  run: Run;
  scoreboard: Scoreboard;
  /** Why the schedule was cut short. The run can be resumed. */
  stopped?: Stopped;
  /** The outside agents whose matches were skipped because they were absent. */
  absent: string[];
}

function refuseUnseenChanges(request: RunRequest, { path, matches, unfinished }: Run): void {
  for (const agent of request.resuming ? [] : request.lineup.agents.filter(mayHaveChanged)) {
    const { name } = agent;
    const played = matches.some(({ seats }) => seats.some(({ agent }) => agent === name));
    if (!played && !unfinished.some(({ agents }) => agents.includes(name))) continue;
    if (chooserOf(agent)) {
      throw new InputError(
        `${name} is a function, so it may have changed since its matches in ${path}. If it has not, pass it to resumeTournament or resumeGate. Otherwise choose another out.`,
      );
    }
    throw new InputError(
      `${name} names no files, so it may have changed since its matches in ${path}. If it has not, run "tiltyard resume ${path}". Otherwise choose another --out.`,
    );
  }
}

/** Playing on without the lines that only the server holds would pay for their calls again. */
function refuseUncopied({ path, unfinished }: Run): void {
  if (unfinished.length === 0 || !isQueued(path)) return;
  throw new InputError(
    `The run in ${path} was cut off from its queue server, which may hold paid replies that the folder lacks. To collect them, run "tiltyard resume ${path} --queue URL". Once it has started, you can stop it with Ctrl-C and resume without --queue. If the server's data is gone, delete ${queuedFile(path)}.`,
  );
}

/** Finds what need not be played: the run's own finished matches, and those reused from another. */
function finder(
  { matches }: Run,
  reused?: (match: ScheduledMatch) => PlayedMatch | undefined,
): (match: ScheduledMatch) => PlayedMatch | undefined {
  const own = new Map(matches.map((entry) => [entry.id, entry]));
  return (match) => own.get(match.id) ?? reused?.(match);
}

async function checkReady(request: RunRequest, resources: Resources): Promise<void> {
  const seated = playingAgents(request);
  for (const entry of request.lineup.games) {
    await checkAgents(entry.game, playingAgents(request, labelOf(entry)), resources);
  }
  trustAgents(seated);
  await probeAgents(seated, resources).catch((error) => {
    throw error instanceof InputError || error instanceof Stop
      ? error
      : new Stop("provider", error.message);
  });
}

/** Opens the folder, whose lock the caller holds, and has a scoreboard follow it. */
function openRun(
  request: RunRequest,
  out: string,
  { keepMatches, workers }: RunConditions & RunHooks,
) {
  if (!isDeepStrictEqual(readPlans(out).at(-1), request.previous)) {
    throw new InputError(`Another process has just changed the run in ${out}. Try again.`);
  }
  const writer = new RunWriter(
    out,
    request.plan,
    (header) => gameOfLog(header, request.lineup.modules),
    (found) => {
      refuseUnseenChanges(request, found);
      if (!workers) refuseUncopied(found);
    },
  );
  if (!workers) setQueued(out, false);
  const scoreboard = new Scoreboard(writer.run);
  // What outside agents missed is found from what they played.
  const keep = keepMatches || writer.run.agents.some(isRemote);
  writer.onFinished = (entries) => {
    scoreboard.add(entries);
    if (keep) writer.run.matches.push(...entries);
  };
  return { writer, scoreboard };
}

function recordSkipped({ path, plan }: Run, { round, matches, absent = [] }: RoundResult): void {
  const skipped = matchesOf(plan, round)
    .filter(({ id }) => matches.every((played) => played.id !== id))
    .map(({ id, game, round, agents }) => ({
      id,
      game,
      round: round.id,
      agents: [...agents],
      absent,
    }));
  recordAbsences(path, skipped);
}

/** The same schedule, which also records, and adds to `absent`, the agents that did not come. */
function notingAbsence(source: RoundSource, run: Run, absent: Set<string>): RoundSource {
  return {
    next: () => source.next(),
    report(result) {
      for (const name of result.absent ?? []) absent.add(name);
      if (result.absent) recordSkipped(run, result);
      return source.report(result);
    },
  };
}

/**
 * Plays a schedule into a run's folder, or resumes the run that is there. Bad input, and a
 * provider that is not ready, throw before anything is written or spent.
 */
export async function playRun(
  request: RunRequest,
  source: RoundSource,
  options: RunConditions & RunHooks,
): Promise<RunOutcome> {
  const { plan, lineup, reuse } = request;
  const { concurrency, notify } = options;
  const out = request.out ?? freshName(plan.kind);
  const reused = reuse && reusable(readRun(reuse.path, lineup.modules), plan, reuse.agents);
  const halt = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, halt.signal]) : halt.signal;
  const budget = new Budget(plan.budget, 0, notify);
  const resources = openResources({ ...options, signal, threads: options.jobs !== 1 }, budget);
  const undo: (() => unknown)[] = [() => resources.close()];
  try {
    await (options.workers ? checkFitForWorkers(request) : checkReady(request, resources));
    const pricings = await pricingByAgent(
      lineup.agents.filter(({ name }) => !reuse?.agents.includes(name)),
    );
    const workers = await options.workers?.(notify);
    undo.push(() => workers?.close());
    undo.push(lockRun(out));
    const { writer, scoreboard } = openRun(request, out, options);
    undo.push(() => writer.close());
    const { run } = writer;
    trustBudget(plan.id, plan.budget);
    budget.charge(run.cost_usd);
    const executor =
      workers?.executor({ lineup, writer, budget, signal, concurrency, notify }) ??
      new LocalExecutor(lineup, writer, () => scoreboard.standings(), resources, options);
    undo.push(() => executor.close());
    await executor.open(source);
    await options.onStart?.({ run, budget, scoreboard });

    const absent = new Set<string>();
    const admission = new RoundAdmission(lineup, budget, run, pricings);
    const stored = finder(run, reused);
    const interrupt = () => halt.abort();
    const dispatcher = dispatcherFor({ lineup, executor, admission, stored, signal, interrupt });
    const stopped = await playRounds(plan, notingAbsence(source, run, absent), dispatcher);
    return { run, scoreboard, stopped, absent: [...absent].sort() };
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

import { InputError, isRemote } from "@tiltyard/engine";
import {
  Budget,
  checkAgents,
  chooserOf,
  gameOfLog,
  Hosting,
  probeAgents,
  Stop,
  tariffsOf,
  trustAgents,
  trustBudget,
} from "@tiltyard/host";
import { freshName, type Run, RunWriter, recordAbsence } from "@tiltyard/store";
import type { Stopped } from "../executors/executor.ts";
import { Lineup } from "../executors/lineup.ts";
import { LocalExecutor } from "../executors/local-executor.ts";
import type { PlayedMatch, RoundSource, ScheduledMatch } from "../round.ts";
import { Allowance } from "./allowance.ts";
import { dispatcherFor } from "./dispatcher.ts";
import { lockRun, readRun } from "./reading.ts";
import { checkFitForQueue, planOf, type RunRequest, seatedHere } from "./request.ts";
import { mayHaveChanged, reusable } from "./reuse.ts";
import { playRounds } from "./runner.ts";
import { Scoreboard } from "./scoreboard.ts";

interface RunOutcome {
  run: Run;
  scoreboard: Scoreboard;
  /** Why the schedule was cut short. The run can be continued. */
  stopped?: Stopped;
  /** The outside agents for want of whom matches were skipped. */
  absent: string[];
}

function refuseUnseenChanges(request: RunRequest, { path, matches, unfinished }: Run): void {
  for (const agent of request.resuming ? [] : request.agents.filter(mayHaveChanged)) {
    const { name } = agent;
    const played = matches.some(({ seats }) => seats.some(({ agent }) => agent === name));
    if (!played && !unfinished.some(({ agents }) => agents.includes(name))) continue;
    if (chooserOf(agent)) {
      throw new InputError(
        `${name} is a function, so it may have changed since its matches in ${path}. If it has not, pass it to resumeTournament or resumeGate. Otherwise choose another out.`,
      );
    }
    throw new InputError(
      `${name} names no files, so it may have changed since its matches in ${path}. If it has not, go on with "tiltyard resume ${path}". Otherwise choose another --out.`,
    );
  }
}

/** Finds what need not be played: the run's own finished matches, and those lent to it. */
function finder(
  { matches }: Run,
  lent?: (match: ScheduledMatch) => PlayedMatch | undefined,
): (match: ScheduledMatch) => PlayedMatch | undefined {
  const own = new Map(matches.map((entry) => [entry.id, entry]));
  return (match) => own.get(match.id) ?? lent?.(match);
}

async function checkReady(request: RunRequest, hosting: Hosting): Promise<void> {
  const seated = seatedHere(request);
  for (const { game } of request.games) await checkAgents(game, seated, hosting);
  trustAgents(seated);
  await probeAgents(seated, hosting).catch((error) => {
    throw error instanceof InputError || error instanceof Stop
      ? error
      : new Stop("provider", error.message);
  });
}

/** Opens the folder, whose lock the caller holds, and has a scoreboard follow it. */
function openRun(request: RunRequest, out: string) {
  const games = request.games.map(({ game }) => game);
  const writer = new RunWriter(
    out,
    // Made again under the lock, in case another process has just begun this run.
    planOf({ ...request, out }),
    (header) => gameOfLog(header, games),
    (found) => refuseUnseenChanges(request, found),
  );
  const scoreboard = new Scoreboard(writer.run);
  // What outside agents missed is found from what they played.
  const keep = request.keepMatches || writer.run.agents.some(isRemote);
  writer.onFinished = (entries) => {
    scoreboard.add(entries);
    if (keep) writer.run.matches.push(...entries);
  };
  return { writer, scoreboard };
}

/** The same schedule, which also records, and adds to `absent`, those whom it had to do without. */
function notingAbsence(source: RoundSource, run: Run, absent: Set<string>): RoundSource {
  return {
    next: () => source.next(),
    report(result) {
      for (const name of result.absent ?? []) absent.add(name);
      recordAbsence(run, result);
      return source.report(result);
    },
  };
}

/**
 * Plays a schedule into a run's folder, or goes on with the run that is there. Bad input, and a
 * provider that is not ready, throw before anything is written or spent.
 */
export async function playRun(request: RunRequest, source: RoundSource): Promise<RunOutcome> {
  const { reuse, agents } = request;
  const games = request.games.map(({ game }) => game);
  const out = request.out ?? freshName(request.kind);
  const draft = planOf(request);
  const lent = reuse && reusable(readRun(reuse.path, games), draft, reuse.agents);
  const halt = new AbortController();
  const signal = request.signal ? AbortSignal.any([request.signal, halt.signal]) : halt.signal;
  const budget = new Budget(draft.budget, 0, request.notify);
  const hosting = new Hosting({ ...request, budget, signal, threads: request.jobs !== 1 });
  const undo: (() => unknown)[] = [() => hosting.close()];
  try {
    await checkReady(request, hosting);
    const tariffs = await tariffsOf(agents.filter(({ name }) => !reuse?.agents.includes(name)));
    if (request.workers) await checkFitForQueue(request);
    const workers = await request.workers?.(request.notify);
    undo.push(() => workers?.close());
    undo.push(lockRun(out));
    const { writer, scoreboard } = openRun(request, out);
    undo.push(() => writer.close());
    const { run } = writer;
    const { plan } = run;
    trustBudget(plan.id, plan.budget);
    budget.spent = run.cost_usd;
    const lineup = new Lineup(request.games, agents, plan.clock);
    const { concurrency, notify } = request;
    const executor =
      workers?.executor({ lineup, writer, budget, signal, concurrency, notify }) ??
      new LocalExecutor(lineup, writer, () => scoreboard.standings(), hosting, request);
    undo.push(() => executor.close());
    await executor.open(source);
    await request.onStart?.({ run, budget, scoreboard });

    const absent = new Set<string>();
    const allowance = new Allowance(lineup, budget, run, tariffs);
    const stored = finder(run, lent);
    const interrupt = () => halt.abort();
    const dispatcher = dispatcherFor({ lineup, executor, allowance, stored, signal, interrupt });
    const stopped = await playRounds(plan, notingAbsence(source, run, absent), dispatcher);
    return { run, scoreboard, stopped, absent: [...absent].sort() };
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

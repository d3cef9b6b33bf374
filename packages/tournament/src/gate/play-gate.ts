import { InputError } from "@tiltyard/engine";
import { isUnmetered, Stop } from "@tiltyard/host";
import { labelOf } from "@tiltyard/store";
import { readRun } from "../results/reading.ts";
import { onceUnmetered } from "../results/unmetered.ts";
import type { RoundSource } from "../round.ts";
import { playRun } from "../runs/play-run.ts";
import type { ResumeRunOptions, RunHooks } from "../runs/request.ts";
import { nothingToReuse, storedRounds } from "./baseline-run.ts";
import type { GateGame } from "./game-test.ts";
import { Gate } from "./gate.ts";
import { addHabits } from "./habits.ts";
import { Pairing } from "./pairing.ts";
import {
  type GateConditions,
  type GateOptions,
  type GateRequest,
  gateRequest,
  storedGateRequest,
} from "./request.ts";
import { scoreLimitsOf } from "./score-limits.ts";
import { saveVerdict } from "./stored-verdict.ts";
import type { GateReport } from "./verdict.ts";
import { addWorstMoves, type GradeHook } from "./worst-moves.ts";

const PROGRESS_MS = 10_000;

function gamesOf({ plan, lineup: { games } }: GateRequest): GateGame[] {
  const { margin, cap, max_rounds } = plan.settings;
  // Chips and points are in each game's own units, so one figure cannot serve several such games.
  const takesMargin = games.filter(({ game }) => games.length === 1 || game.scoring === "outcome");
  if (margin !== undefined && takesMargin.length === 0) {
    throw new InputError("These games score in different units. Give --margin with one at a time.");
  }
  if (cap !== undefined && games.filter(({ game }) => game.scoring !== "outcome").length !== 1) {
    throw new InputError("Give --cap with exactly one game of chips or points, in its units.");
  }
  return games.map((entry) => {
    const { game, options, seats } = entry;
    const given = takesMargin.includes(entry) ? margin : undefined;
    const scale = scoreLimitsOf(game, options, seats, { margin: given, cap });
    return {
      game: labelOf(entry),
      scoring: game.scoring,
      seats,
      teams: game.teams !== undefined,
      ...scale,
      maxRounds: max_rounds,
    };
  });
}

/** Checks that the baseline run has something to reuse, and keeps a recorded baseline within it. */
function withinStored(request: GateRequest, games: GateGame[]): GateGame[] {
  const { reuse, plan } = request;
  const { settings } = plan;
  if (!reuse) return games;
  const stored = readRun(reuse.path, request.lineup.modules);
  const count = storedRounds(stored, plan, reuse.agents);
  const rounds = games.map(({ game, scoring, seats, teams }) => {
    const { lineups } = new Pairing(settings, scoring, seats, teams);
    return count(
      game,
      lineups.filter((lineup) => !lineup.includes(settings.candidate)),
    );
  });
  // A baseline that would have to play the candidate cannot be only a record.
  const { recorded, opponents } = settings;
  if (recorded ? rounds.includes(0) || opponents.length === 0 : !rounds.some(Boolean)) {
    const reusedAgents = request.lineup.agents.filter(({ name }) => reuse.agents.includes(name));
    throw nothingToReuse(stored, reusedAgents, opponents);
  }
  return games.map((game, index) => {
    const most = recorded ? (rounds[index] ?? 0) : Infinity;
    return most < game.maxRounds ? { ...game, maxRounds: most, stored: true } : game;
  });
}

/** Says now and then how the tests stand, since a gate of models can take an hour. */
function withProgress(gate: Gate, notify: GateConditions["notify"]): RoundSource {
  let last = Date.now();
  return {
    next: () => gate.next(),
    report(result) {
      const answer = gate.report(result);
      if (Date.now() - last < PROGRESS_MS) return answer;
      last = Date.now();
      notify?.(gate.progress());
      return answer;
    },
  };
}

export function gateOf(request: GateRequest): Gate {
  const { settings } = request.plan;
  return new Gate({
    ...settings,
    games: withinStored(request, gamesOf(request)),
    limits: {
      illegal: settings.max_illegal,
      usd: settings.max_cost,
      seconds: settings.max_seconds,
    },
    unmetered: [
      ...request.lineup.agents.filter(isUnmetered).map(({ name }) => name),
      ...onceUnmetered(request.out),
    ],
  });
}

async function playGate(
  request: GateRequest,
  options: GateConditions & RunHooks & GradeHook,
): Promise<GateReport> {
  const { notify, replayCommand } = options;
  const gate = gateOf(request);
  try {
    const { run, stopped } = await playRun(request, withProgress(gate, notify), {
      ...options,
      keepMatches: true,
    });
    const { path, cost_usd } = run;
    const begun = run.matches.length + run.unfinished.length;
    const report = gate.conclude({ run: path, cost_usd, begun, stopped, replayCommand });
    addHabits(report, gate, request);
    await addWorstMoves(report, run, request.lineup.modules, options);
    saveVerdict(run.path, report);
    return report;
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    const stopped = { cause: error.kind, message: error.message };
    return gate.conclude({ run: null, cost_usd: 0, stopped });
  }
}

/** Plays until it is known whether the candidate is worse. Bad input throws before anything is spent. */
export async function runGate(options: GateOptions & RunHooks & GradeHook): Promise<GateReport> {
  return playGate(await gateRequest(options), options);
}

/** Resumes a gate that was cut short. */
export async function resumeGate(
  path: string,
  options: ResumeRunOptions & GateConditions & RunHooks & GradeHook = {},
): Promise<GateReport> {
  return playGate(storedGateRequest(path, options), options);
}

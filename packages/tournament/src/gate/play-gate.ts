import { Stop } from "@tiltyard/host";
import type { RoundSource } from "../round.ts";
import { playRun } from "../runs/play-run.ts";
import type { ResumeRunOptions, RunHooks } from "../runs/request.ts";
import { abandonedIn } from "../standings/usage.ts";
import type { Gate } from "./gate.ts";
import { addHabits } from "./habits.ts";
import {
  type GateConditions,
  type GateOptions,
  type GateRequest,
  gateRequest,
  storedGateRequest,
} from "./request.ts";
import { gateOf } from "./setup.ts";
import { saveVerdict } from "./stored-verdict.ts";
import type { GateReport } from "./verdict.ts";
import { addWorstMoves, type GradeHook } from "./worst-moves.ts";

const PROGRESS_MS = 10_000;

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
    const abandoned = abandonedIn([
      ...run.matches.flatMap(({ seats }) => seats),
      ...run.unfinished,
    ]);
    const report = gate.conclude({
      run: path,
      cost_usd,
      ...abandoned,
      begun,
      stopped,
      replayCommand,
    });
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

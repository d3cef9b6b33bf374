import type { Stopped } from "../executors/executor.ts";
import { schedule } from "../schedule/formats.ts";
import type { Stage } from "../schedule/schedule.ts";
import type { Standings } from "../standings/standings.ts";
import { onePass } from "./census.ts";
import { playRun } from "./play-run.ts";
import {
  type ResumeRunOptions,
  type RunHooks,
  type RunRequest,
  type RunState,
  storedRequest,
} from "./request.ts";
import {
  entriesOf,
  settingsOf,
  type TournamentOptions,
  tournamentRequest,
} from "./tournament-request.ts";

export interface TournamentReport extends Standings {
  /** The run's folder. */
  run: string;
  /** Of a Swiss or knockout tournament: who met whom. */
  stages?: readonly Stage[];
  /** Of a knockout that was played to its end, unless each agent earns for itself. */
  winner?: string;
  /** The outside agents for want of whom matches were skipped. */
  absent: string[];
  /** Why the run was cut short. It can be continued. */
  stopped?: Stopped;
}

/** A tournament in play. */
export interface TournamentState extends RunState {
  /** How many matches it holds when complete. Null when it lasts until the budget is spent. */
  total: number | null;
}

type Followed = RunHooks<TournamentState>;

async function play(request: RunRequest, { onStart }: Followed): Promise<TournamentReport> {
  const { format, rounds, deciding = 0, until_spent } = settingsOf(request);
  const source = schedule(format, entriesOf(request));
  const matches = onePass(request).reduce((sum, round) => sum + round.matches, 0);
  const total = until_spent ? null : matches * Math.max(rounds, deciding);
  const { run, scoreboard, stopped, absent } = await playRun(
    { ...request, onStart: (state) => onStart?.({ ...state, total }) },
    source,
  );
  const { stages } = source;
  const report = scoreboard.report();
  const contested = request.games.some(({ game }) => game.scoring !== "value");
  const decided = format === "knockout" && contested && !stopped;
  const first = decided ? stages.at(-1)?.tables[0]?.[0] : undefined;
  // Seeding may separate two who played, but does not make a winner of one who was broken or away.
  const row = report.standings.find(({ agent }) => agent === first?.agent);
  const broken = row !== undefined && row.forfeits > 0 && row.forfeits >= row.matches;
  const winner = first?.points && !broken ? first : undefined;
  return {
    ...report,
    run: run.path,
    stages: stages.length > 0 ? stages : undefined,
    winner: winner?.agent,
    absent,
    stopped,
  };
}

/** Plays a tournament, or goes on with the one in `out`. Bad input throws before anything is spent. */
export async function runTournament({
  onStart,
  ...options
}: TournamentOptions & Followed): Promise<TournamentReport> {
  return play(await tournamentRequest(options), { onStart });
}

/** Goes on with a tournament as it was last asked for. */
export async function resumeTournament(
  path: string,
  { onStart, ...options }: ResumeRunOptions & Followed = {},
): Promise<TournamentReport> {
  return play(storedRequest(path, options), { onStart });
}

import { basename, resolve } from "node:path";
import { type LiveMatch, seatNames } from "@tiltyard/arena";
import type { MatchSummary, Plan, Results } from "@tiltyard/store";
import {
  dollars,
  missedPrecision,
  plural,
  publicStandings,
  renamed,
  type Standings,
  shortNames,
  totalsSection,
  whole,
  withPublicNames,
} from "@tiltyard/tournament";
import { reportedGradeSections } from "../grading/layout.ts";
import type { ReportedGrades } from "../grading/report.ts";
import type { Home, MatchList, MatchRow } from "./home-data.ts";
import { leaderboards } from "./leaderboard.ts";
import { citedMove, outcomeOf, withoutFault } from "./outcome.ts";

/** As much of a match as a list shows. Its seats have no score until it has a result. */
interface Listed extends Pick<MatchSummary, "id" | "game"> {
  scoring?: MatchSummary["scoring"];
  moves?: number;
  seats: { agent: string; score?: number; forfeit?: unknown }[];
}

/** A name's place among those met so far. A new name goes last. */
function indexIn(indexes: Map<string, number>, name: string): number {
  const index = indexes.get(name) ?? indexes.size;
  if (index === indexes.size) indexes.set(name, index);
  return index;
}

export function matchList(matches: readonly Listed[]): MatchList {
  const games = new Map<string, number>();
  const agents = new Map<string, number>();
  const rows = matches.map(({ id, game, moves = 0, seats }) => {
    const row: MatchRow = [
      id,
      indexIn(games, game),
      moves,
      seats.map(({ agent }) => indexIn(agents, agent)),
      seats[0]?.score === undefined ? [] : seats.map(({ score = 0 }) => score),
    ];
    if (seats.some(({ forfeit }) => forfeit)) {
      row[5] = seats.flatMap(({ forfeit }, seat) => (forfeit ? seat : []));
    }
    return row;
  });
  const earning = matches.filter(({ scoring }) => scoring === "value");
  const winnerless = [...new Set(earning.map(({ game }) => indexIn(games, game)))];
  return { games: [...games.keys()], winnerless, agents: [...agents.keys()], rows };
}

/** A count of moves would tell of blind ones, so a match in play has none. */
export function listed({ id, referee }: LiveMatch): Listed {
  const { game, result, steps } = referee;
  return {
    id,
    game: game.name,
    scoring: game.scoring,
    moves: result ? steps.reduce((sum, { moves }) => sum + moves.length, 0) : undefined,
    seats: seatNames(referee).map((agent, seat) => ({
      agent,
      score: result?.scores[seat],
      forfeit: result && referee.hasForfeited(seat),
    })),
  };
}

/** A run that lasts until its budget is spent ends with less left than this many of its rounds cost. */
const SPARE_ROUNDS = 3;

function unspentBudget({ budget }: Plan, { matches, cost_usd }: Results): string {
  const roundCost = ({ seats }: MatchSummary) =>
    seats.length * seats.reduce((sum, { usd = 0 }) => sum + usd, 0);
  const costliest = matches.reduce((most, match) => Math.max(most, roundCost(match)), 0);
  if (budget - cost_usd <= SPARE_ROUNDS * costliest) return "";
  return `Not complete: the run has spent ${dollars(cost_usd)} of the ${dollars(budget)} that it was to spend. The standings may change.`;
}

function shortfallOf(plan: Plan, run: Results, standings: Standings): string {
  const { matches, missing, not_begun } = standings;
  const lacking = missing.reduce((sum, cause) => sum + cause.matches, not_begun);
  if (lacking === 0) {
    if (plan.settings.until_spent) return unspentBudget(plan, run);
    // An adaptive run has no planned length, only a precision to reach.
    const missed = missedPrecision(plan, standings);
    return missed ? `Not complete: some ratings have not reached the ±${missed} asked for.` : "";
  }
  const total = plural(matches + lacking, "match");
  return `Not complete: ${whole(matches)} of ${total} finished. The standings may change.`;
}

/** The leaderboards of an arena's ladders. */
export function ladderTables(ladders: readonly Standings[]): Pick<Home, "tables" | "names"> {
  const names = shortNames(ladders.flatMap(({ standings }) => standings.map(({ agent }) => agent)));
  const tables = ladders.flatMap((ladder) => leaderboards(ladder, names));
  return { tables: tables.filter(({ game }) => game !== undefined), names: [...names] };
}

interface Showing {
  /** The matches to list. */
  shown: readonly Listed[];
  /** Redacted, agents go by their public names. */
  redact: boolean;
  grades?: readonly ReportedGrades[];
}

function redacted(report: Standings, { agents }: Results): Standings {
  const games = report.games.map((one) => ({
    ...one,
    habit_summary: withoutFault(one.habit_summary),
  }));
  return publicStandings({ ...report, games }, agents);
}

/** A run's front page. */
export function runHome(run: Results, standings: Standings, showing: Showing): Home {
  const { shown, redact, grades = [] } = showing;
  const open = <Data>(data: Data) => (redact ? withPublicNames(data, run.agents) : data);
  const title = basename(resolve(run.path));
  const report = redact ? redacted(standings, run) : standings;
  const list = matchList(shown);
  const finished = { ...list, agents: open(list.agents) };
  const names = shortNames([
    ...report.standings.map(({ agent }) => agent),
    ...open(run.agents.map(({ name }) => name)),
  ]);
  const { outcome, cited = [] } = outcomeOf(run, standings, redact);
  const home = { title, finished, names: [...names], outcome: renamed(open(outcome), names) };
  // A gate tests one difference. Ratings beside it would read as a second verdict.
  if (run.plan?.kind === "gate") return { ...home, cited };

  const graded = grades.map((table) => ({
    ...table,
    folder: title,
    worst_moves: table.worst_moves.map((move) => citedMove(move, redact)),
  }));
  function gradesOf(game?: string) {
    const own = graded.filter((table) => game === undefined || table.game === game);
    return open(reportedGradeSections(own, false));
  }
  return {
    ...home,
    tables: leaderboards(report, names, gradesOf),
    shortfall: run.plan ? shortfallOf(run.plan, run, standings) : "",
    totals: renamed(totalsSection(report).notes, names),
    cited: graded.flatMap(({ worst_moves }) => worst_moves.map(({ log }) => log)),
  };
}

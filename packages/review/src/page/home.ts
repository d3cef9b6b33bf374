import { basename, resolve } from "node:path";
import { type LiveMatch, seatNames } from "@tiltyard/arena";
import type { MatchSummary, Results } from "@tiltyard/store";
import type { Standings } from "@tiltyard/tournament";
import { withPublicNames } from "@tiltyard/tournament";
import type { Home, MatchList, MatchRow } from "./data.ts";

/** As much of a match as a list shows. Its seats have no score until it has a result. */
interface Listed extends Pick<MatchSummary, "id" | "game"> {
  scoring?: MatchSummary["scoring"];
  moves?: number;
  seats: { agent: string; score?: number }[];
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
  const rows = matches.map(
    ({ id, game, moves = 0, seats }): MatchRow => [
      id,
      indexIn(games, game),
      moves,
      seats.map(({ agent }) => indexIn(agents, agent)),
      seats[0]?.score === undefined ? [] : seats.map(({ score = 0 }) => score),
    ],
  );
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
    })),
  };
}

/** A run's front page, with these of its matches. */
export function runHome({ path }: Results, report: Standings, shown: readonly Listed[]): Home {
  const { standings, head_to_head, notes, games, matches, moves, cost_usd, unknown_price } = report;
  return {
    title: basename(resolve(path)),
    tables: games.length > 1 ? [{ standings, head_to_head, notes }, ...games] : games,
    totals: { matches, moves, cost_usd, unknown_price },
    finished: matchList(shown),
  };
}

/** A run's front page as others may read it. Its rows hold only ids and numbers. */
export function publicHome({ finished, ...rest }: Home, { agents }: Results): Home {
  const list = finished && { ...finished, agents: withPublicNames(finished.agents, agents) };
  return { ...withPublicNames(rest, agents), finished: list };
}

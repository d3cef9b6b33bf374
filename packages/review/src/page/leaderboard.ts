import {
  costPerMove,
  headlineOf,
  meritOf,
  placesOf,
  ranksByMean,
  renamed,
  type Section,
  type Standings,
  tableSections,
} from "@tiltyard/tournament";
import type { Entrant, Leaderboard } from "./home-data.ts";

type GameTable = Standings["games"][number];

const TIES = "Agents marked = share a place, since the results cannot tell them apart.";

function entrantsOf(table: Standings | GameTable, names: ReadonlyMap<string, string>): Entrant[] {
  const places = placesOf(table);
  return table.standings.map((row) => {
    const { agent, rank, group, moves, unknown_price, unmetered } = row;
    return {
      agent,
      label: names.get(agent) ?? agent,
      place: places.get(agent) ?? "-",
      merit: meritOf(row, table),
      comparable: rank !== null && group === 1,
      cost: unknown_price || unmetered || moves === 0 ? undefined : costPerMove(row),
    };
  });
}

/** A leaderboard for each game, after one for them all if there are several. */
export function leaderboards(
  report: Standings,
  names: ReadonlyMap<string, string>,
  gradesOf: (game?: string) => Section[] = () => [],
): Leaderboard[] {
  const games = report.games.length > 1 ? [undefined, ...report.games] : report.games;
  return games.map((game) => {
    const table = game ?? report;
    const { ranking, details, usage } = tableSections(report, game);
    const entrants = entrantsOf(table, names);
    const tied = entrants.some(({ place }) => place.startsWith("="));
    const cost = usage[0]?.columns?.filter(({ heading }) => heading === "Cost") ?? [];
    const words = {
      headline: headlineOf(table),
      // The first two are the rank and the name.
      columns: [...(ranking.columns ?? []).slice(2), ...cost],
      notes: [...(tied ? [TIES] : []), ...(ranking.notes ?? [])],
      details,
      appendix: [...usage, ...gradesOf(game?.game)],
    };
    return {
      ...renamed(words, names),
      game: game?.game,
      measure: ranksByMean(table) ? "Adjusted mean" : "Rating",
      entrants,
      head_to_head: table.head_to_head,
    };
  });
}

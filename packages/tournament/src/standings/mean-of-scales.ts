import { rounded } from "../rounding.ts";
import { notesOn } from "./notes.ts";
import type { Standing, Table } from "./standings.ts";

/** The games' errors are independent, so each end of the interval adds in quadrature. */
function meanOf(row: Standing, inGames: readonly Standing[]): Standing {
  const count = inGames.length;
  const average = (of: (one: Standing) => number) =>
    inGames.reduce((sum, one) => sum + of(one), 0) / count;
  const reach = (of: (one: Standing) => number) => Math.hypot(...inGames.map(of)) / count;
  const rating = average((one) => one.rating);
  const clean = average((one) => one.rating_without_forfeits ?? Number.NaN);
  return {
    ...row,
    rating: rounded(rating, 1),
    low: rounded(rating - reach((one) => one.rating - one.low), 1),
    high: rounded(rating + reach((one) => one.high - one.rating), 1),
    floor: rounded(
      reach((one) => one.floor ?? 0),
      1,
    ),
    misfit: undefined,
    group: 1,
    rating_without_forfeits: Number.isNaN(clean) ? null : rounded(clean, 1),
  };
}

/**
 * The overall table of games that each have a fixed scale. A level is another bot in each game, so
 * no one fit spans them. An agent is ranked only if it is in every game, and none is said to beat another.
 */
export function meanOfScales(
  pooled: Table,
  games: readonly Table[],
  isOfScale: (agent: string) => boolean,
): Table {
  const rows = pooled.standings.flatMap((row) => {
    const inGames = games.flatMap(({ standings }) =>
      standings.filter(({ agent, seeds, fixed }) => agent === row.agent && seeds > 0 && !fixed),
    );
    if (inGames.length === 0) return isOfScale(row.agent) ? [] : [{ row, ranked: false }];
    const ranked = inGames.filter(({ rank }) => rank !== null).length === games.length;
    return [{ row: meanOf(row, inGames), ranked }];
  });
  rows.sort(
    (one, other) => Number(other.ranked) - Number(one.ranked) || other.row.rating - one.row.rating,
  );
  const standings = rows.map(({ row, ranked }, place): Standing => {
    return { ...row, rank: ranked ? place + 1 : null, better_than_next: null };
  });
  const names = new Set(standings.map(({ agent }) => agent));
  const met = pooled.head_to_head.filter(
    ({ agent, opponent }) => names.has(agent) && names.has(opponent),
  );
  return { standings, head_to_head: met, notes: notesOn(standings, false) };
}

import type { StandingsTable } from "../data.ts";

/** More agents than this make no readable chart. The table lists them all. */
export const MOST_DRAWN = 30;

/** An agent's row, with the figure that the table is ranked by as `value`, `low` and `high`. */
export type Estimate = StandingsTable["standings"][number] & { value: number };

export function estimatesOf({ standings, scoring }: StandingsTable): Estimate[] {
  const played = standings.filter(({ seeds }) => seeds > 0).slice(0, MOST_DRAWN);
  return played.map((row) => {
    const score = scoring === "value" ? row.adjusted : undefined;
    if (!score) return { ...row, value: row.rating };
    return {
      ...row,
      value: score.mean,
      low: score.low ?? score.mean,
      high: score.high ?? score.mean,
    };
  });
}

/** In dollars. Null where the cost is not seen or not known. */
export function costPerMove({
  cost_usd,
  moves,
  unknown_price,
  unmetered,
}: Estimate): number | null {
  return unknown_price || unmetered || moves === 0 ? null : cost_usd / moves;
}

import { percent, plural } from "../wording.ts";
import { PROBABLE, SIGNIFICANT } from "./notes.ts";
import type { GameTable, Merit, Standing, Standings, Table } from "./standings.ts";

type AnyTable = Table & Partial<Pick<GameTable, "scoring" | "scale"> & Pick<Standings, "games">>;

/** Its ratings are of strength against a game's levels, or are the means of such ratings. */
export function isOnScale({ scale, games = [] }: AnyTable): boolean {
  return scale !== undefined || (games.length > 0 && games.every((game) => game.scale));
}

export function ranksByMean({ scoring, scale }: AnyTable): boolean {
  return scoring === "value" && scale === undefined;
}

export function meritOf(row: Standing, table: AnyTable): Merit | undefined {
  if (row.seeds === 0) return;
  if (!ranksByMean(table)) return { value: row.rating, low: row.low, high: row.high };
  if (!row.adjusted) return;
  const { mean, low, high } = row.adjusted;
  return { value: mean, low: low ?? mean, high: high ?? mean };
}

/**
 * The ranked agents, in runs that the results cannot tell apart. Doubt between neighbours could chain
 * a whole field together, so from the third on an agent's interval and the first's must also each
 * hold the other's figure. On a scale, where neighbours seldom meet, that alone decides.
 */
function ties(table: AnyTable): Standing[][] {
  const runs: Standing[][] = [];
  const holds = (one: Standing, other: Standing) => {
    const [range, point] = [meritOf(one, table), meritOf(other, table)];
    return range && point && range.low <= point.value && point.value <= range.high;
  };
  for (const row of table.standings.filter(({ rank }) => rank !== null)) {
    const run = runs.at(-1) ?? [];
    const [first, last] = [run[0], run.at(-1)];
    const overlap = first && holds(first, row) && holds(row, first);
    const level =
      last?.group === row.group &&
      (isOnScale(table)
        ? overlap
        : (last.better_than_next ?? 0) < PROBABLE && (first === last || overlap));
    if (level) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

/** Each ranked agent's place, marked `=` where it is shared. */
export function placesOf(table: AnyTable): Map<string, string> {
  return new Map(
    ties(table).flatMap((run) =>
      run.map(({ agent }) => [agent, `${run.length > 1 ? "=" : ""}${run[0]?.rank}`] as const),
    ),
  );
}

/** A table's result in a few words, which claim no more than its figures do. */
export function headlineOf(table: AnyTable): string {
  const played = table.standings.filter(({ seeds }) => seeds > 0);
  const [rated, ...others] = played.filter(({ fixed }) => !fixed);
  if (rated && isOnScale(table)) {
    const [rating, low, high] = [rated.rating, rated.low, rated.high].map(Math.round);
    // A row has no rank while its missing matches could move it.
    const settled = others.length > 0 && [rated, ...others].every(({ rank }) => rank !== null);
    const highest = settled ? ", the highest against the reference bots" : "";
    return `${rated.agent} is rated ${rating} (${low} to ${high})${highest}`;
  }
  const [top = []] = ties(table);
  if (top[0]?.rank !== 1) return "No agent is ranked first";
  if (played.some(({ group }) => group !== top[0]?.group)) {
    return "No overall leader: some agents cannot be compared";
  }
  const [{ agent, better_than_next: better }, second] = [top[0], top[1]];
  const richer = played[1]?.agent;
  if ((top[0].earns_more_than_next ?? 1) <= 1 - SIGNIFICANT) {
    return `${agent} has the highest rating, but ${richer} earns more`;
  }
  if (top.length > 2) return `${plural(top.length, "agent")} are tied for first`;
  if (second) return `${agent} and ${second.agent} are tied for first`;
  if (better === null || better >= SIGNIFICANT) return `${agent} leads`;
  return `${agent} leads, and is ${percent(better)} likely to be better than the next`;
}

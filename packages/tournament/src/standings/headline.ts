import { percent, plural } from "../wording.ts";
import { PROBABLE, SIGNIFICANT } from "./notes.ts";
import type { GameTable, Merit, Standing, Table } from "./standings.ts";

type AnyTable = Table & Partial<Pick<GameTable, "scoring" | "scale">>;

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
 * hold the other's figure.
 */
export function ties(table: AnyTable): Standing[][] {
  const runs: Standing[][] = [];
  const holds = (one: Standing, other: Standing) => {
    const [range, point] = [meritOf(one, table), meritOf(other, table)];
    return range && point && range.low <= point.value && point.value <= range.high;
  };
  for (const row of table.standings.filter(({ rank }) => rank !== null)) {
    const run = runs.at(-1) ?? [];
    const [first, last] = [run[0], run.at(-1)];
    const level =
      first &&
      last?.group === row.group &&
      !(last.fixed && row.fixed) &&
      (last.better_than_next ?? 0) < PROBABLE &&
      (first === last || (holds(first, row) && holds(row, first)));
    if (level) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

/** A table's result in a few words, which claim no more than its figures do. */
export function headlineOf(table: AnyTable): string {
  const played = table.standings.filter(({ seeds }) => seeds > 0);
  const [rated, ...others] = played.filter(({ fixed }) => !fixed);
  if (rated && others.length === 0 && played.length > 1) {
    const [rating, low, high] = [rated.rating, rated.low, rated.high].map(Math.round);
    return `${rated.agent} is rated ${rating} (${low} to ${high})`;
  }
  const [top = []] = ties(table);
  if (top[0]?.rank !== 1) return "No agent is ranked first";
  if (played.some(({ group }) => group !== top[0]?.group)) {
    return "No overall leader: some agents cannot be compared";
  }
  const [{ agent, better_than_next: better }, second] = [top[0], top[1]];
  if (top.length > 2) return `${plural(top.length, "agent")} are tied for first`;
  if (second) return `${agent} and ${second.agent} are tied for first`;
  if (better === null || better >= SIGNIFICANT) return `${agent} leads`;
  return `${agent} leads, and is ${percent(better)} likely to be better than the next`;
}

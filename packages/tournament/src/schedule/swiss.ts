import { outcomeScores } from "@tiltyard/engine";
import type { Entries, Schedule, Stage } from "./schedule.ts";
import { inStages } from "./stages.ts";
import type { Table } from "./tables.ts";

/** How many seatings are tried in the search for a stage with no rematch. */
const SEARCH_LIMIT = 20_000;

interface History {
  /** For each stage, the share of its table that the agent beat. A bye is a win. */
  points: number;
  byes: number;
  met: Set<string>;
}

function addStage(all: ReadonlyMap<string, History>, { tables }: Stage): void {
  for (const table of tables) {
    const shares = table.length > 1 ? outcomeScores(table.map(({ points }) => points)) : [1];
    for (const [place, { agent }] of table.entries()) {
      const history = all.get(agent);
      if (!history) continue;
      history.points += shares[place] ?? 0;
      if (table.length === 1) history.byes++;
      for (const other of table) history.met.add(other.agent);
    }
  }
}

/** Reorders a ranking as little as it can, so that no table holds two who have met. */
function withoutRematches(
  ranking: readonly string[],
  size: number,
  haveMet: (one: string, other: string) => boolean,
): readonly string[] | undefined {
  let tries = 0;
  function extend(
    order: readonly string[],
    rest: readonly string[],
  ): readonly string[] | undefined {
    if (rest.length === 0) return order;
    const table = order.slice(order.length - (order.length % size));
    for (const agent of table.length === 0 ? rest.slice(0, 1) : rest) {
      if (tries++ > SEARCH_LIMIT) return;
      if (table.some((other) => haveMet(agent, other))) continue;
      const others = rest.filter((other) => other !== agent);
      const found = extend([...order, agent], others);
      if (found) return found;
    }
  }
  return extend([], ranking);
}

/** Each stage seats together agents that have done about as well, and have not met. */
export function swiss(entries: Entries): Schedule {
  const { agents } = entries;
  const count = entries.stages ?? Math.ceil(Math.log2(agents.length));
  const past = new Map(
    agents.map((agent) => [agent, { points: 0, byes: 0, met: new Set<string>() }]),
  );
  let counted = 0;
  return inStages(entries, (stages, size) => {
    if (stages.length >= count) return [];
    for (const stage of stages.slice(counted)) addStage(past, stage);
    counted = stages.length;
    const of = (agent: string) => past.get(agent) ?? { points: 0, byes: 0, met: new Set() };
    const ranking = agents.toSorted((one, other) => of(other).points - of(one).points);
    const tables: Table[] = [];
    if (!entries.byScore && ranking.length % size === 1) {
      const fewest = Math.min(...ranking.map((agent) => of(agent).byes));
      const lowest = ranking.findLastIndex((agent) => of(agent).byes === fewest);
      tables.push(ranking.splice(lowest, 1));
    }
    // Once an agent has met all the others, the search could only run to its limit.
    const hopeless =
      ranking.length % size === 0 && ranking.some((agent) => of(agent).met.size === agents.length);
    const haveMet = (one: string, two: string) => of(one).met.has(two);
    const order = (hopeless ? undefined : withoutRematches(ranking, size, haveMet)) ?? ranking;
    for (let from = 0; from < order.length; from += size) {
      tables.splice(from / size, 0, order.slice(from, from + size));
    }
    // Earnings are compared only at a full table, so those who are left over join the last one.
    const short = entries.byScore && order.length > size && order.length % size > 0;
    return short ? [...tables.slice(0, -2), tables.slice(-2).flat()] : tables;
  });
}

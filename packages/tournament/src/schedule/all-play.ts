import type { Round } from "../round.ts";
import type { Entries, Schedule } from "./schedule.ts";
import {
  combinations,
  hasMoreTables,
  leastPlayedFirst,
  sampledTables,
  seating,
  type Table,
} from "./tables.ts";

/** A game's tables: the same in every round, or drawn for each round by its number. */
type Tables = Table[] | ((round: number) => Table[]);

/** Every table plays its first round of every game before any plays its second. */
export function* passes(
  { games, rounds, endless }: Entries,
  tablesOf: (seats: number) => Tables,
  stage?: number,
): Generator<Round, undefined> {
  const lists = games.map((game) => {
    const tables = tablesOf(game.seats);
    return { ...game, given: Array.isArray(tables) ? leastPlayedFirst(tables) : tables };
  });
  for (let number = 1, more = true; more; number++) {
    more = false;
    for (const { game, seats, given } of lists) {
      const all = Array.isArray(given) ? given : leastPlayedFirst(given(number));
      const tables = number <= rounds ? all : all.filter((table) => endless?.(table));
      for (const table of tables) {
        more = true;
        const agents = seating(table, seats, number);
        yield { game, number, stage, agents, sharers: tables.length };
      }
    }
  }
}

/** The tables at which `always` meet enough of `others` to fill the seats. */
function tablesAmong({ maxTables }: Entries, always: Table, others: Table, seats: number): Tables {
  const size = seats - always.length;
  const withAlways = (tables: Table[]) => tables.map((table) => [...always, ...table]);
  return seats > 2 && maxTables && hasMoreTables(others.length, size, maxTables)
    ? (round) => withAlways(sampledTables(others, size, round))
    : withAlways(combinations(others, size));
}

/** The tables are made at once, so that too many of them are refused before anything is played. */
function fixed(entries: Entries, always: Table, others: Table): Schedule {
  const tables = new Map(
    entries.games.map(({ seats }) => [seats, tablesAmong(entries, always, others, seats)]),
  );
  const rounds = passes(entries, (seats) => tables.get(seats) ?? []);
  let exhausted = false;
  return {
    stages: [],
    next() {
      const round = rounds.next().value;
      exhausted = !round;
      return round;
    },
    report: () => undefined,
    mayPlay: () => !exhausted,
  };
}

export function roundRobin(entries: Entries): Schedule {
  return fixed(entries, [], entries.agents);
}

/** The first agent meets all the others, who do not meet without it. */
export function gauntlet(entries: Entries): Schedule {
  const [challenger = "", ...others] = entries.agents;
  return fixed(entries, [challenger], others);
}

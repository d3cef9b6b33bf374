import { at, InputError, sample, seededChance, sha256 } from "@tiltyard/engine";

/** The agents who meet in a round. */
export type Table = readonly string[];

const MAX_TABLES = 20_000;

/** Every way to choose `size` of the agents, or all of them if they are fewer. */
export function combinations(agents: readonly string[], size: number): Table[] {
  const tables: Table[] = [];
  function extend(table: Table, from: number): void {
    const wanted = Math.min(size, agents.length) - table.length;
    if (wanted === 0 && tables.push(table) > MAX_TABLES) {
      throw new InputError(
        `These agents can meet in more than ${MAX_TABLES} ways. Use --format swiss, or fewer agents.`,
      );
    }
    for (let index = from; wanted > 0 && index + wanted <= agents.length; index++) {
      extend([...table, at(agents, index)], index + 1);
    }
  }
  extend([], 0);
  return tables;
}

/** Whether there are more than `most` ways to choose `size` of `count` agents. */
export function hasMoreTables(count: number, size: number, most: number): boolean {
  let ways = 1;
  for (let chosen = 1; chosen <= size; chosen++) ways = (ways * (count - size + chosen)) / chosen;
  return count > size && ways > most;
}

/**
 * One round's sample of the tables: each run of `size` neighbours in a circle of the agents, so that
 * all play equally often. An agent's place depends only on its name and the round. So every table
 * that a late entry adds includes that entry, and the others' matches are not paid for again.
 */
export function sampledTables(agents: readonly string[], size: number, round: number): Table[] {
  const circle = agents
    .map((name) => ({ name, place: sha256(`table ${round} ${name}`) }))
    .sort((one, other) => (one.place < other.place ? -1 : 1));
  return circle.map((_, first) =>
    Array.from({ length: size }, (_, seat) => at(circle, (first + seat) % circle.length).name),
  );
}

function least<Item>(items: Iterable<Item>, measure: (item: Item) => number): Item {
  let best: { item: Item; size: number } | undefined;
  for (const item of items) {
    const size = measure(item);
    if (!best || size < best.size) best = { item, size };
  }
  if (!best) throw new RangeError("Nothing to choose from");
  return best.item;
}

interface Entrant {
  name: string;
  played: number;
  waiting: Set<Entrant[]>;
}

/** Orders tables so that, wherever the list is cut, all agents have played about as often. */
export function leastPlayedFirst(tables: readonly Table[]): Table[] {
  const entrants = new Map<string, Entrant>();
  for (const table of tables) {
    const seated: Entrant[] = [];
    for (const name of table) {
      const entrant = entrants.get(name) ?? { name, played: 0, waiting: new Set() };
      entrants.set(name, entrant);
      entrant.waiting.add(seated);
      seated.push(entrant);
    }
  }
  const need = ({ played, waiting }: Entrant) => (waiting.size > 0 ? played : Infinity);
  const load = (seated: Entrant[]) => seated.reduce((sum, { played }) => sum + played ** 2, 0);
  return tables.map(() => {
    const seated = least(least(entrants.values(), need).waiting, load);
    for (const entrant of seated) {
      entrant.played++;
      entrant.waiting.delete(seated);
    }
    return seated.map(({ name }) => name);
  });
}

/**
 * Who sits where in a round's first rotation, whatever the order in which the agents were listed.
 * Rotation keeps neighbours together, so each round shuffles them anew. A table that is short of
 * agents seats some twice.
 */
export function seating(table: Table, seats: number, round: number): Table {
  const sorted = table.toSorted();
  if (seats === 2) return sorted;
  const order = sample(seededChance("seating")(`round ${round}`), sorted);
  return Array.from({ length: seats }, (_, seat) => at(order, seat % order.length));
}

import { at, cached, sha256 } from "@tiltyard/engine";
import type { IndexEntry } from "@tiltyard/store";

/** A finished match under the names that a report gives its game and agents, and its folder. */
export interface FoundMatch {
  path: string;
  match: IndexEntry;
}

/** A match to replay, and for each seat the agent that it counts for, if any. */
export interface Chosen extends FoundMatch {
  agents: (string | undefined)[];
}

/**
 * Takes matches in a random order until each agent has been in `allowance` moves. The order comes
 * from the seed and the agents alone, so it says nothing of the play, and a round stays whole.
 */
export function sampleMatches(
  all: readonly Chosen[],
  allowance: (agent: string) => number,
): Chosen[] {
  const hashOf = (text: string) => Number.parseInt(sha256(text).slice(0, 7), 16);
  const tables = new Map<string, number>();
  const keys = new Int32Array(all.length);
  for (const [index, { agents, match }] of all.entries()) {
    const table = agents.toSorted().join("\n");
    keys[index] = hashOf(match.seed) ^ cached(tables, table, () => hashOf(table));
  }
  const keyOf = (index: number) => keys[index] as number;
  const order = keys.map((_, index) => index).sort((one, other) => keyOf(one) - keyOf(other));
  const used = new Map<string, { moves: number; key: number }>();
  const chosen: Chosen[] = [];
  for (const index of order) {
    const [one, key] = [at(all, index), keyOf(index)];
    const agents = one.agents.map((agent) => {
      if (agent === undefined) return undefined;
      const own = cached(used, agent, () => ({ moves: 0, key }));
      if (own.key !== key && own.moves >= allowance(agent)) return undefined;
      own.key = key;
      own.moves += one.match.moves;
      return agent;
    });
    if (agents.some((agent) => agent !== undefined)) chosen.push({ ...one, agents });
  }
  return chosen;
}

/** In a game without chance, the same agents playing the same moves again show nothing new. */
export function withoutRepeats(all: readonly Chosen[]): Chosen[] {
  const seating = ({ match }: Chosen) => match.seats.map(({ agent }) => agent).join("\n");
  const first = new Map<string, Chosen>();
  const others: Chosen[] = [];
  for (const one of all) {
    const { play, seed } = one.match;
    if (play === undefined) {
      others.push(one);
      continue;
    }
    // Most plays occur once, and a longer key for each would take much memory in a long run.
    const samePlay = first.get(play);
    const key = !samePlay || seating(samePlay) === seating(one) ? play : `${play} ${seating(one)}`;
    const earlier = first.get(key);
    // The lowest seed stays, so that the order of the index does not matter.
    if (!earlier || seed < earlier.match.seed) first.set(key, one);
  }
  return [...others, ...first.values()];
}

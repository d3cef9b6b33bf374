// Two callers can agree on their results, so what passes between them has a limited weight.
import { at, cached } from "@tiltyard/engine";
import type { MatchSummary } from "@tiltyard/store";
import type { Standing, Standings, Table } from "@tiltyard/tournament";

/** How many matches between two callers the ratings rest on. */
const PAIR_LIMIT = 6;

interface Meeting {
  id: string;
  /** The pairs of callers in it, each with how far its first finished ahead of its second. */
  pairs: { key: string; lead: number }[];
  /** It was over before one of the callers had made a move. */
  walkover: boolean;
}

/** `count` of the items, evenly spaced, so that they keep the proportions of the whole. */
function spread<Item>(items: readonly Item[], count: number): Item[] {
  return Array.from({ length: count }, (_, index) =>
    at(items, Math.floor(((index + 0.5) * items.length) / count)),
  );
}

/** The matches between callers on one ladder. */
export class Pairs {
  private readonly meetings: Meeting[] = [];
  private readonly counts = new Map<string, number>();
  /** For each caller, the callers that it has met, and null if it has met the house. */
  private readonly met = new Map<string, Set<string | null>>();

  /** `isCaller` goes by seat. */
  add({ id, seats }: MatchSummary, isCaller: readonly boolean[]): void {
    const callers = seats
      .filter((_, seat) => isCaller[seat])
      .sort((one, other) => (one.agent < other.agent ? -1 : 1));
    for (const { agent } of callers) {
      const met = cached(this.met, agent, () => new Set<string | null>());
      if (callers.length < seats.length) met.add(null);
      for (const other of callers) if (other.agent !== agent) met.add(other.agent);
    }
    const pairs = callers.flatMap((one, index) =>
      callers.slice(index + 1).map((other) => ({
        key: JSON.stringify([one.agent, other.agent]),
        lead: one.score - other.score || other.rank - one.rank,
      })),
    );
    if (pairs.length === 0) return;
    for (const { key } of pairs) this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    this.meetings.push({ id, pairs, walkover: callers.some(({ moves }) => moves === 0) });
  }

  /**
   * The ids of the matches past a pair's limit. Those that stay have the results of all in the same
   * proportions, so neither an early lead nor a late one hides the rest.
   */
  surplus(): Set<string> {
    const groups = new Map<string, (Meeting & { lead: number })[]>();
    for (const meeting of this.meetings) {
      // At a table of several callers, a match goes to the two who have met most.
      const often = ({ key }: { key: string }) => this.counts.get(key) ?? 0;
      const { key, lead } = meeting.pairs.reduce((one, other) =>
        often(other) > often(one) ? other : one,
      );
      cached(groups, key, () => []).push({ ...meeting, lead });
    }
    const surplus = new Set(this.meetings.map(({ id }) => id));
    for (const group of groups.values()) {
      // Walkovers together add the weight of one match.
      const played = group.filter(({ walkover }) => !walkover).length;
      const count = Math.min(group.length, played + 1, PAIR_LIMIT);
      group.sort((one, other) => one.lead - other.lead);
      for (const { id } of spread(group, count)) surplus.delete(id);
    }
    return surplus;
  }

  /** The callers whose every result comes from one other caller. */
  provisional(): Set<string> {
    const alone = [...this.met].filter(([, met]) => met.size === 1 && !met.has(null));
    return new Set(alone.map(([caller]) => caller));
  }
}

function eachTable(standings: Standings, change: (table: Table) => Partial<Table>): Standings {
  const games = standings.games.map((table) => ({ ...table, ...change(table) }));
  return { ...standings, ...change(standings), games };
}

/** The standings of all of one game's matches, with the estimates and order of those that count. */
export function withLimitedRatings(all: Standings, limited: Standings): Standings {
  const rows = new Map(all.standings.map((row) => [row.agent, row]));
  const standings = limited.standings.map((row): Standing => {
    const { rank, rating, low, high, seeds, group, adjusted, rating_without_forfeits } = row;
    const { better_than_next, earns_more_than_next } = row;
    const estimates = { rating, low, high, seeds, group, adjusted, rating_without_forfeits };
    const order = { rank, better_than_next, earns_more_than_next };
    return { ...(rows.get(row.agent) ?? row), ...estimates, ...order };
  });
  const note = `In ratings and adjusted means, though not in the records, the matches between two callers weigh as ${PAIR_LIMIT} at most, and their walkovers as 1.`;
  return eachTable(all, () => ({ standings, notes: [...limited.notes, note] }));
}

/** Lists provisional callers, with no rank, below the others that are rated. */
export function withProvisionalLast(whole: Standings, provisional: Set<string>): Standings {
  const tier = ({ agent, matches }: Standing) =>
    matches === 0 ? 2 : provisional.has(agent) ? 1 : 0;
  if (provisional.size === 0 || whole.standings.every((row) => tier(row) > 0)) return whole;
  const names = [...provisional].sort().join(", ");
  const note = `Not ranked, since each has met only one other caller and no bot or house agent: ${names}.`;
  return eachTable(whole, ({ standings: before, notes }) => {
    const after = before.toSorted((one, other) => tier(one) - tier(other));
    const below = (rows: Standing[], row: Standing) =>
      rows.slice(rows.indexOf(row) + 1).find(({ group }) => group === row.group);
    const standings = after.map((row, place) => ({
      ...row,
      rank: row.rank === null || tier(row) > 0 ? null : place + 1,
      ...(below(before, row) !== below(after, row) && {
        better_than_next: null,
        earns_more_than_next: undefined,
      }),
    }));
    return { standings, notes: [...notes, note] };
  });
}

// In an arena, callers choose when to meet and can agree on their results, so the matches between
// them have a limited weight.
import { at, cached, isRemote } from "@tiltyard/engine";
import type { IndexEntry, SeatSummary } from "@tiltyard/store";

/** How many matches between two callers the ratings rest on. */
export const PAIR_LIMIT = 6;

interface Pair {
  key: string;
  /** In order of name. */
  one: string;
  other: string;
  /** How far `one` finished ahead of `other`. */
  lead: number;
}

interface Meeting {
  id: string;
  pairs: Pair[];
  /** It was over before one of the callers had made a move. */
  walkover: boolean;
}

/** `count` of the items, evenly spaced, so that they keep the proportions of the whole. */
function spread<Item>(items: readonly Item[], count: number): Item[] {
  return Array.from({ length: count }, (_, index) =>
    at(items, Math.floor(((index + 0.5) * items.length) / count)),
  );
}

function leadOf(one: SeatSummary, other: SeatSummary): number {
  return one.score - other.score || other.rank - one.rank;
}

/** Who has met whom in one game, and so which matches count and which callers can be ranked. */
export class Callers {
  private readonly meetings: Meeting[] = [];
  /** By pair, how many matches it had, and how many of them were not walkovers. */
  private readonly counts = new Map<string, { all: number; played: number }>();
  /** For each caller, the callers that it has met. */
  private readonly met = new Map<string, Set<string>>();
  /** The agents that have had a match which no other caller could arrange. */
  private readonly independent = new Set<string>();
  /** For each agent, those that have won or drawn against it. */
  private readonly heldBy = new Map<string, Set<string>>();

  /** A run's matches have no setup. A schedule chose them, so all of them count. */
  add({ id, seats, setup }: IndexEntry): void {
    const callers = seats
      .filter((_, seat) => setup && isRemote(at(setup.agents, seat)))
      .sort((one, other) => (one.agent < other.agent ? -1 : 1));
    for (const seat of seats) {
      if (callers.length < seats.length) this.independent.add(seat.agent);
      for (const other of seats) {
        if (other.agent === seat.agent || leadOf(other, seat) < 0) continue;
        cached(this.heldBy, seat.agent, () => new Set()).add(other.agent);
      }
    }
    if (callers.length < 2) return;
    const walkover = callers.some(({ moves }) => moves === 0);
    const pairs = callers.flatMap((one, index) =>
      callers.slice(index + 1).map((other) => ({
        key: JSON.stringify([one.agent, other.agent]),
        one: one.agent,
        other: other.agent,
        lead: leadOf(one, other),
      })),
    );
    for (const { key, one, other } of pairs) {
      cached(this.met, one, () => new Set()).add(other);
      cached(this.met, other, () => new Set()).add(one);
      const count = cached(this.counts, key, () => ({ all: 0, played: 0 }));
      count.all++;
      if (!walkover) count.played++;
    }
    this.meetings.push({ id, pairs, walkover });
  }

  /**
   * The ids of the matches past a limit. Those that stay have the results of all in the same
   * proportions, so neither an early lead nor a late one hides the rest.
   */
  surplus(): string[] {
    const limitOf = this.limitFinder();
    const groups = new Map<string, (Meeting & Pair)[]>();
    const countOf = ({ key }: Pair) => this.counts.get(key)?.all ?? 0;
    for (const meeting of this.meetings) {
      // At a table of several callers, a match goes to the two who have met most.
      const pair = meeting.pairs.reduce((one, other) =>
        countOf(other) > countOf(one) ? other : one,
      );
      cached(groups, limitOf(pair), () => []).push({ ...meeting, ...pair });
    }
    return [...groups.values()].flatMap((group) => {
      // Walkovers together add the weight of one match.
      const played = group.filter(({ walkover }) => !walkover).length;
      const count = Math.min(group.length, played + 1, PAIR_LIMIT);
      group.sort((one, other) => one.lead - other.lead || one.key.localeCompare(other.key, "en"));
      const kept = spread(group, count);
      return group.filter((meeting) => !kept.includes(meeting)).map(({ id }) => id);
    });
  }

  /** The callers whose results all come from one other caller, or from callers not established. */
  provisional(): string[] {
    const established = this.established();
    const isProvisional = (caller: string, met: Set<string>) =>
      established.has(caller)
        ? met.size === 1 && !this.independent.has(caller)
        : met.size === 1 || established.size > 0;
    return [...this.met].filter((entry) => isProvisional(...entry)).map(([caller]) => caller);
  }

  /**
   * Gives the limit that a result counts towards. Each pair has its own, but wins that a caller could
   * get from any number of spare tokens share one.
   */
  private limitFinder(): (pair: Pair) => string {
    const established = this.established();
    const scorers = new Set([...this.heldBy.values()].flatMap((agents) => [...agents]));
    return ({ key, one, other, lead }) => {
      if (lead === 0) return key;
      const [winner, loser] = lead > 0 ? [one, other] : [other, one];
      const untested = established.has(winner) && !(established.has(loser) && scorers.has(loser));
      return untested || this.counts.get(key)?.played === 0 ? JSON.stringify([winner]) : key;
    };
  }

  /** Those who have met a bot or house agent, or have won or drawn against one who is established. */
  private established(): Set<string> {
    const established = new Set(this.independent);
    for (const agent of established) {
      for (const other of this.heldBy.get(agent) ?? []) established.add(other);
    }
    return established;
  }
}

import { at, cached } from "@tiltyard/engine";
import { NumberList } from "@tiltyard/stats";
import { isFault, type MatchSummary, type SeatSummary } from "@tiltyard/store";

/** How one seat finished. Agents and games go by number. */
export interface Placing {
  agent: number;
  rank: number;
  score: number;
  luck: number;
  forfeit: boolean;
  /** In a game that has teams or roles. */
  part?: Part;
}

/** What a seat was in a match of teams or roles. */
interface Part {
  team?: string;
  role?: string;
  /** The team's number among those of all games, from 0. */
  side: number;
  /** It forfeited or resigned. */
  left: boolean;
}

/** The seats of one match. */
export type Seats = readonly Placing[];

const NONE = -1;

/** How many numbers stand before a match's seats, and how many each seat takes. */
const HEAD = 4;
const SEAT = 5;

/** Equal for the same play by the same agents in the same seats. A number, to keep a long run small. */
function repeatKey(play: string, game: number, agents: readonly number[]): number {
  const seating = agents.reduce((sum, agent) => Math.imul(sum ^ agent, 0x01000193) + 1, game + 1);
  return Number.parseInt(play, 16) + (seating >>> 0);
}

/**
 * The rated matches, by seed. They are packed into one list of numbers, each pointing to the one
 * before it on its seed: as objects, a long run's would take several times the memory.
 */
export class Placings {
  /** By game, how many matches the last pass of `bySeed` left out as repeats. */
  repeats: number[] = [];
  private readonly packed = new NumberList();
  private readonly latest = new Map<string, number>();
  private readonly parts: Part[] = [];
  private readonly partNumbers = new Map<string, number>();
  private readonly sides = new Map<string, number>();

  partOf(game: number, seat: SeatSummary): Part | undefined {
    return this.parts[this.partNumber(game, seat) - 1];
  }

  /** `agents` holds the number of the agent in each seat. */
  add(seed: string, { seats, play }: MatchSummary, game: number, agents: readonly number[]): void {
    const { packed } = this;
    const before = this.latest.get(seed) ?? NONE;
    this.latest.set(seed, packed.length);
    packed.push(before).push(game).push(seats.length);
    packed.push(play === undefined ? NONE : repeatKey(play, game, agents));
    for (const [number, seat] of seats.entries()) {
      const { rank, score, luck = 0 } = seat;
      packed.push(at(agents, number)).push(rank).push(score).push(luck);
      packed.push(2 * this.partNumber(game, seat) + Number(isFault(seat)));
    }
  }

  /**
   * The matches of each seed, by the number of their game, with each agent given its number in
   * `renumbered`. Seeds are sorted, so that sums over them always round alike. Of identical
   * matches, only the first is given.
   */
  *bySeed(renumbered: readonly number[]): Generator<(Seats[] | undefined)[]> {
    const { packed, latest } = this;
    this.repeats = [];
    const seen = new Set<number>();
    for (const seed of [...latest.keys()].sort()) {
      const byGame: (Seats[] | undefined)[] = [];
      for (let start = latest.get(seed) ?? NONE; start !== NONE; start = packed.at(start)) {
        const key = packed.at(start + 3);
        const game = packed.at(start + 1);
        if (seen.has(key)) {
          this.repeats[game] = (this.repeats[game] ?? 0) + 1;
          continue;
        }
        if (key !== NONE) seen.add(key);
        byGame[game] ??= [];
        byGame[game].push(this.seatsAt(start, renumbered));
      }
      yield byGame;
    }
  }

  /** From 1, or 0 for a seat with no team and no role. */
  private partNumber(game: number, { team, role, forfeit }: SeatSummary): number {
    if (team === undefined && role === undefined) return 0;
    const left = forfeit !== undefined;
    return cached(this.partNumbers, JSON.stringify([game, team, role, left]), () => {
      const side = cached(this.sides, `${game} ${team}`, () => this.sides.size);
      return this.parts.push({ team, role, side, left });
    });
  }

  private seatsAt(start: number, renumbered: readonly number[]): Seats {
    const { packed } = this;
    const end = start + HEAD + SEAT * packed.at(start + 2);
    const seats: Placing[] = [];
    for (let from = start + HEAD; from < end; from += SEAT) {
      seats.push({
        agent: at(renumbered, packed.at(from)),
        rank: packed.at(from + 1),
        score: packed.at(from + 2),
        luck: packed.at(from + 3),
        forfeit: packed.at(from + 4) % 2 === 1,
        part: packed.at(from + 4) > 1 ? this.parts[(packed.at(from + 4) >> 1) - 1] : undefined,
      });
    }
    return seats;
  }
}

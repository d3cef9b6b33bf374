import { at } from "@tiltyard/engine";
import { Numbers } from "@tiltyard/stats";
import type { SeatSummary } from "../summary.ts";

/** How one seat finished. Agents and games go by number. */
export interface Placing {
  agent: number;
  rank: number;
  score: number;
  luck: number;
  forfeit: boolean;
}

/** The seats of one match. */
export type Seats = readonly Placing[];

const NONE = -1;

/** How many numbers stand before a match's seats, and how many each seat takes. */
const HEAD = 3;
const SEAT = 5;

/**
 * The rated matches, by seed. They are packed into one list of numbers, each pointing to the one
 * before it on its seed: as objects, a long run's would take several times the memory.
 */
export class Placings {
  private readonly packed = new Numbers();
  private readonly latest = new Map<string, number>();

  /** `agents` holds the number of the agent in each seat. */
  add(seed: string, game: number, agents: readonly number[], seats: readonly SeatSummary[]): void {
    const { packed } = this;
    const before = this.latest.get(seed) ?? NONE;
    this.latest.set(seed, packed.length);
    packed.push(before).push(game).push(seats.length);
    for (const [seat, { rank, score, luck = 0, forfeit }] of seats.entries()) {
      packed.push(at(agents, seat)).push(rank).push(score).push(luck);
      packed.push(forfeit ? 1 : 0);
    }
  }

  /**
   * The matches of each seed, by the number of their game, with each agent given its number in
   * `renumbered`. Seeds are sorted, so that sums over them always round alike.
   */
  *bySeed(renumbered: readonly number[]): Generator<(Seats[] | undefined)[]> {
    const { packed, latest } = this;
    for (const seed of [...latest.keys()].sort()) {
      const byGame: (Seats[] | undefined)[] = [];
      for (let start = latest.get(seed) ?? NONE; start !== NONE; start = packed.at(start)) {
        const game = packed.at(start + 1);
        byGame[game] ??= [];
        byGame[game].push(this.seatsAt(start, renumbered));
      }
      yield byGame;
    }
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
        forfeit: packed.at(from + 4) === 1,
      });
    }
    return seats;
  }
}

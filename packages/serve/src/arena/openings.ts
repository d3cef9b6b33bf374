import type { Offer } from "@tiltyard/arena";
import { seededOpening } from "@tiltyard/engine";
import { randomSecret } from "@tiltyard/store";

interface Drawn {
  moves: string[];
  /** The seats from which one agent of the line-up has played it. */
  seats: Set<number>;
}

/**
 * Openings for the rated matches of a game without chance, so that no memorised line can be
 * replayed. A line-up keeps one until it has met it from each seat, so a lopsided one favours nobody.
 */
export class Openings {
  private readonly latest = new Map<string, Drawn>();

  /** `names` are the agents in seat order. */
  next({ game, options, seats }: Offer, names: readonly string[]): string[] {
    if (game.chance) return [];
    const sorted = names.toSorted();
    const key = JSON.stringify([game.name, sorted]);
    // A house agent may fill several seats, so the agent to follow is one that fills only one.
    const seat = names.indexOf(
      sorted.find((name) => names.indexOf(name) === names.lastIndexOf(name)) ?? "",
    );
    let drawn = this.latest.get(key);
    if (!drawn || drawn.seats.has(seat)) {
      drawn = { moves: seededOpening(game, options, seats, randomSecret()), seats: new Set() };
      this.latest.set(key, drawn);
    }
    drawn.seats.add(seat);
    return drawn.moves;
  }
}

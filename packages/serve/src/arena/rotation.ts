import { randomInt } from "node:crypto";

/** Takes each caller through the seats in turn, so that none can pick or redraw the better one. */
export class Rotation {
  private readonly next = new Map<string, number>();

  seat(key: string, seats: number): number {
    const count = this.next.get(key) ?? randomInt(seats);
    this.next.set(key, count);
    return count % seats;
  }

  /** Call it when the match starts. */
  advance(key: string): void {
    this.next.set(key, (this.next.get(key) ?? 0) + 1);
  }
}

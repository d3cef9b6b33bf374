import { at } from "./at.ts";
import type { AnyGame, Step } from "./game.ts";

/** What a seat has missed since its last move, in a game whose text shows only the latest events. */
export class Recap {
  private earlier = "";
  private latest = "";
  /** The lines cover the steps from `first` up to `next`. */
  private first = 0;
  private next = 0;
  /** The seat's view before step `next`, if it is known. */
  private view: unknown;

  constructor(
    private readonly game: AnyGame,
    private readonly seat: number,
  ) {}

  /**
   * The lines to go above `text`, which shows the seat's present view, `now`. They cover the steps from
   * `first` on. Each step is read once, however long a seat waits.
   */
  above(text: string, now: unknown, steps: readonly Step<unknown>[], first: number): string {
    const { game, seat } = this;
    if (first !== this.first) this.restart(first);
    for (; this.next < steps.length; this.next++) {
      const step = at(steps, this.next);
      const before = this.view ?? game.view(step.before, seat);
      this.view = this.next === steps.length - 1 ? now : game.view(step.after, seat);
      for (const line of game.recap?.(before, this.view) ?? []) {
        if (this.latest) this.earlier += `${this.latest}\n`;
        this.latest = line;
      }
    }
    const missed = text.includes(this.latest) ? this.earlier : `${this.earlier}${this.latest}\n`;
    return missed && `Since you last moved:\n${missed}`;
  }

  private restart(first: number): void {
    if (first !== this.next) this.view = undefined;
    this.first = this.next = first;
    this.earlier = this.latest = "";
  }
}

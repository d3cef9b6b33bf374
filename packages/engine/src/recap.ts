import type { AnyGame, Step } from "./game.ts";

/** What a seat has missed since one of its moves, in a game whose text tells only the latest events. */
export class Recap {
  private earlier = "";
  private latest = "";

  /** `next` is the first step that the seat has not seen. */
  constructor(
    private readonly game: AnyGame,
    private readonly seat: number,
    private next: number,
  ) {}

  /** The lines to go above the seat's `text`. Each step is read once, however long a seat waits. */
  above(text: string, steps: readonly Step<unknown>[]): string {
    const { game, seat } = this;
    for (const { before, after } of steps.slice(this.next)) {
      for (const line of game.recap?.(game.view(before, seat), game.view(after, seat)) ?? []) {
        if (this.latest) this.earlier += `${this.latest}\n`;
        this.latest = line;
      }
    }
    this.next = steps.length;
    const missed = text.includes(this.latest) ? this.earlier : `${this.earlier}${this.latest}\n`;
    return missed && `Since you last moved:\n${missed}`;
  }
}

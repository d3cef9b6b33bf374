import type { Random } from "@tiltyard/engine";
import { DECK } from "./cards.ts";

/** The undealt cards, for imagining many deals without copying a deck for each. */
export class Stub {
  private readonly cards: number[];
  private drawn = 0;

  constructor(
    dealt: readonly number[],
    private readonly random: Random,
  ) {
    this.cards = DECK.filter((card) => !dealt.includes(card));
  }

  get left(): number {
    return this.cards.length - this.drawn;
  }

  draw(): number {
    return this.takeAt(this.drawn + this.random.int(this.left));
  }

  take(card: number): void {
    this.takeAt(this.cards.indexOf(card));
  }

  /** Returns the cards that were drawn last: by default, all. */
  putBack(count = this.drawn): void {
    this.drawn -= count;
  }

  private takeAt(place: number): number {
    const card = this.cards[place] ?? 0;
    this.cards[place] = this.cards[this.drawn] ?? 0;
    this.cards[this.drawn++] = card;
    return card;
  }
}

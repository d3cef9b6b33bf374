import type { Attempt, Line } from "@tiltyard/engine";
import type { Offer } from "./access.ts";
import { type Observation, Refusal, type Seat } from "./seat.ts";
import { waitUntil } from "./waiting.ts";

interface TicketTerms {
  id: string;
  offer: Offer;
  /** Null until the schedule says. */
  number: number | null;
  /** What the holder is waiting for, shown in place of a board. */
  notice: string;
}

/** A seat in a match that has not started. Once the match does, it stands for the real seat. */
export class Ticket implements Seat {
  private seat?: Seat;
  private cancelled?: string;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly terms: TicketTerms) {}

  get pending(): boolean {
    return !this.seat && this.cancelled === undefined;
  }

  get match(): string {
    return this.seat?.match ?? this.terms.id;
  }

  get game(): string {
    return this.seat?.game ?? this.terms.offer.game.name;
  }

  get commitment(): string | undefined {
    return this.seat?.commitment;
  }

  get over(): boolean {
    return this.seat?.over ?? this.cancelled !== undefined;
  }

  redeem(seat: Seat): void {
    this.seat = seat;
    this.tell();
    if (this.listeners.size > 0) this.follow(seat);
  }

  /** Ends the wait with no match. The holder is told `message` at its next call. */
  cancel(message: string): void {
    if (!this.pending) return;
    this.cancelled = message;
    this.tell();
  }

  answersTo(match: string): boolean {
    return match === this.terms.id || match === this.match;
  }

  observe(): Observation {
    if (!this.pending) return this.started().observe();
    const { number: seat, notice: board } = this.terms;
    const { match, game } = this;
    return { match, game, seat, status: "waiting", turn: 1, board, legal_moves: [] };
  }

  describe(observation: Observation): string {
    return this.seat?.describe(observation) ?? observation.board;
  }

  view(): unknown {
    return this.pending ? null : this.started().view();
  }

  rules(): string {
    const { game, options, seats } = this.terms.offer;
    return this.seat?.rules() ?? game.rules(options, seats);
  }

  replay(): Line[] {
    return this.started().replay();
  }

  wait(milliseconds: number, signal?: AbortSignal): Promise<boolean> {
    if (this.seat) return this.seat.wait(milliseconds, signal);
    const ready = () => this.over || this.seat?.observe().status === "your_turn";
    return waitUntil(ready, (check) => this.watch(check), milliseconds, signal);
  }

  watch(changed: () => void): () => void {
    if (this.seat) return this.seat.watch(changed);
    this.listeners.add(changed);
    return () => this.listeners.delete(changed);
  }

  async move(turn: number, attempt: Attempt): Promise<void> {
    await this.started().move(turn, attempt);
  }

  async resign(): Promise<void> {
    this.cancel("You left before the match started, at no cost. Call join_match for another.");
    await this.seat?.resign();
  }

  /** Carries on for those who began to watch before the match did, while any of them is left. */
  private follow(seat: Seat): void {
    const unwatch = seat.watch(() => {
      this.tell();
      if (this.listeners.size === 0) unwatch();
    });
  }

  private tell(): void {
    for (const listener of [...this.listeners]) listener();
  }

  private started(): Seat {
    if (this.seat) return this.seat;
    throw new Refusal(this.cancelled ?? "Your match has not started. Call wait_for_turn.");
  }
}

import { type Attempt, boardText, type Line, talkTerms } from "@tiltyard/engine";
import type { LiveMatch } from "./live-match.ts";
import { publicLines } from "./public-lines.ts";
import { type Observation, Refusal, type Seat } from "./seat.ts";
import { waitUntil } from "./waiting.ts";

/** One seat of a live match or, with a null number, a place to watch it from. */
export class MatchSeat implements Seat {
  constructor(
    readonly live: LiveMatch,
    readonly number: number | null,
  ) {}

  get match(): string {
    return this.live.id;
  }

  get game(): string {
    return this.live.referee.game.name;
  }

  get commitment(): string {
    return this.live.referee.header.commitment;
  }

  get over(): boolean {
    return this.live.over;
  }

  answersTo(match: string): boolean {
    return match === this.live.id;
  }

  observe(): Observation {
    this.refuseIfStopped();
    const { referee } = this.live;
    const seat = this.number;
    if (seat !== null) this.live.clocks.arrive(seat);
    const observation: Observation = {
      match: this.match,
      game: referee.game.name,
      seat,
      status: referee.result ? "finished" : this.owes() ? "your_turn" : "waiting",
      turn: seat === null ? referee.steps.length + 1 : referee.turn(seat),
      board: referee.board(seat),
      legal_moves: seat === null ? [] : referee.seatView(seat).legal,
    };
    if (referee.game.talk) observation.talk = talkTerms(referee.game);
    if (referee.result) observation.result = referee.result;
    return observation;
  }

  describe(observation: Observation): string {
    return boardText(this.live.referee.game, observation);
  }

  view(): unknown {
    const { referee } = this.live;
    return this.number === null
      ? referee.game.view(referee.state, null)
      : referee.seatView(this.number).view;
  }

  rules(): string {
    const { game, header } = this.live.referee;
    return game.rules(header.options, header.agents.length);
  }

  replay(): Line[] {
    if (!this.live.referee.result) throw new Refusal("The replay is shown once the match is over.");
    if (!this.live.mayShowSeed()) {
      throw new Refusal("The replay is shown once no match is left to play on its seed.");
    }
    return publicLines(this.live.lines);
  }

  wait(milliseconds: number, signal?: AbortSignal): Promise<boolean> {
    const { referee } = this.live;
    const steps = referee.steps.length;
    // A spectator has no turn, and waits for the next change that all can see.
    const ready = () =>
      this.over || (this.number === null ? referee.steps.length > steps : this.owes());
    return waitUntil(ready, (check) => this.live.listen(check), milliseconds, signal);
  }

  watch(changed: () => void): () => void {
    // The match also changes on a blind move or a refused attempt, which others must not hear of.
    const visible = () => (this.live.stopped ? "" : JSON.stringify([this.observe(), this.view()]));
    let seen = visible();
    return this.live.listen(() => {
      const before = seen;
      seen = visible();
      if (seen !== before) changed();
    });
  }

  async move(turn: number, attempt: Attempt): Promise<void> {
    const seat = this.player();
    const { referee } = this.live;
    const open = referee.turn(seat);
    if (turn < open) {
      if (referee.repeats(seat, turn, attempt.move)) return this.live.sink.stored();
      throw new Refusal(
        `Turn ${turn} is past: you played "${referee.played(seat, turn)}". Your next turn is ${open}.`,
      );
    }
    this.refuseIfStopped();
    if (referee.result) throw new Refusal("The match is over. Call get_board for the result.");
    if (referee.hasForfeited(seat)) throw new Refusal("You have forfeited this match.");
    if (!this.owes()) throw new Refusal("It is not your turn. Call wait_for_turn.");
    if (turn > open) throw new Refusal(`Turn ${turn} has not come: this is your turn ${open}.`);
    const verdict = this.live.move(seat, attempt);
    await this.live.sink.stored();
    if ("refusal" in verdict) throw new Refusal(verdict.refusal);
  }

  async resign(): Promise<void> {
    this.live.forfeit([this.player()], "resigned");
    await this.live.sink.stored();
  }

  private owes(): boolean {
    return this.number !== null && this.live.referee.toMove.includes(this.number);
  }

  private player(): number {
    if (this.number === null) throw new Refusal("You have no seat in this match.");
    return this.number;
  }

  /** The cause stays with the host: it can name another agent's provider. */
  private refuseIfStopped(): void {
    if (!this.live.stopped) return;
    throw new Refusal("The host stopped this match unfinished. It counts against nobody.");
  }
}

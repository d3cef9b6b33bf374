import { at } from "./at.ts";
import { BoardWriter } from "./board.ts";
import { type Chance, seededChance } from "./chance.ts";
import type { AnyGame, Parsed, Step } from "./game.ts";
import { Guard } from "./guard.ts";
import { InputError } from "./input-error.ts";
import {
  type Attempt,
  headerLine,
  moveLine,
  type ParsedAttempt,
  refusedLine,
  type Terms,
} from "./lines.ts";
import type {
  ForfeitReason,
  Header,
  Line,
  MoveLine,
  OpeningMove,
  RefusedLine,
  Result,
} from "./log.ts";
import { oneLine } from "./plain-text.ts";
import { readMove, type SeatView } from "./read-move.ts";
import { type Forfeit, resultOf } from "./result.ts";
import { boardText, refusalText } from "./shown.ts";
import { stateDigest } from "./state-digest.ts";
import { type Remark, reachOf, readListener } from "./talk.ts";

export const ATTEMPTS = 3;

/** Stores lines, all or none. If it throws, the match stays as it was. */
export type Recorder = (lines: readonly Line[]) => void;

interface SeatRecord {
  /** Its accepted moves. */
  moves: string[];
  /** For each of them, how many steps the match had taken. Two lists take less memory than pairs. */
  movedAt: number[];
  /** In its open turn. */
  refusals: number;
  /** Kept until the seat moves or the state changes. */
  seatView: SeatView | undefined;
}

/** Stands in `steps` for a step that a match with no recorder has dropped. */
const DROPPED: Step<unknown> = { before: undefined, moves: [], after: undefined };

/** Runs one match. It alone counts attempts, changes the state and says what the log holds. */
export class Referee {
  readonly header: Header;
  readonly start: unknown;
  readonly steps: Step<unknown>[] = [];
  /** All that was said in the steps so far, secrets included. */
  readonly remarks: Remark[] = [];
  readonly boards: BoardWriter = new BoardWriter(this);
  state: unknown;
  result: Result | null = null;
  /** The seats that have yet to move in the open turn. */
  toMove: readonly number[];

  private readonly chance: Chance;
  private readonly seats: SeatRecord[];
  /** The blind moves that wait for the other seats. */
  private committed: readonly MoveLine[] = [];
  private forfeits: readonly Forfeit[] = [];
  private openingPlayed = 0;
  private dropped = 0;
  private guard?: Guard;

  /**
   * Sets the game up and records the header. The caller then plays the opening. With no recorder the
   * match keeps no history: its moves get no digests, and steps that no prompt needs are dropped.
   */
  constructor(
    readonly game: AnyGame,
    terms: Terms,
    public record?: Recorder,
  ) {
    this.chance = seededChance(terms.seed);
    this.start = this.state = game.setup(terms.options, terms.agents.length, this.chance);
    this.toMove = game.toAct(this.state);
    this.seats = terms.agents.map(() => ({
      moves: [],
      movedAt: [],
      refusals: 0,
      seatView: undefined,
    }));
    this.header = headerLine(game, terms, this.state);
    if (this.toMove.length === 0) throw new InputError("The match is over before it starts.");
    record?.([this.header]);
  }

  /** From now on the match is played and not replayed, so the game is held to its contract. */
  startPlay(): void {
    const { game, header, state } = this;
    this.guard = new Guard(game, header, state);
    if (this.steps.length > 0) return;
    const again = () => game.setup(header.options, header.agents.length, this.chance);
    this.guard.checkState("setup", state, state, again);
  }

  /** The next move of the agreed opening, until all of it is played. */
  get nextOpening(): OpeningMove | undefined {
    return this.header.opening?.[this.openingPlayed];
  }

  playOpening(next: OpeningMove): void {
    const { seat, move, say, to }: Exclude<OpeningMove, string> =
      typeof next === "string" ? { seat: at(this.toMove, 0), move: next } : next;
    const refuse = (why: string) =>
      new InputError(`The opening's move ${JSON.stringify(oneLine(move, 40))} ${why}`);
    if (!this.toMove.includes(seat)) throw refuse(`is for seat ${seat}, which is not to act.`);
    const parsed = readMove(this.game, this.seatView(seat), move);
    if ("refusal" in parsed) throw refuse(`is refused. ${parsed.refusal}`);
    const listener = readListener(this.game, this.seats.length, seat, to);
    if ("refusal" in listener) throw refuse(`is refused. ${listener.refusal}`);
    this.accept(seat, { move: parsed.move, say, to, opening: true });
    this.openingPlayed++;
    if (this.result) throw refuse("ends the match, which leaves nothing to play.");
  }

  finishOpening(): void {
    while (this.nextOpening !== undefined) this.playOpening(this.nextOpening);
  }

  /** The seat's open turn, or its next one. */
  turn(seat: number): number {
    return this.seat(seat).moves.length + 1;
  }

  /** The step in which a seat last moved, or 0 before its first move. */
  lastMoved(seat: number): number {
    return this.seat(seat).movedAt.at(-1) ?? 0;
  }

  /** The move that was accepted in a past turn. */
  played(seat: number, turn: number): string | undefined {
    return this.seat(seat).moves[turn - 1];
  }

  /** Whether text spells the move of a past turn, as when a caller resends after a lost reply. */
  repeats(seat: number, turn: number, text: string): boolean {
    const step = this.seat(seat).movedAt[turn - 1];
    if (step === undefined) return false;
    const view = this.game.view(this.steps[step]?.before ?? this.state, seat);
    const parsed = readMove(this.game, { view, legal: this.game.legalMoves(view) }, text);
    return "move" in parsed && parsed.move === this.played(seat, turn);
  }

  hasForfeited(seat: number): boolean {
    return this.forfeits.some(({ seats }) => seats.includes(seat));
  }

  seatView(seat: number): SeatView {
    const record = this.seat(seat);
    if (!record.seatView) {
      const view = this.game.view(this.state, seat);
      const legal = this.toMove.includes(seat) ? this.game.legalMoves(view) : [];
      record.seatView = { view, legal };
    }
    return record.seatView;
  }

  /** The view as text, with what was said. A null reader is a spectator. */
  board(reader: number | null): string {
    const view = reader === null ? this.game.view(this.state, null) : this.seatView(reader).view;
    return this.boards.write(reader, view);
  }

  /** All that a reader is shown: the board, and the legal moves or the result. */
  prompt(seat: number | null): string {
    const legal_moves = seat === null ? [] : this.seatView(seat).legal;
    const result = this.result ?? undefined;
    return boardText(this.game, { seat, board: this.board(seat), legal_moves, result });
  }

  /** What a seat is told when an attempt has just been refused for this reason. */
  refusal(seat: number, reason: string): string {
    const left = this.hasForfeited(seat) ? 0 : ATTEMPTS - this.seat(seat).refusals;
    return refusalText(reason, this.seatView(seat).legal, left);
  }

  /** Judges an attempt by a seat that is to move. The third refusal in a turn forfeits. */
  move(seat: number, attempt: Attempt): Parsed {
    if (!this.toMove.includes(seat)) throw new RangeError(`Seat ${seat} is not to move`);
    const parsed = readMove(this.game, this.seatView(seat), attempt.move);
    if ("refusal" in parsed) return this.refuse(seat, attempt, parsed.refusal);
    const { say, note, ms } = attempt;
    let to: number | undefined;
    if (say?.trim()) {
      const listener = readListener(this.game, this.seats.length, seat, attempt.to);
      if ("refusal" in listener) return this.refuse(seat, attempt, listener.refusal, attempt.to);
      to = listener.to;
    }
    this.accept(seat, { move: parsed.move, say, to, note, ms });
    return parsed;
  }

  /**
   * Judges a logged refusal again. It stands even if the parser has since learned its spelling, so
   * that old logs replay. Only a legal move in its canonical spelling can never have been refused,
   * unless for its whisper.
   */
  refuseAgain(line: RefusedLine): Parsed {
    if (line.to !== undefined) return this.refuse(line.seat, line, line.reason, line.to);
    const parsed = readMove(this.game, this.seatView(line.seat), line.move);
    if ("move" in parsed && parsed.move === line.move) return this.move(line.seat, line);
    return this.refuse(line.seat, line, line.reason);
  }

  /** Takes seats out for their own fault. Seats that go together rank equal. */
  forfeit(seats: readonly number[], reason: ForfeitReason, detail?: string): void {
    this.remove({ seats, reason }, [], detail);
  }

  /** Avoids `at`, which is megamorphic and so too slow for this hot path. */
  private seat(number: number): SeatRecord {
    const record = this.seats[number];
    if (!record) throw new RangeError(`There is no seat ${number}`);
    return record;
  }

  /** `to` is given if the fault is in it, and not in the move. */
  private refuse(seat: number, attempt: Attempt, why: string, to?: Attempt["to"]): Parsed {
    const record = this.seat(seat);
    const line = refusedLine(seat, this.turn(seat), attempt, why, to);
    if (record.refusals === ATTEMPTS - 1) {
      this.remove({ seats: [seat], reason: "illegal_moves" }, [line]);
    } else {
      this.record?.([line]);
      record.refusals++;
    }
    return { refusal: this.refusal(seat, line.reason) };
  }

  /** Commits a parsed move if other seats have yet to move, or else plays the turn. */
  private accept(seat: number, attempt: ParsedAttempt): void {
    const record = this.seat(seat);
    const line = moveLine(this.game, seat, this.turn(seat), attempt);
    if (record.refusals > 0) line.refusals = record.refusals;

    const step = this.steps.length;
    const made = [...this.committed, line];
    if (this.toMove.length > 1) {
      if (this.record) line.seal = stateDigest([this.header.salt, step, this.toMove], [line]);
      this.record?.([line]);
      this.committed = made;
      this.toMove = this.toMove.filter((other) => other !== seat);
    } else {
      const turn = this.resolve(this.state, made);
      if (this.record) line.digest = stateDigest(turn.after, turn.moves);
      this.advance([turn], [line], made);
    }
    record.moves.push(line.move);
    record.movedAt.push(step);
    record.refusals = 0;
    record.seatView = undefined;
    if (!this.record && !this.game.narrate) this.dropSteps();
  }

  /** A recap starts at its seat's last move, so no prompt needs a step before the oldest of those. */
  private dropSteps(): void {
    let oldest = this.steps.length;
    for (const { movedAt } of this.seats) oldest = Math.min(oldest, movedAt.at(-1) ?? 0);
    while (this.dropped < oldest) this.steps[this.dropped++] = DROPPED;
  }

  /** Takes seats out, and plays the turn if it waited only for them. `earlier` is logged first. */
  private remove(forfeit: Forfeit, earlier: Line[], detail?: string): void {
    const { seats, reason } = forfeit;
    if (this.result || seats.some((seat) => this.hasForfeited(seat))) {
      throw new RangeError(`Seat ${seats.join(", ")} cannot forfeit now`);
    }
    const remove = () => this.game.remove(this.state, seats, this.chance);
    const after = remove();
    this.guard?.checkState("remove", this.state, after, remove);
    const steps: Step<unknown>[] = [{ before: this.state, moves: [], after }];
    const acting = this.game.toAct(after);
    const made = this.committed.filter(({ seat }) => acting.includes(seat));
    if (made.length > 0 && made.length === acting.length) steps.push(this.resolve(after, made));
    const last = at(steps, steps.length - 1);
    const digest = stateDigest(last.after, last.moves);
    const line: Line = { type: "forfeit", seats: [...seats], reason, detail, digest };
    this.advance(steps, [...earlier, line], made, forfeit);
  }

  /** Applies a whole turn, in seat order whatever the order of arrival. */
  private resolve(before: unknown, made: readonly MoveLine[]): Step<unknown> {
    const moves = inSeatOrder(made).map(({ seat, move }) => ({ seat, move }));
    const apply = () => this.game.apply(before, moves, this.chance);
    const after = apply();
    this.guard?.checkState("apply", this.state, after, apply);
    return { before, moves, after };
  }

  /**
   * Records first and changes the match second, so that a failed write loses nothing. `made` holds
   * the open turn's moves, which keep waiting if the last step is only a removal.
   */
  private advance(
    steps: Step<unknown>[],
    lines: Line[],
    made: readonly MoveLine[],
    forfeit?: Forfeit,
  ): void {
    const { before, after, moves } = at(steps, steps.length - 1);
    const resolved = moves.length > 0;
    const step = this.steps.length + steps.length - 1;
    const remarks: Remark[] = [];
    for (const { seat, say, to } of resolved ? inSeatOrder(made) : []) {
      if (say) remarks.push({ seat, text: say, step, ...reachOf(this.game, before, seat, to) });
    }
    const forfeits = forfeit ? [...this.forfeits, forfeit] : this.forfeits;
    const reason = forfeit && !resolved ? forfeit.reason : "played";
    const acting = this.game.toAct(after);
    if (acting.length > 0) this.guard?.checkLength(this.steps.length + steps.length);
    else this.guard?.checkScores(after, forfeits.length > 0);
    const result = acting.length === 0 ? resultOf(this.game, after, forfeits, reason) : null;
    if (result) lines.push({ type: "result", ...result });
    this.record?.(lines);

    this.steps.push(...steps);
    this.state = after;
    this.guard?.follow(after);
    this.result = result;
    this.forfeits = forfeits;
    this.committed = resolved ? [] : made;
    this.toMove = resolved ? acting : acting.filter((seat) => made.every((by) => by.seat !== seat));
    for (const record of this.seats) record.seatView = undefined;
    for (const remark of remarks) this.remarks.push(remark);
  }
}

/** Hides who moved first in a blind turn. */
function inSeatOrder(made: readonly MoveLine[]): readonly MoveLine[] {
  return made.length > 1 ? made.toSorted((one, other) => one.seat - other.seat) : made;
}

/** Starts a match and plays its opening. Nothing is recorded unless all of that is legal. */
export function startMatch(game: AnyGame, terms: Terms, record?: Recorder): Referee {
  const first: Line[] = [];
  const referee = new Referee(game, terms, record && ((lines) => first.push(...lines)));
  referee.startPlay();
  referee.finishOpening();
  record?.(first);
  referee.record = record;
  return referee;
}

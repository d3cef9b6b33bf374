import { at, type ForfeitLine, type Line, type Referee } from "@tiltyard/engine";
import type { Act, Attempt, Frame } from "./data.ts";

function attemptOf(line: Line): Attempt | undefined {
  if (line.type === "refused") {
    return { type: "refused", cause: line.cause, words: { move: line.move, reason: line.reason } };
  }
  if (line.type !== "call") return;
  const { system, prompt, reply, tokens } = line;
  const { text, thinking, move, say } = reply;
  return {
    type: "call",
    input: tokens.input,
    output: tokens.output,
    usd: line.cost_usd,
    ms: line.ms,
    words: { system, prompt, text, thinking, move, say },
  };
}

/** Sorts a log's lines into frames: one for the set-up, and one for each change of state. */
export class Timeline {
  /** How many frames have been taken. */
  length = 0;
  /** For each seat, its turns that are in no frame yet, by their number. */
  private readonly open: Map<number, Act>[];
  private readonly turns: number[];
  private readonly forfeits: ForfeitLine[] = [];
  /** How many of the referee's remarks are in frames. */
  private spoken = 0;

  constructor(private readonly referee: Referee) {
    this.open = referee.header.agents.map(() => new Map());
    this.turns = referee.header.agents.map(() => 1);
  }

  note(line: Line): void {
    if (line.type === "forfeit") this.forfeits.push(line);
    if (!("seat" in line)) return;
    const attempt = attemptOf(line);
    if (attempt) this.act(line.seat, line.turn).attempts.push(attempt);
    if (line.type !== "move") return;
    const { move, say, to, note, opening, ms } = line;
    // Nobody hears a remark until its turn is played, which a forfeit can prevent.
    const hearers = say ? [] : undefined;
    Object.assign(this.act(line.seat, line.turn), { move, say, to, hearers, note, opening, ms });
  }

  /** The frames that the match has gained, each with its states. Their lines must be noted first. */
  *take(): Generator<[Frame, state: unknown, before?: unknown]> {
    const { game, start, steps } = this.referee;
    while (this.length <= steps.length) {
      const step = steps[this.length++ - 1];
      const state = step ? step.after : start;
      const acts = step?.moves.map(({ seat }) => this.played(seat)) ?? [];
      if (step && acts.length === 0) acts.push(...this.removal());
      yield [{ acts, toAct: [...game.toAct(state)] }, state, step?.before];
    }
  }

  /** What seats did in turns that never took effect, as when a match was stopped. */
  unresolved(): Act[] {
    return this.open.flatMap((acts) => [...acts.values()]);
  }

  private played(seat: number): Act {
    const act = this.close(seat);
    if (!act.say) return act;
    const { to, hearers } = at(this.referee.remarks, this.spoken++);
    return { ...act, to, hearers };
  }

  private removal(): Act[] {
    const line = this.forfeits.shift();
    if (!line) throw new RangeError("Seats were removed with no forfeit line");
    const { reason, detail } = line;
    return line.seats.map((seat) => ({ ...this.close(seat), forfeit: { reason, detail } }));
  }

  private act(seat: number, turn: number): Act {
    const acts = at(this.open, seat);
    const act = acts.get(turn) ?? { seat, turn, attempts: [] };
    acts.set(turn, act);
    return act;
  }

  private close(seat: number): Act {
    const turn = at(this.turns, seat);
    const act = this.act(seat, turn);
    at(this.open, seat).delete(turn);
    this.turns[seat] = turn + 1;
    return act;
  }
}

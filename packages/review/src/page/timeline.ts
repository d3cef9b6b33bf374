import {
  at,
  type ForfeitLine,
  hears,
  isDeclaredDraw,
  type Line,
  type Referee,
  replyText,
} from "@tiltyard/engine";
import type { Act, Attempt, Frame, Reader, Replay } from "./data.ts";

function attemptOf(line: Line): Attempt | undefined {
  if (line.type === "refused") {
    return { type: "refused", cause: line.cause, words: { move: line.move, reason: line.reason } };
  }
  if (line.type !== "call") return;
  const { system, prompt, reply, tokens } = line;
  const { thinking, move, say } = reply;
  return {
    type: "call",
    input: tokens.input,
    output: tokens.output,
    usd: line.cost_usd,
    ms: line.ms,
    words: { system, prompt, text: replyText(reply), thinking, move, say },
  };
}

/**
 * The acts of a frame as a seat or a spectator knew them. They are built by naming what is public:
 * the moves that all saw, the remarks that the reader heard, and forfeits.
 */
export function actsKnownTo(reader: Reader, acts: readonly Act[]): Act[] {
  return acts.flatMap(({ seat, move, secret, say, to, hearers, note, opening, forfeit }) => {
    const own = seat === reader;
    const act: Act = {
      seat,
      ...((own || !secret) && { move, opening }),
      ...(hears(reader, { seat, hearers }) && { say, to }),
      ...(own && { note }),
      forfeit: forfeit && { reason: forfeit.reason },
      attempts: [],
    };
    return act.move || act.say || act.forfeit ? [act] : [];
  });
}

/** Sorts a log's lines into frames: one for the set-up, and one for each change of state. */
export class Timeline {
  /** How many frames have been taken. */
  length = 0;
  /** Why the match was stopped, unless it has been resumed since. */
  stopped: Replay["stopped"];
  private heading = "";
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
    if (line.type === "stopped") this.stopped = { cause: line.cause, message: line.message };
    if (line.type === "resumed") this.stopped = undefined;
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
      const acts = step?.moves.map(({ seat }) => this.played(seat, step.before)) ?? [];
      if (step && acts.length === 0) acts.push(...this.removal());
      const labels = step?.moves.length ? this.labels(step.before) : {};
      yield [{ acts, toAct: [...game.toAct(state)], ...labels }, state, step?.before];
    }
  }

  /** What seats did in turns that never took effect, as when a match was stopped. */
  unresolved(): Act[] {
    return this.open.flatMap((acts) => [...acts.values()]);
  }

  /** A heading is given only where it changes. */
  private labels(before: unknown): Pick<Frame, "heading" | "number"> {
    const { game } = this.referee;
    if (!game.heading && !game.moveNumber) return {};
    const view = game.view(before, null);
    const previous = this.heading;
    this.heading = game.heading?.(view) ?? "";
    const heading = this.heading === previous ? undefined : this.heading;
    return { heading, number: game.moveNumber?.(view) };
  }

  private played(seat: number, before: unknown): Act {
    const { game, header, remarks } = this.referee;
    const act = this.close(seat);
    if (game.hidden && !game.publicMoves?.(before)) act.secret = true;
    if (!act.say) return act;
    const { to, hearers } = at(remarks, this.spoken++);
    return header.talk ? { ...act, to, hearers } : { ...act, to: "nobody", hearers: [] };
  }

  private removal(): Act[] {
    const line = this.forfeits.shift();
    if (!line) throw new RangeError("Seats were removed with no forfeit line");
    const { reason, detail } = line;
    // Nobody gave up in a declared draw, so the result alone tells of it.
    const forfeits = line.seats.map(() => ({ reason }));
    if (isDeclaredDraw(forfeits, this.turns.length)) return [];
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

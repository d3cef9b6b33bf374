import {
  outputLimit,
  type ProgramRequest,
  requestDigest,
  type StoredContext,
  unpackReply,
} from "@tiltyard/agents/relay";
import type { CallLine } from "@tiltyard/engine";
import type { Assignment } from "../driver.ts";
import { isUsedCall } from "../model-ledger.ts";

/** What a program's earlier calls leave for its next one: replies in the log, and state at the provider. */
export class SeatHistory implements StoredContext {
  readonly ids = new Set<string>();
  /** Calls that were paid for in the turn at which the match was resumed. Each answers one request. */
  private readonly unused: CallLine[];

  constructor(private readonly assignment: Assignment) {
    // The same reply would give the same refused move, and count against the program twice.
    const { match, seat } = assignment;
    const refused = match.lines.findLastIndex(
      (line) => line.type === "refused" && line.seat === seat,
    );
    this.unused = this.callsFrom(refused + 1).filter((call) => this.isOfThisTurn(call));
  }

  /** A request may refer to one earlier prompt, and to any of the replies. */
  get tokens(): number {
    let [input, output] = [0, 0];
    for (const { tokens } of this.callsFrom(0)) {
      input = Math.max(input, tokens.input);
      output += tokens.output;
    }
    return input + output;
  }

  /** Notes the ids that some text from the provider gives to what it has stored. */
  noteIds(text: string): void {
    for (const [, id = ""] of text.matchAll(/"id": ?"([\w-]+)"/g)) this.ids.add(id);
  }

  /** The reply that this request had before the match was resumed, if any. */
  takeReply(request: Required<ProgramRequest>): ReturnType<typeof unpackReply> {
    if (this.unused.length === 0) return;
    const digest = requestDigest(request);
    for (const [index, call] of this.unused.entries()) {
      // A limit that the host added must not change what the program is told.
      const cut = call.reply.stop === "truncated" && outputLimit(request.body) === undefined;
      const reply = !cut && this.isOfThisTurn(call) && unpackReply(call.reply.native, digest);
      if (!reply) continue;
      this.unused.splice(index, 1);
      return reply;
    }
  }

  private callsFrom(line: number): CallLine[] {
    const { match, seat } = this.assignment;
    return match.lines
      .slice(line)
      .filter(isUsedCall)
      .filter((call) => call.seat === seat);
  }

  private isOfThisTurn({ turn }: CallLine): boolean {
    const { match, seat } = this.assignment;
    return turn === match.referee.turn(seat);
  }
}

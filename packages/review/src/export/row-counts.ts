// What a training export kept and left out, and how that is worded.
import { oneLine } from "@tiltyard/engine";
import { plural, whole } from "@tiltyard/tournament";

const MAX_AGENTS_NAMED = 4;

/** Each reason to leave a move out, as it reads after a count. */
const REASONS = {
  game: "of other games",
  agent: "of other agents",
  result: "with another result",
  refused: "not accepted",
  ungraded: "with no grade",
  grade: "with another grade",
  sound: "that were no blunder",
  best: "with no better move",
  unlisted: "that a constraint would forbid",
};

export type Reason = keyof typeof REASONS;

export class RowCounts {
  rows = 0;
  readonly leftOut: Partial<Record<Reason, number>> = {};
  private readonly byAgent = new Map<string, number>();

  keep(agent: string): void {
    this.rows++;
    this.byAgent.set(agent, (this.byAgent.get(agent) ?? 0) + 1);
  }

  leaveOut(reason: Reason, moves = 1): void {
    if (moves > 0) this.leftOut[reason] = (this.leftOut[reason] ?? 0) + moves;
  }

  /** It names the agents, since a trainer imitates all of them, however badly they played. */
  describe(): string {
    const agents = [...this.byAgent].map(([name, rows]) => ({ name: oneLine(name, 80), rows }));
    const shares = agents.map(({ name, rows }) => `${whole(rows)} of ${name}`);
    let whose = agents.length > 0 ? `: ${shares.join(", ")}` : "";
    if (agents.length === 1) whose = ` of ${agents[0]?.name}`;
    if (agents.length > MAX_AGENTS_NAMED) whose = ` of ${plural(agents.length, "agent")}`;
    return `It has ${plural(this.rows, "row")}${whose}.${this.describeLeftOut()}`;
  }

  /** A sentence after a space, or nothing. */
  describeLeftOut(): string {
    const parts = Object.entries(REASONS).flatMap(([reason, words]) => {
      const moves = this.leftOut[reason as Reason];
      return moves ? `${whole(moves)} ${words}` : [];
    });
    return parts.length > 0 ? ` Moves left out: ${parts.join(", ")}.` : "";
  }
}

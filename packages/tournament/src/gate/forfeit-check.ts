import { cached } from "@tiltyard/engine";
import type { MatchSummary } from "@tiltyard/store";
import { isFault } from "@tiltyard/store";
import type { Sides } from "./pairing.ts";
import type { Decision } from "./verdict.ts";

/** An agent that has only forfeited in this many rounds is taken to be broken. */
export const NEVER_MOVED_ROUNDS = 3;

/** Finds the agents whose forfeits leave no play to compare. */
export class ForfeitCheck {
  /** `matches` leaves out those that only another's forfeit ended. */
  private readonly counts = new Map<string, { moves: number; faults: number; matches: number }>();

  constructor(private readonly sides: Sides) {}

  add({ seats }: MatchSummary): void {
    const cutShort = seats.some(isFault);
    for (const seat of seats) {
      const count = this.of(seat.agent);
      count.moves += seat.moves;
      count.faults += Number(isFault(seat));
      count.matches += Number(isFault(seat) || !cutShort);
    }
  }

  /** Anything beats an agent that cannot play, so that would prove nothing. */
  neverMoved(rounds: number): Decision | undefined {
    const { candidate, baseline, opponents } = this.sides;
    const idle = [baseline, ...opponents, candidate].find((agent) => {
      const { moves, faults } = this.of(agent);
      return moves === 0 && faults > 0;
    });
    if (idle === undefined) return undefined;
    const what = `${this.title(idle)} forfeited without ever moving`;
    return idle === candidate && rounds >= NEVER_MOVED_ROUNDS && this.of(baseline).faults === 0
      ? { verdict: "regression", reason: `${what}.` }
      : { verdict: "error", reason: `${what}, so nothing was compared.` };
  }

  /** A candidate is no better for a baseline that is as broken, or for opponents that forfeit to it. */
  mostlyForfeits(): Decision | undefined {
    const { candidate, baseline, opponents } = this.sides;
    const isBroken = (agent: string) => this.of(agent).faults > this.of(agent).matches / 2;
    const others = opponents.filter((agent) => agent !== baseline);
    const broken = [candidate, ...others].find(isBroken);
    if (broken === undefined) return undefined;
    const reason = `${this.title(broken)} forfeited most of its matches, so play was not compared.`;
    return { verdict: "error", reason };
  }

  private of(agent: string) {
    return cached(this.counts, agent, () => ({ moves: 0, faults: 0, matches: 0 }));
  }

  private title(agent: string): string {
    const { candidate, baseline } = this.sides;
    const role = agent === candidate ? "candidate" : agent === baseline ? "baseline" : "opponent";
    return `The ${role} ${agent}`;
  }
}

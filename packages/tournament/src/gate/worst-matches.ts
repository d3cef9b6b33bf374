import { join } from "node:path";
import { at } from "@tiltyard/engine";
import { meanOf } from "@tiltyard/stats";
import type { MatchSummary, SeatSummary } from "@tiltyard/store";
import { rounded } from "../rounding.ts";
import type { WorstMatch } from "./verdict.ts";

const MAX_KEPT = 3;

/** Where the matches of a gate can be watched. */
export interface ReplayLocation {
  /** The run's folder. Null if the gate could not start. */
  run: string | null;
  /** Builds the command that shows a match. */
  replayCommand?(log: string): string;
}

/** The few matches that went worst for the candidate. */
export class WorstMatches {
  private readonly kept: (Omit<WorstMatch, "log"> & { match: MatchSummary })[] = [];

  /** `withoutLuck` gives a seat's score with luck taken out. */
  offer(
    match: MatchSummary,
    seat: number,
    round: number,
    withoutLuck: (seat: SeatSummary) => number,
  ): void {
    const { score, forfeit } = at(match.seats, seat);
    const scores = match.seats.map(withoutLuck);
    const corrected = at(scores, seat);
    // Where each earns for itself, doing better than the table may still be a poor result.
    if (corrected >= meanOf(scores) && !forfeit && match.scoring !== "value") return;
    this.kept.push({ match, corrected: rounded(corrected, 4), round, seat, score, forfeit });
    // Forfeits come first. Of equal losses, the quickest shows best what went wrong.
    this.kept.sort(
      (one, other) =>
        Number(!one.forfeit) - Number(!other.forfeit) ||
        one.corrected - other.corrected ||
        one.match.moves - other.match.moves,
    );
    this.kept.splice(MAX_KEPT);
  }

  list({ run, replayCommand }: ReplayLocation): WorstMatch[] {
    return this.kept.map(({ match, ...shown }) => {
      const log = join(run ?? "", match.id);
      return { log, command: replayCommand?.(log), ...shown };
    });
  }
}

import { at, type Scoring } from "@tiltyard/engine";
import { meanOf } from "@tiltyard/stats";
import type { MatchSummary, SeatSummary } from "@tiltyard/store";

export interface Sides {
  candidate: string;
  baseline: string;
  /** None means that the two play each other. */
  opponents: readonly string[];
}

/** Who plays whom on each seed of one game, and the score difference that results. */
export class Pairing {
  /** The agent that is measured sits first. The candidate's and the baseline's alternate. */
  readonly lineups: string[][];
  /** The two play each other, and the baseline has no matches of its own. */
  readonly direct: boolean;

  constructor(
    { candidate, baseline, opponents }: Sides,
    private readonly scoring: Scoring,
    private readonly seats: number,
    teams = false,
  ) {
    // Where each earns for itself, a candidate that wrecks every deal would draw level with its
    // partner. So it is set against what the baseline earns with a partner like itself.
    // In a team it would take its teammates down with it, and the table's mean would hide the drop.
    this.direct = opponents.length === 0 && scoring !== "value" && !teams;
    const measured = this.direct ? [candidate] : [candidate, baseline];
    this.lineups = (opponents.length > 0 ? opponents : [baseline]).flatMap((opponent) =>
      measured.map((agent) => [agent, ...Array<string>(seats - 1).fill(opponent)]),
    );
  }

  /** A corrected win or loss would need wider bounds, which cost more than the correction saves. */
  readonly corrected = ({ score, luck = 0 }: SeatSummary): number =>
    this.scoring === "outcome" ? score : score - luck;

  /** `played` holds the matches of each lineup. */
  difference(played: readonly (readonly MatchSummary[])[], worth = this.corrected): number {
    const terms = played.map((matches, lineup) => {
      const seats = matches.flatMap(({ seats }) => seats);
      const measured = this.measured(lineup);
      const own = meanOf(seats.filter(({ agent }) => agent === measured).map(worth));
      // Against copies of itself, the baseline would make the mean of the table.
      if (this.direct) return own - meanOf(seats.map(worth));
      return lineup % 2 === 0 ? own : -own;
    });
    // Unless they meet directly, it takes two lineups to make one difference.
    return meanOf(terms) * (this.direct ? 1 : 2);
  }

  /** The share of the baseline's matches in which `happened`, less that of the candidate's. */
  rateDifference(
    played: readonly (readonly MatchSummary[])[],
    happened: (seat: SeatSummary) => boolean,
  ): number {
    const difference = this.difference(played, (seat) => -Number(happened(seat)));
    // The mean of a table includes the candidate's own seat.
    return this.direct ? (difference * this.seats) / (this.seats - 1) : difference;
  }

  /** The agent whose score a lineup is played for. */
  measured(lineup: number): string {
    return at(at(this.lineups, lineup), 0);
  }
}

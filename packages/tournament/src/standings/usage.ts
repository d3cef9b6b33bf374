import { cached } from "@tiltyard/engine";
import { isFault, type SeatSummary } from "@tiltyard/store";
import { rounded, summable } from "../rounding.ts";
import type { Standings, Usage } from "./standings.ts";

/** Dollars per move, without abandoned calls. */
export function costPerMove({ cost_usd, abandoned_usd = 0, moves }: Usage): number {
  return (cost_usd - abandoned_usd) / Math.max(1, moves);
}

type Charge = Pick<SeatSummary, "usd" | "abandoned_usd">;

/** The field that says how much of a total went to abandoned calls. Empty if nothing did. */
export function abandonedIn(charges: readonly Charge[]): Pick<Usage, "abandoned_usd"> {
  const usd = charges.reduce((sum, { abandoned_usd = 0 }) => sum + abandoned_usd, 0);
  return usd > 0 ? { abandoned_usd: rounded(usd, 6) } : {};
}

/** Adds the cost of play that is not rated, such as unfinished matches, to the total. */
export function withUnratedCosts(standings: Standings, charges: readonly Charge[]): Standings {
  const cost_usd = charges.reduce((sum, { usd = 0 }) => sum + usd, standings.cost_usd);
  return { ...standings, cost_usd, ...abandonedIn([standings, ...charges]) };
}

/** Adds up what some seats scored and used. */
export class UsageTotals {
  private seats = 0;
  private score = 0;
  private luck = 0;
  private moves = 0;
  private illegal = 0;
  private forfeits = 0;
  private calls = 0;
  private input = 0;
  private output = 0;
  private usd = 0;
  private abandoned = 0;
  private ms = 0;
  private unknownPrice = false;
  private playedUnmetered = false;
  /** By agent, since a row that pools agents may well hold several models. */
  private readonly served = new Map<string, Set<string>>();

  add(seat: SeatSummary): void {
    this.seats++;
    this.score += summable(seat.score);
    this.luck += summable(seat.luck ?? 0);
    this.moves += seat.moves;
    this.illegal += seat.refused ?? 0;
    this.forfeits += Number(isFault(seat));
    this.calls += seat.calls ?? 0;
    this.input += seat.input ?? 0;
    this.output += seat.output ?? 0;
    this.usd += summable(seat.usd ?? 0);
    this.abandoned += summable(seat.abandoned_usd ?? 0);
    this.ms += seat.ms ?? 0;
    this.unknownPrice ||= seat.unknown_price === true;
    this.playedUnmetered ||= seat.unmetered === true;
    for (const model of seat.served ?? [])
      cached(this.served, seat.agent, () => new Set<string>()).add(model);
  }

  /** The mean score of the seats, as played and less its luck. Undefined if there are none. */
  means(): { score: number; corrected: number } | undefined {
    const { seats, score, luck } = this;
    return seats > 0 ? { score: score / seats, corrected: (score - luck) / seats } : undefined;
  }

  read(unmetered: boolean): Usage {
    const { moves, illegal, forfeits, calls, ms } = this;
    const several = [...this.served.values()].flatMap((models) =>
      models.size > 1 ? [...models] : [],
    );
    return {
      moves,
      illegal,
      forfeits,
      calls,
      input_tokens: this.input,
      output_tokens: this.output,
      cost_usd: rounded(this.usd, 6),
      ...(this.abandoned > 0 && { abandoned_usd: rounded(this.abandoned, 6) }),
      unknown_price: this.unknownPrice,
      // A metered program that never calls through the host may be using a sign-in of its own.
      unmetered: unmetered || (this.playedUnmetered && calls === 0),
      seconds_per_move: ms > 0 && moves > 0 ? rounded(ms / 1000 / moves, 4) : null,
      ...(several.length > 0 && { served_by: [...new Set(several)].sort() }),
    };
  }
}

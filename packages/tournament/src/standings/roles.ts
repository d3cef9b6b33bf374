import { at, cached } from "@tiltyard/engine";
import { type Count, estimateRate } from "@tiltyard/stats";
import { roundedEstimate, summable } from "../rounding.ts";
import type { Placing, Seats } from "./placings.ts";
import type { GameTable, Standing } from "./standings.ts";
import { hasTeams, leavers, ratedSeats } from "./teams.ts";

/** The scores under each name, with a count for each seed. */
class ScoresByName {
  private readonly counts = new Map<string, (Count & { seed: number })[]>();

  add(name: string, seed: number, { score }: Placing): void {
    const counts = cached(this.counts, name, () => []);
    if (counts.at(-1)?.seed !== seed) counts.push({ seed, sum: 0, occasions: 0 });
    const count = at(counts, counts.length - 1);
    count.sum += summable(score);
    count.occasions++;
  }

  read(range: readonly [number, number]) {
    return [...this.counts]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([name, counts]) => ({
        name,
        times: counts.reduce((sum, { occasions }) => sum + occasions, 0),
        score: roundedEstimate(estimateRate(counts, range)),
      }));
  }
}

/** One game's results for each side, and for each agent in each role. */
export class RoleResults {
  /** The matches that count only for the seats that left them. */
  forfeited = 0;
  private seeds = 0;
  private readonly sides = new ScoresByName();
  private readonly agents = new Map<number, ScoresByName>();

  /** Takes the matches of one seed. */
  add(matches: readonly Seats[]): void {
    const seed = this.seeds++;
    for (const seats of matches) {
      if (!seats[0]?.part) continue;
      for (const seat of ratedSeats(seats)) {
        const role = seat.part?.role ?? seat.part?.team ?? "";
        cached(this.agents, seat.agent, () => new ScoresByName()).add(role, seed, seat);
      }
      if (leavers(seats).length > 0) this.forfeited++;
      else if (hasTeams(seats)) {
        const teams = new Map(seats.map((seat) => [seat.part?.team ?? "", seat]));
        for (const [team, seat] of teams) this.sides.add(team, seed, seat);
      }
    }
  }

  /** Agents go by their place in `names`, and are listed in the order of `rows`. */
  read(
    names: readonly string[],
    rows: readonly Standing[],
    range: readonly [number, number],
  ): Pick<GameTable, "roles" | "sides"> {
    if (this.agents.size === 0) return {};
    const roles = rows.flatMap(({ agent }) => {
      const results = this.agents.get(names.indexOf(agent))?.read(range) ?? [];
      return results.map(({ name, times, score }) => ({ agent, role: name, seats: times, score }));
    });
    const sides = this.sides
      .read(range)
      .map(({ name, times, score }) => ({ team: name, matches: times, score }));
    return { roles, sides };
  }
}

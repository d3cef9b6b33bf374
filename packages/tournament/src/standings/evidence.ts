import { at, type Scoring } from "@tiltyard/engine";
import { Samples, Scores } from "@tiltyard/stats";
import { summable } from "../rounding.ts";
import { bestSeats, compareAll, earnings, type Played, share } from "./comparisons.ts";
import type { Seats } from "./placings.ts";
import { RoleResults } from "./roles.ts";
import type { WinDrawLoss } from "./standings.ts";
import { hasTeams, leavers, ratedSeats, sideOf } from "./teams.ts";

interface AgentRecord extends WinDrawLoss {
  matches: number;
  /** The mean score on each seed. */
  scores: number[];
  /** The same with luck taken out. */
  corrected: number[];
  /** By opponent, with gaps for those that it never met. */
  against: (WinDrawLoss | undefined)[];
}

function count(tallied: WinDrawLoss, points: number): void {
  if (points === 1) tallied.wins++;
  else if (points === 0) tallied.losses++;
  else tallied.draws++;
}

/** A forfeit changes the result for a whole team, so such a match goes whole. */
function withoutForfeits(played: Played): Played {
  const matches = played.matches
    .filter((seats) => !(hasTeams(seats) && seats.some(({ forfeit }) => forfeit)))
    .map((seats) => seats.filter((seat) => !seat.forfeit));
  return { ...played, matches };
}

/** What one table rests on. Agents go by their place in the list of names. */
export class Evidence {
  readonly samples = new Samples();
  /** Undefined while nobody has forfeited. */
  samplesWithoutForfeits?: Samples;
  /** With luck taken out. Only a game's table has any. */
  readonly scores = new Scores();
  readonly roles = new RoleResults();
  readonly records: AgentRecord[];
  hasLuck = false;

  /** `scoring` is null for a table of several games, whose scores are in different units. */
  constructor(
    agents: number,
    readonly scoring: Scoring | null,
  ) {
    this.records = Array.from({ length: agents }, () => ({
      matches: 0,
      wins: 0,
      draws: 0,
      losses: 0,
      scores: [],
      corrected: [],
      against: [],
    }));
  }

  /** Takes all that was played on one seed. */
  add(games: readonly Played[]): void {
    let forfeited = false;
    for (const { scoring, matches } of games) {
      for (const seats of matches) {
        if (hasTeams(seats) && scoring !== "value") this.countTeams(seats);
        else this.countMatch(seats, scoring);
        if (this.scoring) this.keepScores(seats);
        forfeited ||= seats.some(({ forfeit }) => forfeit);
        this.hasLuck ||= seats.some(({ luck }) => luck !== 0);
      }
      if (this.scoring) this.roles.add(matches);
      for (const [agent, { score, luck }] of this.scoring ? earnings(matches) : []) {
        const { scores, corrected } = at(this.records, agent);
        scores.push(score);
        corrected.push(score - luck);
      }
    }
    const field = this.records.length;
    const sample = compareAll(games, field);
    if (forfeited) this.samplesWithoutForfeits ??= new Samples(this.samples);
    this.samplesWithoutForfeits?.push(
      forfeited ? compareAll(games.map(withoutForfeits), field) : sample,
    );
    this.samples.push(sample);
  }

  /** For each agent, how much the comparisons say about its rating. */
  weights(): number[] {
    const weights = this.records.map(() => 0);
    function add(agent: number, weight: number): void {
      if (agent < weights.length) weights[agent] = at(weights, agent) + weight;
    }
    for (const sample of this.samples) {
      for (const { one, other, weight, terms } of sample) {
        if (terms) for (const { player, share } of terms) add(player, weight * share ** 2);
        else for (const agent of [one, other]) add(agent, weight);
      }
    }
    return weights;
  }

  /** An agent with seats on opposing teams has neither won nor lost. */
  private countTeams(seats: Seats): void {
    const left = new Set(leavers(seats).map(({ agent }) => agent));
    for (const agent of left) {
      at(this.records, agent).matches++;
      at(this.records, agent).losses++;
    }
    if (left.size > 0) return;
    const finishers = bestSeats(seats);
    const oneSided = finishers.filter((own) =>
      seats.every((seat) => seat.agent !== own.agent || sideOf(seat) === sideOf(own)),
    );
    for (const { agent } of finishers) at(this.records, agent).matches++;
    for (const own of oneSided) {
      const record = at(this.records, own.agent);
      const opposing = seats.filter((seat) => sideOf(seat) !== sideOf(own));
      count(record, Math.min(1, ...opposing.map(({ rank }) => share(rank, own.rank))));
      for (const { agent, rank } of oneSided.filter((seat) => opposing.includes(seat))) {
        record.against[agent] ??= { wins: 0, draws: 0, losses: 0 };
        count(record.against[agent], share(rank, own.rank));
      }
    }
  }

  private keepScores(seats: Seats): void {
    for (const own of this.scoring === "value" ? seats : ratedSeats(seats)) {
      const others: number[] = [];
      for (const seat of seats) if (seat !== own) others.push(seat.agent);
      if (others.length > 1) others.sort((one, other) => one - other);
      this.scores.add(this.samples.length, own.agent, others, summable(own.score - own.luck));
    }
  }

  private countMatch(seats: Seats, scoring: Scoring): void {
    const finishers = bestSeats(seats);
    for (const { agent, rank } of finishers) {
      const record = at(this.records, agent);
      record.matches++;
      // Where each seat earns for itself, nobody wins or loses.
      if (scoring === "value") continue;
      let least = 1;
      for (const { agent: opponent, rank: theirs } of finishers) {
        if (opponent === agent) continue;
        record.against[opponent] ??= { wins: 0, draws: 0, losses: 0 };
        count(record.against[opponent], share(theirs, rank));
        least = Math.min(least, share(theirs, rank));
      }
      count(record, least);
    }
  }
}

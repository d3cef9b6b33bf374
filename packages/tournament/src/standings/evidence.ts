import { at, cached, type Scoring } from "@tiltyard/engine";
import { type Comparison, Samples, type Series } from "@tiltyard/stats";
import { summable } from "../rounding.ts";
import type { Placing, Seats } from "./placings.ts";
import type { Tallied } from "./standings.ts";

/** One game's matches on one seed. */
export interface Played {
  scoring: Scoring;
  matches: readonly Seats[];
}

interface Career extends Tallied {
  /** The mean score on each seed, with luck taken out. */
  corrected: { [Key in keyof Series]: number[] };
  /** The same with luck left in. */
  scores: number[];
  /** By opponent, with gaps for those that it never met. */
  against: (Tallied | undefined)[];
}

/** Makes the key of a pair. No run has this many agents. */
const MOST_AGENTS = 2 ** 15;

/** 1 if the first is the greater, a half if they are equal, and else 0. */
function share(one: number, other: number): number {
  return (Math.sign(one - other) + 1) / 2;
}

function count(tallied: Tallied, points: number): void {
  if (points === 1) tallied.wins++;
  else if (points === 0) tallied.losses++;
  else tallied.draws++;
}

/** Each agent's mean score and mean luck. */
function earnings(matches: readonly Seats[]) {
  const means = new Map<number, { score: number; luck: number; seats: number }>();
  for (const seats of matches) {
    for (const { agent, score, luck } of seats) {
      const sums = cached(means, agent, () => ({ score: 0, luck: 0, seats: 0 }));
      sums.score += summable(score);
      sums.luck += summable(luck);
      sums.seats++;
    }
  }
  for (const sums of means.values()) {
    sums.score /= sums.seats;
    sums.luck /= sums.seats;
  }
  return means;
}

/** One seat for each agent. An agent that fills several finishes where the best of them does. */
function bestSeats(seats: Seats): Seats {
  return seats.filter(({ agent, rank }, seat) =>
    seats.every(
      (other, index) => other.agent !== agent || (other.rank - rank || index - seat) >= 0,
    ),
  );
}

/**
 * One comparison for each pair that met, however often: playing a seed again is no new evidence.
 * Where each seat earns for itself, beating a partner is not the aim, so two agents are compared by
 * all that they earned on the seed.
 */
function compare({ scoring, matches }: Played): Comparison[] {
  const earned = scoring === "value" ? earnings(matches) : undefined;
  function merit({ agent, rank }: Placing): number {
    const mean = earned?.get(agent);
    return mean ? mean.score - mean.luck : -rank;
  }
  const pairs = new Map<number, Comparison & { meetings: number }>();
  for (const seats of matches) {
    // A match weighs the same for an agent whatever the number of its opponents.
    const weight = seats.length === 2 ? 1 : summable(1 / (bestSeats(seats).length - 1));
    for (const first of seats) {
      for (const second of seats) {
        const [one, other] = [first.agent, second.agent];
        if (one >= other) continue;
        const key = one * MOST_AGENTS + other;
        const sums = cached(pairs, key, () => ({ one, other, score: 0, weight: 0, meetings: 0 }));
        sums.score += share(merit(first), merit(second));
        sums.weight += weight;
        sums.meetings++;
      }
    }
  }
  const sample: Comparison[] = [];
  for (const { one, other, score, weight, meetings } of pairs.values()) {
    sample.push({ one, other, score: score / meetings, weight: weight / meetings });
  }
  return sample.sort((first, second) => first.one - second.one || first.other - second.other);
}

function compareAll(games: readonly Played[]): Comparison[] {
  // One game is the usual case, and `flatMap` is slow.
  return games.length === 1 ? compare(at(games, 0)) : games.flatMap(compare);
}

function withoutForfeits({ scoring, matches }: Played): Played {
  return { scoring, matches: matches.map((seats) => seats.filter((seat) => !seat.forfeit)) };
}

/** What one table rests on. Agents go by their place in the list of names. */
export class Evidence {
  readonly samples = new Samples();
  /** Undefined while nobody has forfeited. */
  samplesWithoutForfeits?: Samples;
  readonly careers: Career[];
  hasLuck = false;

  /** `scoring` is null for a table of several games, whose scores are in different units. */
  constructor(
    agents: number,
    readonly scoring: Scoring | null,
  ) {
    this.careers = Array.from({ length: agents }, () => ({
      wins: 0,
      draws: 0,
      losses: 0,
      corrected: { samples: [], values: [] },
      scores: [],
      against: [],
    }));
  }

  /** Takes all that was played on one seed. */
  add(games: readonly Played[]): void {
    let forfeited = false;
    for (const { matches } of games) {
      for (const seats of matches) {
        this.countMatch(seats);
        forfeited ||= seats.some(({ forfeit }) => forfeit);
        this.hasLuck ||= seats.some(({ luck }) => luck !== 0);
      }
      for (const [agent, { score, luck }] of this.scoring ? earnings(matches) : []) {
        const { scores, corrected } = at(this.careers, agent);
        scores.push(score);
        corrected.samples.push(this.samples.length);
        corrected.values.push(score - luck);
      }
    }
    const sample = compareAll(games);
    if (forfeited) this.samplesWithoutForfeits ??= new Samples(this.samples);
    this.samplesWithoutForfeits?.push(forfeited ? compareAll(games.map(withoutForfeits)) : sample);
    this.samples.push(sample);
  }

  private countMatch(seats: Seats): void {
    const finishers = bestSeats(seats);
    for (const { agent, rank } of finishers) {
      const career = at(this.careers, agent);
      let least = 1;
      for (const { agent: opponent, rank: theirs } of finishers) {
        if (opponent === agent) continue;
        career.against[opponent] ??= { wins: 0, draws: 0, losses: 0 };
        count(career.against[opponent], share(theirs, rank));
        least = Math.min(least, share(theirs, rank));
      }
      count(career, least);
    }
  }
}

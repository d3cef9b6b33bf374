import { at, cached, type Scoring } from "@tiltyard/engine";
import type { Comparison } from "@tiltyard/stats";
import { summable } from "../rounding.ts";
import type { Seats } from "./placings.ts";
import { byTeams, hasTeams } from "./teams.ts";

/** One game's matches on one seed. */
export interface Played {
  scoring: Scoring;
  matches: readonly Seats[];
  /** In the overall table, the factor on each agent's weight in this game. */
  factors?: readonly number[];
}

/** Makes the key of a pair. No run has this many agents. */
const MAX_AGENTS = 2 ** 15;

/** 1 if the first is the greater, a half if they are equal, and else 0. */
export function share(one: number, other: number): number {
  return (Math.sign(one - other) + 1) / 2;
}

/** Each agent's mean score and mean luck. */
export function earnings(matches: readonly Seats[]) {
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
export function bestSeats(seats: Seats): Seats {
  return seats.filter(({ agent, rank }, seat) =>
    seats.every(
      (other, index) => other.agent !== agent || (other.rank - rank || index - seat) >= 0,
    ),
  );
}

/** One comparison for each pair that met, however often: playing a seed again is no new evidence. */
function byFinish(matches: readonly Seats[]): Comparison[] {
  const pairs = new Map<number, Comparison & { meetings: number }>();
  for (const seats of matches) {
    // A match weighs the same for an agent whatever the number of its opponents.
    const weight = seats.length === 2 ? 1 : summable(1 / (bestSeats(seats).length - 1));
    for (const first of seats) {
      for (const second of seats) {
        const [one, other] = [first.agent, second.agent];
        if (one >= other) continue;
        const key = one * MAX_AGENTS + other;
        const sums = cached(pairs, key, () => ({ one, other, score: 0, weight: 0, meetings: 0 }));
        sums.score += share(second.rank, first.rank);
        sums.weight += weight;
        sums.meetings++;
      }
    }
  }
  const sample: Comparison[] = [];
  for (const { one, other, score, weight, meetings } of pairs.values()) {
    sample.push({ one, other, score: score / meetings, weight: weight / meetings });
  }
  return sample;
}

/**
 * Beating a partner is not the aim, so two agents are compared by all that they earned on the seed,
 * and only if they had the same partners, each other aside. `field` is the number of agents.
 */
function byEarnings(matches: readonly Seats[], field: number): Comparison[] {
  const partners = new Map<number, Set<number>>();
  for (const seats of matches) {
    for (const { agent } of seats) {
      const met = cached(partners, agent, () => new Set<number>());
      for (const other of seats) if (other.agent !== agent) met.add(other.agent);
    }
  }
  const table = matches.reduce((most, { length }) => Math.max(most, length), 0);
  const alike = new Map<string, { agent: number; earned: number; met: number }[]>();
  for (const [agent, { score, luck, seats }] of earnings(matches)) {
    const met = [...(partners.get(agent) ?? [])];
    const keys = [`${seats} with ${met.sort()}`];
    if (met.length >= table || met.length + 1 === field) {
      keys.push(`${seats} among ${[agent, ...met].sort()}`);
    }
    const row = { agent, earned: score - luck, met: met.length };
    for (const key of met.length > 0 ? keys : []) cached(alike, key, () => []).push(row);
  }
  return [...alike.values()].flatMap((rows) =>
    rows.flatMap((first) =>
      rows
        .filter(({ agent }) => agent > first.agent)
        .map((second) => ({
          one: first.agent,
          other: second.agent,
          score: share(first.earned, second.earned),
          weight: summable(Math.min(1, first.met / (table - 1) / (rows.length - 1))),
        })),
    ),
  );
}

function byResult(matches: readonly Seats[], field: number): Comparison[] {
  if (!matches.some(hasTeams)) return byFinish(matches);
  // A missing match, whose teams are not known, may stand among the finished ones of its round.
  const others = matches.filter((seats) => !hasTeams(seats));
  return [...byTeams(matches.filter(hasTeams), field), ...byFinish(others)];
}

/** A comparison takes the least of its agents' factors. */
function reweighted(comparison: Comparison, factors: readonly number[]): Comparison {
  const { one, other, terms, weight } = comparison;
  const players = terms?.map(({ player }) => player) ?? [one, other];
  const factor = Math.min(...players.map((player) => factors[player] ?? 1));
  return { ...comparison, weight: weight * factor };
}

/** What one seed adds to the ratings. */
export function compareAll(games: readonly Played[], field: number): Comparison[] {
  function compare({ scoring, matches, factors }: Played): Comparison[] {
    const sample = (scoring === "value" ? byEarnings : byResult)(matches, field);
    sample.sort((first, second) => first.one - second.one || first.other - second.other);
    return factors ? sample.map((comparison) => reweighted(comparison, factors)) : sample;
  }
  // One game is the usual case, and `flatMap` is slow.
  return games.length === 1 ? compare(at(games, 0)) : games.flatMap(compare);
}

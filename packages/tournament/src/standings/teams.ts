// What a match between teams says about the agents in it.
import { at, cached } from "@tiltyard/engine";
import type { Comparison, Term } from "@tiltyard/stats";
import { summable } from "../rounding.ts";
import type { Placing, Seats } from "./placings.ts";

/** That of a match of two seats, which is half a round. */
const MATCH_WEIGHT = 0.5;

export function hasTeams(seats: Seats): boolean {
  return seats[0]?.part?.team !== undefined;
}

export function sideOf({ part }: Placing): number {
  return part?.side ?? 0;
}

function teamsOf(seats: Seats): Seats[] {
  const teams = new Map<number, Placing[]>();
  for (const seat of seats) cached(teams, sideOf(seat), () => []).push(seat);
  return [...teams].sort(([one], [other]) => one - other).map(([, team]) => team);
}

/**
 * The seats that left a match between teams, which then counts for them alone. When a whole team
 * resigns, it has lost in the ordinary way.
 */
export function leavers(seats: Seats): Seats {
  if (!hasTeams(seats)) return [];
  const left = seats.filter(({ part }) => part?.left);
  const conceded = (seat: Placing) =>
    !seat.forfeit && seats.every((other) => sideOf(other) !== sideOf(seat) || other.part?.left);
  return left.every(conceded) ? [] : left;
}

/** The seats whose results count. */
export function ratedSeats(seats: Seats): Seats {
  const left = leavers(seats);
  return left.length > 0 ? left : seats;
}

/** The mean strength of some seats less that of others. An agent on both sides may cancel out. */
function difference(first: Seats, second: Seats): Term[] {
  const count = (seats: Seats, player: number) =>
    seats.filter((one) => one.agent === player).length;
  return [...new Set([...first, ...second].map(({ agent }) => agent))]
    .sort((one, other) => one - other)
    .map((player) => ({
      player,
      share: count(first, player) / first.length - count(second, player) / second.length,
    }))
    .filter(({ share }) => share !== 0);
}

function compare(first: Seats, second: Seats, score: number, weight: number, sides: Term[] = []) {
  const terms = [...difference(first, second), ...sides];
  return { one: at(first, 0).agent, other: at(second, 0).agent, score, weight, terms };
}

/** That of one seat's side over another's. */
function advantage(one: Placing, other: Placing, field: number): Term[] {
  return [
    { player: field + sideOf(one), share: 1 },
    { player: field + sideOf(other), share: -1 },
  ];
}

function comparisonsOf(seats: Seats, field: number) {
  const left = leavers(seats);
  if (left.length > 0) {
    // It loses to the table as a whole, so that no team gains on another.
    const rest = seats.filter(({ agent }) => left.every((seat) => seat.agent !== agent));
    if (rest.length === 0) return [];
    return left.map((seat) => {
      // One that is a whole team keeps its side's advantage, or leaving would cost less than losing.
      const [opposing, ...more] = teamsOf(seats.filter((other) => other !== seat));
      const alone = opposing && more.length === 0 && sideOf(at(opposing, 0)) !== sideOf(seat);
      const sides = alone ? advantage(seat, at(opposing, 0), field) : [];
      return compare([seat], rest, 0, MATCH_WEIGHT, sides);
    });
  }
  const teams = teamsOf(seats);
  const weight = summable(MATCH_WEIGHT / Math.max(1, teams.length - 1));
  return teams.flatMap((first, index) =>
    teams.slice(index + 1).map((second) => {
      const [one, other] = [at(first, 0), at(second, 0)];
      const score = (Math.sign(other.rank - one.rank) + 1) / 2;
      return compare(first, second, score, weight, advantage(one, other, field));
    }),
  );
}

/**
 * One comparison for each line-up that met on a seed, however often. A team is as strong as the mean
 * of its seats, plus its side's advantage. `field` is the number of agents.
 */
export function byTeams(matches: readonly Seats[], field: number): Comparison[] {
  const lineups = new Map<string, Comparison[]>();
  for (const comparison of matches.flatMap((seats) => comparisonsOf(seats, field))) {
    const key = comparison.terms.map(({ player, share }) => `${player} ${share}`).join();
    cached(lineups, key, () => []).push(comparison);
  }
  return [...lineups.values()].map((meetings) => ({
    ...at(meetings, 0),
    score: meetings.reduce((sum, { score }) => sum + score, 0) / meetings.length,
  }));
}

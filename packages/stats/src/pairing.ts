// The choice of the next pairing: what a round is expected to tell, for what it costs.
import { logistic } from "./bradley-terry.ts";
import { addTo, entry, Matrix } from "./matrix.ts";
import { ELO } from "./ratings.ts";
import { SparseMatrix } from "./sparse-matrix.ts";

/** The standard deviation of a rating before any match, in Elo. */
const PRIOR_DEVIATION = 500;

/** A fixed rating is this many times surer than an unknown one. */
const FIXED_PRECISION = 1e9;

export interface Player {
  /** In Elo, as well as it is known. */
  rating: number;
  fixed: boolean;
  /** Of one seat in one match. Above zero. */
  cost: number;
}

/** How many two-seat matches some two players have played, or the equal of that. */
export interface Meetings {
  one: number;
  other: number;
  matches: number;
}

export interface Choice {
  players: number[];
  /** How much of the wanted players' variance it should remove, for each unit of cost. */
  worth: number;
}

/**
 * Holds the covariance that some meetings give a field's ratings. It chooses the players that reduce
 * the summed variance of the wanted ratings most for their cost, which is greedy A-optimal design.
 */
export class Planner {
  private readonly covariance: Matrix;
  /** The sum, over the wanted players, of the outer product of each one's row of the covariance. */
  private readonly influence: Matrix;
  private readonly wanted = new Set<number>();

  /** Ratings are measured from the fixed players, or else from `anchor` or the average. */
  constructor(
    private readonly field: readonly Player[],
    meetings: Iterable<Meetings>,
    anchor?: number,
  ) {
    const size = field.length;
    const curvature = new SparseMatrix(size);
    for (const [player, { fixed }] of field.entries()) {
      curvature.add(player, player, (ELO / PRIOR_DEVIATION) ** 2 * (fixed ? FIXED_PRECISION : 1));
    }
    for (const { one, other, matches } of meetings) {
      curvature.addBetween(one, other, matches * this.information(one, other, 0));
    }
    const solve = curvature.solver();
    const vector = (value: (player: number) => number) =>
      Float64Array.from(field, (_, player) => value(player));
    const absolute = field.some(({ fixed }) => fixed);
    const origin = vector((player) =>
      absolute ? 0 : anchor === undefined ? 1 / size : Number(player === anchor),
    );
    this.covariance = new Matrix(size);
    this.influence = new Matrix(size);
    for (const player of field.keys()) {
      const row = solve(vector((index) => Number(index === player) - entry(origin, index)));
      const zero = row.reduce((sum, value, index) => sum + value * entry(origin, index), 0);
      this.covariance.row(player).set(row.map((value) => value - zero));
    }
  }

  variance(player: number): number {
    return entry(this.covariance.row(player), player);
  }

  /** Says whether a player's rating needs to be known better. At first none does. */
  want(player: number, wanted: boolean): void {
    if (wanted === this.wanted.has(player)) return;
    if (wanted) this.wanted.add(player);
    else this.wanted.delete(player);
    const row = this.covariance.row(player);
    this.influence.addOuter(row, row, wanted ? 1 : -1);
  }

  /** The best pair, filled up to `size` with the best additions. Undefined if nobody is wanted. */
  best(size: number): Choice | undefined {
    if (this.wanted.size === 0) return undefined;
    const everyone = [...this.field.keys()];
    let best: Choice | undefined;
    const consider = (players: number[]) => {
      const worth = this.worth(players);
      if (!best || worth > best.worth) best = { players, worth };
    };
    for (const one of everyone) {
      for (let other = 0; other < one; other++) {
        if (!best || this.worthBound(other, one) >= best.worth) consider([one, other]);
      }
    }
    while (best && best.players.length < Math.min(size, everyone.length)) {
      const { players }: Choice = best;
      best = undefined;
      for (const added of everyone) if (!players.includes(added)) consider([...players, added]);
    }
    return best;
  }

  /** Takes a round of these players as played, with the result that is expected. */
  suppose(players: readonly number[]): void {
    for (const [one, other] of pairsOf(players)) {
      const share = this.share(one, other, players.length);
      const [change, reach] = [this.covariance, this.influence].map((matrix) =>
        matrix.row(one).map((value, index) => value - entry(matrix.row(other), index)),
      ) as [Float64Array, Float64Array];
      const gain = this.influence.between(one, other);
      for (const [index, value] of change.entries())
        addTo(reach, index, (-share * gain * value) / 2);
      this.influence.addOuter(reach, change, -share);
      this.influence.addOuter(change, reach, -share);
      this.covariance.addOuter(change, change, -share);
    }
  }

  /** A little over what a pair would be worth if evenly matched. It rules most pairs out cheaply. */
  private worthBound(one: number, other: number): number {
    const share = 1.001 / (2 + this.covariance.between(one, other));
    const cost = (this.field[one]?.cost ?? 0) + (this.field[other]?.cost ?? 0);
    return (share * Math.abs(this.influence.between(one, other))) / cost;
  }

  private worth(players: readonly number[]): number {
    let gain = 0;
    for (const [one, other] of pairsOf(players)) {
      gain += this.share(one, other, players.length) * this.influence.between(one, other);
    }
    return gain / players.reduce((sum, player) => sum + (this.field[player]?.cost ?? 0), 0);
  }

  /** The factor of the rank-one update that a round at a table of `size` makes for one pair. */
  private share(one: number, other: number, size: number): number {
    const variance = this.covariance.between(one, other);
    const information = (2 / (size - 1)) * this.information(one, other, variance);
    return information / (1 + information * variance);
  }

  /** Of one match, averaged over a gap that is known only to within `variance`. */
  private information(one: number, other: number, variance: number): number {
    const gap = ((this.field[one]?.rating ?? 0) - (this.field[other]?.rating ?? 0)) / ELO;
    const flattening = 1 / Math.sqrt(1 + (Math.PI * variance) / 8);
    const expected = logistic(flattening * gap);
    return flattening * expected * (1 - expected);
  }
}

function pairsOf(players: readonly number[]): [number, number][] {
  const pairs: [number, number][] = [];
  for (const one of players) for (const other of players) if (one < other) pairs.push([one, other]);
  return pairs;
}

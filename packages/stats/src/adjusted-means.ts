import { student95, studentCdf } from "./distributions.ts";
import { groupsOf } from "./groups.ts";
import { addTo, entry } from "./matrix.ts";
import { type Estimate, meanOf, NO_SPREAD } from "./means.ts";
import type { Cell, Scores } from "./scores.ts";
import { SparseMatrix } from "./sparse-matrix.ts";

/** A cell's weight levels off past about this many samples, so no much-played pairing dominates the fit. */
const WEIGHT_SATURATION = 5;

/**
 * A few big pots decide a mean of chips, and a small run that has seen too few of them also
 * understates its spread. So its most extreme sample is added this many more times to the variance.
 * With two, hold'em between bots is covered 96% of the time at 5 and at 10 rounds.
 */
const UNSEEN_EXTREMES = 2;

interface Fitted extends Pick<Cell, "player" | "samples" | "values"> {
  /** Its place among all the cells. */
  number: number;
  mean: number;
  weight: number;
  /** The cells whose players had the same others, and those of the same table. Both hold this one. */
  sameOthers: Fitted[];
  table: Fitted[];
}

/** A weighted sum of the means of cells. */
interface Contrast {
  cells: Iterable<Fitted>;
  /** By the number of the cell. */
  factors: Float64Array;
}

export interface AdjustedMeans {
  /** For each player, the first of those whose means can be compared with its own. */
  groups: number[];
  /** Undefined for a player with no score. */
  estimate(player: number): Estimate | undefined;
  /** The probability that the first scores more against the same others. Null if they never had any. */
  higher(one: number, other: number): number | null;
}

function listIn<Key, Item>(lists: Map<Key, Item[]>, key: Key): Item[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}

function weightOf(cells: readonly Fitted[]): number {
  return cells.reduce((sum, { weight }) => sum + weight, 0);
}

function* linksIn(blocks: readonly Fitted[][]) {
  for (const [first, ...rest] of blocks) {
    if (first) yield* rest.map(({ player }) => ({ one: first.player, other: player }));
  }
}

/**
 * Gives a contrast's value and variance, with the scores of one sample taken together. With
 * `longTailed`, the variance allows for extreme samples that have not been seen yet.
 */
function contrastEstimator(cells: readonly Fitted[], samples: number, longTailed: boolean) {
  // A cell of one sample shows no spread of its own, so it is given that of all the scores.
  const middle = meanOf(cells.map(({ mean }) => mean));
  const spread = meanOf(
    cells.map(({ values }) => meanOf(values.map((one) => (one - middle) ** 2))),
  );

  return ({ cells, factors }: Contrast) => {
    const pulls = new Float64Array(samples);
    const used = new Uint8Array(samples);
    let value = 0;
    let variance = 0;
    let nominal = 0;
    let roughness = 0;
    for (const { number, mean, samples: own, values } of cells) {
      const factor = entry(factors, number);
      if (Math.abs(factor) < NO_SPREAD) continue;
      const count = values.length;
      const square = factor * factor;
      value += factor * mean;
      if (count === 1) variance += square * spread;
      const scale = factor / Math.sqrt(count * Math.max(1, count - 1));
      for (let index = 0; index < count; index++) {
        const sample = own[index] as number;
        addTo(pulls, sample, scale * ((values[index] as number) - mean));
        used[sample] = 1;
      }
      const part = square / count;
      nominal += part;
      roughness += (part * part) / Math.max(1, count - 1);
    }
    let count = 0;
    let largest = 0;
    for (let sample = 0; sample < samples; sample++) {
      const square = entry(pulls, sample) ** 2;
      variance += square;
      largest = Math.max(largest, square);
      count += used[sample] as number;
    }
    if (longTailed) variance += UNSEEN_EXTREMES * largest;
    // Satterthwaite's degrees of freedom, so that a thin cell is not hidden by full ones.
    const degrees = Math.min(count - 1, Math.round(nominal ** 2 / roughness));
    return { value, variance, degrees };
  };
}

/**
 * Each player's mean score as it would be had it met all the others equally often. After a
 * round-robin that is the plain mean. Otherwise it is a least-squares fit to differences between
 * like scores: those made with the same others, and those made at the same table.
 *
 * With `opposed`, what one seat gains the others lose, so tables alone link the players. Without
 * it, outscoring a partner shows nothing, so only players who shared partners can be compared.
 * `longTailed` is for chips, where one sample can outweigh many.
 */
export function adjustMeans(
  players: number,
  scores: Scores,
  opposed: boolean,
  longTailed = false,
): AdjustedMeans {
  const [byOthers, tables] = [new Map<string, Fitted[]>(), new Map<string, Fitted[]>()];
  const own = new Map<number, Fitted[]>();
  // Sorted, so that sums round alike in whatever order the scores came.
  const cells = [...scores.cells]
    .map(([key, cell]) => ({ key: String(key), cell }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ cell: { player, others, samples, values } }, number) => {
      const fitted: Fitted = {
        number,
        player,
        samples,
        values,
        mean: meanOf(values),
        weight: Math.sqrt(values.length / (values.length + WEIGHT_SATURATION)),
        sameOthers: listIn(byOthers, String(others)),
        table: listIn(tables, String([player, ...others].sort((one, two) => one - two))),
      };
      for (const list of [fitted.sameOthers, fitted.table, listIn(own, player)]) list.push(fitted);
      return fitted;
    });

  // Where a table holds the whole field, there is no other company to be had.
  const linking = [...tables.values()].filter((table) => opposed || table.length === own.size);
  const shared = opposed ? [] : [...byOthers.values()];
  const groups = groupsOf(players, linksIn([...linking, ...shared]));
  const within = (block: readonly Fitted[], group?: number) =>
    block.filter(({ player }) => groups[player] === group);
  const blocks = [...tables.values(), ...shared].flatMap((block) =>
    [...new Set(block.map(({ player }) => groups[player]))].map((group) => within(block, group)),
  );

  const curvature = new SparseMatrix(players);
  for (const block of blocks) {
    for (const one of block) {
      for (const other of block) {
        if (one.player >= other.player) continue;
        curvature.addBetween(one.player, other.player, one.weight * other.weight);
      }
    }
  }
  // Only differences are fitted, and this holds the first player of each group at zero.
  for (const group of new Set(groups)) curvature.add(group, group, 1);
  const solve = curvature.solver();
  const measure = contrastEstimator(cells, scores.samples, longTailed);

  const [cellsOf, blocksOf] = [new Map<unknown, Fitted[]>(), new Map<unknown, Fitted[][]>()];
  for (const cell of cells) listIn(cellsOf, groups[cell.player]).push(cell);
  for (const block of blocks) listIn(blocksOf, groups[block[0]?.player ?? 0]).push(block);
  const membersOf = new Map<unknown, number[]>();
  for (const player of own.keys()) listIn(membersOf, groups[player]).push(player);

  /** The factors of each group's mean level, to which a player's lead is added. */
  const levels = new Float64Array(cells.length);
  const parts = new Map(
    [...membersOf].map(([group, members]) => {
      const inGroup = listIn(cellsOf, group);
      const size = members.length;
      for (const played of members.map((member) => listIn(own, member))) {
        const total = weightOf(played);
        // Opposed scores have one level at every table, whoever sat there.
        for (const { number, weight } of played) {
          levels[number] = opposed ? 1 / inGroup.length : weight / total / size;
        }
      }
      // A lead over the mean of a table, which includes oneself, becomes one over the whole field.
      const seats = meanOf(inGroup.map(({ table }) => table.length));
      const scale = opposed && size > 1 ? ((seats - 1) * size) / (seats * (size - 1)) : 1;
      return [group, { members, scale, cells: members.flatMap((member) => listIn(own, member)) }];
    }),
  );

  function contrastOf(player: number): Contrast | undefined {
    const part = own.has(player) && parts.get(groups[player]);
    if (!part) return;
    const { members, scale, cells } = part;
    const target = new Float64Array(players);
    for (const member of members) {
      target[member] = scale * (Number(member === player) - 1 / members.length);
    }
    const response = solve(target);
    const factors = levels.slice();
    for (const block of listIn(blocksOf, groups[player])) {
      let total = 0;
      let pull = 0;
      for (const { player, weight } of block) {
        total += weight;
        pull += weight * entry(response, player);
      }
      for (const { number, player, weight } of block) {
        addTo(factors, number, weight * (total * entry(response, player) - pull));
      }
    }
    return { cells, factors };
  }

  return {
    groups,
    estimate(player) {
      const contrast = contrastOf(player);
      if (!contrast) return;
      const { value: mean, variance, degrees } = measure(contrast);
      if (!(degrees >= 1) || variance < NO_SPREAD) return { mean, low: null, high: null };
      const halfWidth = student95(degrees) * Math.sqrt(variance);
      return { mean, low: mean - halfWidth, high: mean + halfWidth };
    },
    // It rests on no fit, so copies of one player are alike however oddly the pairings turn out.
    higher(one, other) {
      if (groups[one] !== groups[other]) return null;
      const contrast = { cells: new Set<Fitted>(), factors: new Float64Array(cells.length) };
      for (const cell of own.get(one) ?? []) {
        for (const like of [...cell.sameOthers, ...cell.table]) {
          if (like.player !== other) continue;
          contrast.cells.add(cell).add(like);
          addTo(contrast.factors, cell.number, cell.weight * like.weight);
          addTo(contrast.factors, like.number, -cell.weight * like.weight);
        }
      }
      if (contrast.cells.size === 0) return null;
      const { value, variance, degrees } = measure(contrast);
      if (!(degrees >= 1) || Math.abs(value) < NO_SPREAD) return 0.5;
      // However little they vary, n samples can all fall one way by chance once in 2^n.
      const least = 2 ** -(degrees + 1);
      return Math.min(1 - least, Math.max(least, studentCdf(value / Math.sqrt(variance), degrees)));
    },
  };
}

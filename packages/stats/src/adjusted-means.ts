import { student95, studentCdf } from "./distributions.ts";
import { groupsOf } from "./groups.ts";
import { addTo, entry, Matrix } from "./matrix.ts";
import { type Estimate, meanOf, NO_SPREAD } from "./means.ts";
import type { Cell, Scores } from "./scores.ts";

/** A cell's weight levels off past about this many samples, so no much-played pairing rules the fit. */
const WEIGHT_SATURATION = 5;

interface Fitted extends Cell {
  mean: number;
  weight: number;
  /** The cells whose players had the same others, and those of the same table. Both hold this one. */
  sameOthers: Fitted[];
  table: Fitted[];
}

/** A weighted sum of the means of cells. */
type Contrast = Map<Fitted, number>;

export interface AdjustedMeans {
  /** For each player, the first of those whose means can be compared with its own. */
  groups: number[];
  /** Undefined for a player with no score. */
  estimate(player: number): Estimate | undefined;
  /** The probability that the first scores more in like company. Null if they never had any. */
  higher(one: number, other: number): number | null;
}

function listIn<Key>(lists: Map<Key, Fitted[]>, key: Key): Fitted[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}

function addTerm(contrast: Contrast, cell: Fitted, factor: number): void {
  contrast.set(cell, (contrast.get(cell) ?? 0) + factor);
}

function weightOf(cells: readonly Fitted[]): number {
  return cells.reduce((sum, { weight }) => sum + weight, 0);
}

function* linksIn(blocks: readonly Fitted[][]) {
  for (const [first, ...rest] of blocks) {
    if (first) yield* rest.map(({ player }) => ({ one: first.player, other: player }));
  }
}

/** Gives a contrast's value and standard error, with the scores of one sample taken together. */
function contrastEstimator(cells: readonly Fitted[], samples: number) {
  // A cell of one sample shows no spread of its own, so it is given that of all the scores.
  const middle = meanOf(cells.map(({ mean }) => mean));
  const spread = meanOf(
    cells.map(({ values }) => meanOf(values.map((one) => (one - middle) ** 2))),
  );

  return (contrast: Contrast) => {
    const pulls = new Float64Array(samples);
    const used = new Uint8Array(samples);
    let [value, variance, nominal, roughness] = [0, 0, 0, 0];
    for (const [cell, factor] of contrast) {
      if (Math.abs(factor) < NO_SPREAD) continue;
      const count = cell.values.length;
      value += factor * cell.mean;
      if (count === 1) variance += factor ** 2 * spread;
      const scale = factor / Math.sqrt(count * Math.max(1, count - 1));
      cell.samples.forEach((sample, index) => {
        addTo(pulls, sample, scale * ((cell.values[index] ?? cell.mean) - cell.mean));
        used[sample] = 1;
      });
      nominal += factor ** 2 / count;
      roughness += (factor ** 2 / count) ** 2 / Math.max(1, count - 1);
    }
    for (const pull of pulls) variance += pull * pull;
    const count = used.reduce((sum, one) => sum + one, 0);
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
 */
export function adjustMeans(players: number, scores: Scores, opposed: boolean): AdjustedMeans {
  const [byOthers, tables] = [new Map<string, Fitted[]>(), new Map<string, Fitted[]>()];
  const own = new Map<number, Fitted[]>();
  // Sorted, so that sums round alike in whatever order the scores came.
  const cells = [...scores.cells]
    .sort(([one], [other]) => (String(one) < String(other) ? -1 : 1))
    .map(([, cell]) => {
      const { player, others, values } = cell;
      const fitted: Fitted = {
        ...cell,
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

  const curvature = new Matrix(players);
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
  const measure = contrastEstimator(cells, scores.samples);

  function contrastOf(player: number): Contrast {
    const members = [...own.keys()].filter((other) => groups[other] === groups[player]);
    const size = members.length;
    const inGroup = within(cells, groups[player]);
    // A lead over the mean of a table, which includes oneself, becomes one over the whole field.
    const seats = meanOf(inGroup.map(({ table }) => table.length));
    const scale = opposed && size > 1 ? ((seats - 1) * size) / (seats * (size - 1)) : 1;
    const target = new Float64Array(players);
    for (const member of members) target[member] = scale * (Number(member === player) - 1 / size);
    const response = solve(target);

    const contrast: Contrast = new Map();
    for (const member of members) {
      const played = listIn(own, member);
      const total = weightOf(played);
      for (const cell of played) addTerm(contrast, cell, cell.weight / total / size);
    }
    // Opposed scores have one level at every table, whoever sat there.
    if (opposed) for (const cell of inGroup) contrast.set(cell, 1 / inGroup.length);
    for (const block of blocks) {
      const total = weightOf(block);
      const pull = block.reduce((sum, cell) => sum + cell.weight * entry(response, cell.player), 0);
      for (const cell of block) {
        addTerm(contrast, cell, cell.weight * (total * entry(response, cell.player) - pull));
      }
    }
    return contrast;
  }

  return {
    groups,
    estimate(player) {
      if (!own.has(player)) return;
      const { value: mean, variance, degrees } = measure(contrastOf(player));
      if (!(degrees >= 1) || variance < NO_SPREAD) return { mean, low: null, high: null };
      const halfWidth = student95(degrees) * Math.sqrt(variance);
      return { mean, low: mean - halfWidth, high: mean + halfWidth };
    },
    // It rests on no fit, so copies of one player are alike however oddly the pairings turn out.
    higher(one, other) {
      if (groups[one] !== groups[other]) return null;
      const contrast: Contrast = new Map();
      for (const cell of own.get(one) ?? []) {
        for (const like of [...cell.sameOthers, ...cell.table]) {
          if (like.player !== other) continue;
          addTerm(contrast, cell, cell.weight * like.weight);
          addTerm(contrast, like, -cell.weight * like.weight);
        }
      }
      if (contrast.size === 0) return null;
      const { value, variance, degrees } = measure(contrast);
      if (!(degrees >= 1) || Math.abs(value) < NO_SPREAD) return 0.5;
      // However little they vary, n samples can all fall one way by chance once in 2^n.
      const least = 2 ** -(degrees + 1);
      return Math.min(1 - least, Math.max(least, studentCdf(value / Math.sqrt(variance), degrees)));
    },
  };
}

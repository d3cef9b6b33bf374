import { at, cached, severalModels } from "@tiltyard/engine";
import { listed, percent, plural } from "../wording.ts";
import type { OpponentResult, Standing, Table } from "./standings.ts";

/** The probability at which the 95% interval of a difference leaves out zero. */
export const SIGNIFICANT = 0.975;

/** From this probability on, the words say which way the results lean. */
export const PROBABLE = 0.8;

const MAX_SENTENCES = 6;

/** On fewer, even a clean sweep can be luck. */
const ENOUGH_SEEDS = 6;

/** The next agent below a row that it can be compared with. */
export function nextInGroup<Row extends { group: number }>(
  rows: readonly Row[],
  index: number,
): Row | undefined {
  const { group } = at(rows, index);
  return rows.find((row, below) => below > index && row.group === group);
}

/** A note on two neighbours whose order is in doubt. */
function doubt(row: Standing, next: string): string[] {
  const { agent, better_than_next: better, earns_more_than_next: richer = 0.5 } = row;
  if (better === null) return [];
  const apart = better >= SIGNIFICANT;
  const [earner, likely] = richer > 0.5 ? [agent, richer] : [next, 1 - richer];
  if (likely >= SIGNIFICANT && !(apart && earner === agent)) {
    const order = apart
      ? `${agent} finishes ahead of ${next}`
      : `${agent} and ${next} cannot be told apart by finishing order`;
    return [`${order}, but ${earner} earns more: that is ${percent(likely)} likely.`];
  }
  if (apart) return [];
  if (better <= 1 - SIGNIFICANT) {
    return [`${agent} has the higher rating, but ${next} is the better when they meet.`];
  }
  if (better < PROBABLE) return [`${agent} and ${next} cannot be told apart.`];
  const doubtful = `${percent(better)} likely, below the ${100 * SIGNIFICANT}% needed for significance`;
  // In a game of chips, "better" would be read as earning more.
  const claim =
    row.earns_more_than_next === undefined
      ? "is probably better than"
      : "probably finishes ahead of";
  return [`${agent} ${claim} ${next}: that is ${doubtful}.`];
}

function closeCalls(rows: readonly Standing[]): string[] {
  const sentences = rows.flatMap((row, index) => {
    const next = nextInGroup(rows, index);
    // Levels are seated for being close.
    return row.fixed || next?.fixed ? [] : doubt(row, next?.agent ?? "");
  });
  if (sentences.length <= MAX_SENTENCES) return sentences;
  const shown = sentences.slice(0, MAX_SENTENCES - 1);
  const rest = sentences.length - shown.length;
  return [...shown, `The order of ${rest} more pairs of neighbours is in doubt.`];
}

/** Says what a lead is of, where it is over a neighbour that the agent never played. */
export function neverMet(rows: readonly Standing[], meetings: Table["head_to_head"]): string[] {
  const met = new Map<string, Set<string | undefined>>();
  for (const { agent, opponent } of meetings) cached(met, agent, () => new Set()).add(opponent);
  const pairs = rows.flatMap(({ agent, better_than_next: better }, index) => {
    const next = nextInGroup(rows, index)?.agent;
    const isIndirect = (better ?? 0) >= PROBABLE && met.get(agent)?.has(next) === false;
    return isIndirect ? `${agent} over ${next}` : [];
  });
  if (pairs.length === 0) return [];
  return [
    `These leads are in results against others, and do not show who would win, since the two never met: ${listed(pairs)}.`,
  ];
}

function separation(played: readonly Standing[], byMean: boolean): string[] {
  const groups = [...new Set(played.map(({ group }) => group))].map((group) =>
    listed(played.filter((row) => row.group === group).map(({ agent }) => agent)),
  );
  if (groups.length < 2) return [];
  const named = listed(groups.map((names) => `(${names})`));
  if (byMean) {
    return [
      `These groups never had the same partner, so their means cannot be compared: ${named}.`,
    ];
  }
  return [`These groups never met, so their ratings cannot be compared: ${named}.`];
}

function sweeps(played: readonly Standing[]): string[] {
  const [won, lost] = [
    played.filter(({ wins, matches }) => wins === matches),
    played.filter(({ losses, matches }) => losses === matches),
  ].map((rows) => listed(rows.map(({ agent }) => agent)));
  const facts = [won && `${won} won every match`, lost && `${lost} won none`].filter(Boolean);
  if (facts.length === 0) return [];
  return [`${facts.join(" and ")}, so the true gap may be far wider than the ratings show.`];
}

function misfitOf({ agent, misfit }: Standing): string[] {
  if (!misfit) return [];
  const took = ({ opponent, score, expected }: OpponentResult) =>
    `${Math.round(100 * score)}% against ${opponent} (${percent(expected)} expected)`;
  return [
    `No one rating fits ${agent}, so its interval is widened: it scored ${took(misfit.above)} but ${took(misfit.below)}.`,
  ];
}

function unranked(played: readonly Standing[]): string[] {
  if (played.every(({ missing }) => missing === 0)) return [];
  const names = played
    .filter(({ rank, missing }) => rank === null && missing > 0)
    .map(({ agent }) => agent);
  return [
    "Intervals and probabilities allow for the missing matches going either way.",
    ...(names.length > 0
      ? [`Not ranked, since those could change the order: ${listed(names)}.`]
      : []),
  ];
}

/** Says in words what a table's figures should not be taken for. */
export function notesOn(rows: readonly Standing[], byMean: boolean): string[] {
  const played = rows.filter(({ seeds }) => seeds > 0);
  const why = rows.some(({ matches }) => matches > 0)
    ? "No two agents had the same partners"
    : "No round is complete";
  if (played.length === 0) return [`${why}, so nobody is rated.`];
  const idle = rows.filter(({ seeds }) => seeds === 0).map(({ agent }) => agent);
  const seeds = Math.min(...played.filter(({ fixed }) => !fixed).map((row) => row.seeds));
  const repeated = played.some((row) => row.seeds === seeds && row.matches > 2 * seeds);
  return [
    ...separation(played, byMean),
    ...rows.flatMap(({ agent, served_by }) => (served_by ? severalModels(agent, served_by) : [])),
    ...unranked(played),
    ...rows.flatMap(misfitOf),
    ...closeCalls(rows),
    ...(byMean ? [] : sweeps(played.filter(({ missing, fixed }) => missing === 0 && !fixed))),
    ...(repeated && seeds < ENOUGH_SEEDS
      ? [
          `Some ratings rest on only ${plural(seeds, "seed")}. Matches on one seed share their luck and count as one sample, so play more rounds.`,
        ]
      : []),
    ...(idle.length > 0
      ? [`Not rated, with no complete round against another agent: ${listed(idle)}.`]
      : []),
  ];
}

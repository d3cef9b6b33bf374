import { at, InputError } from "@tiltyard/engine";
import { type Estimate, estimateMean, rate, TooManyPlayers } from "@tiltyard/stats";
import { rounded, roundedEstimate } from "../rounding.ts";
import type { Evidence } from "./evidence.ts";
import { neverMet, nextInGroup, notesOn } from "./notes.ts";
import type { MissingResults } from "./scenarios.ts";
import { Scenarios } from "./scenarios.ts";
import type { FixedScale, OpponentResult, Standing, Table } from "./standings.ts";
import type { UsageTotals } from "./usage.ts";

interface Field {
  /** Sorted, and numbered as in the evidence. */
  names: readonly string[];
  anchor: string | null;
  scale?: FixedScale;
  adaptive: boolean;
  lacking: MissingResults;
  /** Undefined leaves an agent out of the table. */
  usageOf(name: string): UsageTotals | undefined;
  unmetered: ReadonlySet<string>;
}

/** The mean of all the matches, with the error that the rated seeds show. */
function plainMean(mean: number, bySeed: readonly number[]): Estimate {
  const { mean: middle, low, high } = estimateMean(bySeed);
  if (low === null || high === null) return { mean, low, high };
  return { mean, low: mean + low - middle, high: mean + high - middle };
}

/** Of several probabilities that one agent is above another, the one that claims the least. */
function leastSure(...probabilities: (number | null)[]): number | null {
  const known = probabilities.filter((probability) => probability !== null);
  if (known.length < probabilities.length) return null;
  const [least, most] = [Math.min(...known), Math.max(...known)];
  return rounded(least > 0.5 ? least : Math.min(most, 0.5), 4);
}

/** Means of different groups are in no order, so each group's rows stay together. */
function largestGroupFirst(rows: { group: number }[]): void {
  const sizes = new Map<number, number>();
  for (const { group } of rows) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  const order = [...sizes].sort((one, other) => other[1] - one[1]).map(([group]) => group);
  rows.sort((one, other) => order.indexOf(one.group) - order.indexOf(other.group));
}

export function tableOf(evidence: Evidence, field: Field): Table {
  try {
    return fitTable(evidence, field);
  } catch (error) {
    if (!(error instanceof TooManyPlayers)) throw error;
    throw new InputError(`${error.message} Rate the games of fewer players.`);
  }
}

function fitTable(evidence: Evidence, field: Field): Table {
  const { names, scale, adaptive, lacking, usageOf, unmetered } = field;
  const { records, scoring } = evidence;
  const anchor = field.anchor === null ? undefined : names.indexOf(field.anchor);
  const fixed = Object.entries(scale?.levels ?? {})
    .map(([name, level]) => ({ ...level, player: names.indexOf(name) }))
    .filter(({ player }) => player >= 0);
  const isFixed = (agent: number) => fixed.some(({ player }) => player === agent);
  const options = { anchor, fixed, adaptive };
  const scenarios = new Scenarios(evidence, lacking, options);
  const { ratings, means } = scenarios.known;
  const withoutForfeits = evidence.samplesWithoutForfeits
    ? rate(names.length, evidence.samplesWithoutForfeits, options)
    : ratings();
  const byMean = scoring === "value" && !scale;

  const entered = ratings()
    .players()
    .flatMap((rated, agent) => {
      const usage = usageOf(at(names, agent));
      // Of the bots that a scale brings, only those that were compared with somebody are listed.
      const brought = isFixed(agent) || scale?.partners?.includes(at(names, agent));
      if (!usage || (brought && rated.samples === 0)) return [];
      const record = at(records, agent);
      const adjusted = scoring ? means().estimate(agent) : undefined;
      const seeds = byMean ? record.scores.length : rated.samples;
      const group = byMean ? at(means().groups, agent) : rated.group;
      // Rounded, so that agents who differ by no more than the fit's error stay in order of name.
      const merit = byMean ? rounded(adjusted?.mean ?? 0, 8) : rounded(rated.rating, 4);
      return [{ agent, rated, record, usage, adjusted, seeds, group, merit }];
    });
  const played = entered.filter(({ seeds }) => seeds > 0);
  // Of two who earned the same, the one that forfeited less goes first.
  const forfeits = ({ usage }: { usage: UsageTotals }) => usage.read(false).forfeits;
  played.sort((one, other) => other.merit - one.merit || forfeits(one) - forfeits(other));
  if (byMean) largestGroupFirst(played);
  const { order, doubtful } = scenarios.rank(played.map(({ agent }) => agent));
  const places = new Map(order.map((agent, place) => [agent, place]));
  // An agent with no rated match goes last, and not among the others at the prior's 1500.
  const placeOf = ({ agent }: { agent: number }) => places.get(agent) ?? order.length;
  const rows = entered.toSorted((one, other) => placeOf(one) - placeOf(other));
  const groups = [...new Set(rows.map(({ group }) => group))];
  const compared = rows.filter(({ agent }) => !(doubtful.has(agent) && scenarios.isAbsent(agent)));

  /** On few seeds, an interval would reach past the scores that a game of wins and losses has. */
  function possible(estimate: Estimate): Estimate {
    const { mean, low, high } = roundedEstimate(estimate);
    if (scoring !== "outcome" || low === null || high === null) return { mean, low, high };
    return { mean, low: Math.max(low, Math.min(0, mean)), high: Math.min(high, Math.max(1, mean)) };
  }

  /** The fits as they stand, and with the missing matches at their worst and best for `agent`. */
  const cases = (agent: number, other?: number) => [
    ...new Set([scenarios.known, scenarios.suppose(agent, other), scenarios.suppose(other, agent)]),
  ];

  function widened(agent: number, known: Estimate): Estimate {
    if (!scenarios.missed(agent)) return known;
    const all = cases(agent).map((fits) => fits.means().estimate(agent) ?? known);
    const ends = all.flatMap(({ mean, low, high }) => [low ?? mean, high ?? mean]);
    return { mean: known.mean, low: Math.min(...ends), high: Math.max(...ends) };
  }

  function surprise(met: Omit<OpponentResult, "opponent"> & { opponent: number }): OpponentResult {
    const [score, expected] = [rounded(met.score, 4), rounded(met.expected, 4)];
    return { opponent: at(names, met.opponent), score, expected };
  }

  const standings = rows.map((row, index): Standing => {
    const { agent, record, usage, adjusted, seeds } = row;
    const { matches, wins, draws, losses } = record;
    const place = compared.indexOf(row);
    const next = place < 0 ? undefined : nextInGroup(compared, place)?.agent;
    const pair = next === undefined ? undefined : { next, fits: cases(agent, next) };
    const richer =
      pair && (byMean || scoring === "payoff")
        ? leastSure(...pair.fits.map((fits) => fits.means().higher(agent, pair.next)))
        : null;
    // Doing better against the levels is not beating a rival, so on a scale only meetings count.
    const claim = scale ? "beats" : "better";
    const stronger = () =>
      pair ? leastSure(...pair.fits.map((fits) => fits.ratings()[claim](agent, pair.next))) : null;
    // An interval is of the gap to the anchor, whose missing matches move it too.
    const rated = (agent === anchor ? [scenarios.known] : cases(agent, anchor)).map((fits) =>
      fits.ratings().player(agent),
    );
    const comparable = !byMean || row.group === groups[0];
    const plain = scoring ? usage.means() : undefined;
    const { floor, misfit } = row.rated;
    const clean = withoutForfeits.player(agent);
    return {
      agent: at(names, agent),
      rank: seeds > 0 && comparable && !doubtful.has(agent) ? index + 1 : null,
      matches,
      missing: scenarios.missed(agent),
      rating: rounded(row.rated.rating, 1),
      low: rounded(Math.min(...rated.map(({ low }) => low)), 1),
      high: rounded(Math.max(...rated.map(({ high }) => high)), 1),
      ...(adaptive && { floor: rounded(floor, 1) }),
      ...(isFixed(agent) && { fixed: true }),
      ...(misfit && { misfit: { above: surprise(misfit.above), below: surprise(misfit.below) } }),
      seeds,
      wins,
      draws,
      losses,
      group: groups.indexOf(row.group) + 1,
      better_than_next: byMean ? richer : stronger(),
      ...(!byMean && richer !== null && { earns_more_than_next: richer }),
      ...(plain && { score: possible(plainMean(plain.score, record.scores)) }),
      ...(plain &&
        evidence.hasLuck && { corrected: possible(plainMean(plain.corrected, record.corrected)) }),
      ...(adjusted && { adjusted: possible(widened(agent, adjusted)) }),
      rating_without_forfeits: clean.samples > 0 ? rounded(clean.rating, 1) : null,
      ...usage.read(unmetered.has(at(names, agent))),
    };
  });

  const rowNumbers = new Map(rows.map(({ agent }, index) => [agent, index]));
  const meetings = rows.flatMap(({ agent, record }) =>
    Object.entries(record.against)
      .flatMap(([opponent, tallied]) => {
        const index = rowNumbers.get(Number(opponent));
        return tallied && index !== undefined ? { index, tallied } : [];
      })
      .sort((one, other) => one.index - other.index)
      .map(({ index, tallied }) => ({
        agent: at(names, agent),
        opponent: at(standings, index).agent,
        ...tallied,
      })),
  );
  const indirect = scale || scoring === "value" ? [] : neverMet(standings, meetings);
  return { standings, head_to_head: meetings, notes: [...notesOn(standings, byMean), ...indirect] };
}

// Fields of agents with known ratings, played through the real schedules and standings.
import { at, type Random, sample, seededChance } from "@tiltyard/engine";
import type { FixedScale, Standing } from "../standings/standings.ts";
import { Tally } from "../standings/tally.ts";
import { AdaptiveSchedule } from "./adaptive.ts";
import { roundRobin } from "./all-play.ts";
import { simulate, type World } from "./simulate.ts";

export interface Setting {
  agents: number;
  /** The standard deviation of their ratings, around the middle of the ladder. */
  spread: number;
  /** The highest price over the lowest. Prices are evenly spaced in their logarithm, and shuffled. */
  prices?: number;
  /** How many levels there are above `bot:random`, 135 Elo apart. With none there is no scale. */
  levels?: number;
  /** The standard error of each step. The levels' true ratings are drawn with it. */
  stepError?: number;
  seats?: number;
  byScore?: boolean;
  /** Without it, only a budget stops the run. */
  precision?: number;
}

const STEP = 135;

function normal(random: Random): number {
  const uniform = () => (random.int(2 ** 30) + 0.5) / 2 ** 30;
  return Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

export const mean = (values: readonly number[]) =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function drawField(setting: Setting, trial: number) {
  const { spread, prices = 1, levels = 0, stepError = 0, seats = 2, byScore = false } = setting;
  const random = seededChance(`trial ${trial}`)("field");
  const agents = Array.from({ length: setting.agents }, (_, index) => `agent${index}`);
  const truth = new Map(
    agents.map((name) => [name, (STEP * levels) / 2 + spread * normal(random)]),
  );
  const steps = Math.max(1, agents.length - 1);
  const costs = new Map(sample(random, agents).map((name, at) => [name, prices ** (at / steps)]));
  const scale: FixedScale | undefined = levels ? { version: "1", levels: {} } : undefined;
  for (let level = 0, real = 0; scale && level <= levels; level++) {
    scale.levels[`level${level}`] = { rating: STEP * level, error: stepError * Math.sqrt(level) };
    truth.set(`level${level}`, real);
    real += STEP + stepError * normal(random);
  }
  const world: World = {
    rating: (_, agent) => truth.get(agent) ?? 0,
    cost: (_, agent) => costs.get(agent) ?? 0,
    byScore: byScore ? ["game"] : [],
    random,
  };
  const precision = () => setting.precision ?? 1;
  // The forecast is wrong, so that only measured costs can save money.
  const game = { game: "game", seats, byScore, scale, agents, precision, forecast: () => 1 };
  const tally = { adaptive: true, scales: scale && { game: scale } };
  const terms = { games: [game], tally, seed: `trial ${trial}` };
  return { agents, world, terms, source: new AdaptiveSchedule(terms) };
}

type Field = ReturnType<typeof drawField>;

/** The rating of a true strength on the published scale, where a level's equal has the level's rating. */
function onScale({ world, terms }: Field, strength: number): number {
  const levels = Object.entries(at(terms.games, 0).scale?.levels ?? {}).map(([name, level]) => {
    const real = world.rating("game", name, []);
    return { real, offset: level.rating - real };
  });
  const below = levels.findLast(({ real }) => real <= strength);
  const above = levels.find(({ real }) => real > strength);
  if (!below || !above) return strength + ((below ?? above)?.offset ?? 0);
  const part = (strength - below.real) / (above.real - below.real);
  return strength + (1 - part) * below.offset + part * above.offset;
}

/** Each agent's row and true rating: on the scale if `absolute`, or else from the field's average. */
function readings(field: Field, standings: readonly Standing[], absolute: boolean) {
  const { agents, world } = field;
  const rows = agents.map((name) => standings.find(({ agent }) => agent === name));
  const strengths = agents.map((name) => world.rating("game", name, agents));
  const truths = absolute ? strengths.map((strength) => onScale(field, strength)) : strengths;
  const shift = absolute ? 0 : mean(rows.map((row) => row?.rating ?? 0)) - mean(truths);
  return rows.map((row, index) => ({ row, truth: at(truths, index) + shift }));
}

function squaredError(field: Field, standings: readonly Standing[]): number {
  const all = readings(field, standings, false);
  return mean(all.map(({ row, truth }) => ((row?.rating ?? 0) - truth) ** 2));
}

/** Plays adaptive runs until they stop themselves or reach the budget. */
export function playToEnd(setting: Setting, trials: number, budget?: number) {
  const runs = Array.from({ length: trials }, (_, trial) => {
    const field = drawField(setting, trial);
    const matches = [...simulate(field.source, field.world, budget)].flat().length;
    const all = readings(field, field.source.standings().standings, Boolean(setting.levels));
    return { matches, all };
  });
  const all = runs.flatMap((run) => run.all);
  const share = (holds: (row: Standing, truth: number) => boolean) =>
    mean(all.map(({ row, truth }) => Number(row !== undefined && holds(row, truth))));
  return {
    matches: runs.map(({ matches }) => matches),
    covered: share(({ low, high }, truth) => low <= truth && truth <= high),
    precise: share(({ low, high }) => (high - low) / 2 <= (setting.precision ?? 0)),
    misfit: share(({ misfit }) => misfit !== undefined),
  };
}

/**
 * How many times less an adaptive run spends than a round-robin of `rounds`, for the same root mean
 * square error. Its error is read at each of the rising `shares` of the round-robin's bill, and the
 * crossing is interpolated in logarithms. Past either end, the saving at that end is given.
 */
export function saving(
  setting: Setting,
  rounds: number,
  shares: readonly number[],
  trials: number,
) {
  const plain: number[] = [];
  const adaptive = shares.map((): number[] => []);
  for (let trial = 0; trial < trials; trial++) {
    const field = drawField(setting, trial);
    const { agents, world, source } = field;
    const tally = new Tally();
    const everyone = roundRobin({ games: [{ game: "game", seats: 2 }], agents, rounds });
    for (const round of simulate(everyone, world)) for (const match of round) tally.add(match);
    const { standings, cost_usd: bill } = tally.standings();
    plain.push(squaredError(field, standings));

    let [spent, read] = [0, 0];
    const readError = () =>
      at(adaptive, read++).push(squaredError(field, source.standings().standings));
    for (const round of simulate(source, world)) {
      for (const { usd = 0 } of round.flatMap(({ seats }) => seats)) spent += usd;
      while (spent >= (shares[read] ?? Infinity) * bill) readError();
      if (read === shares.length) break;
    }
    while (read < shares.length) readError();
  }
  const error = Math.sqrt(mean(plain));
  const errors = adaptive.map((squares) => Math.sqrt(mean(squares)));
  const after = errors.findIndex((one) => one <= error);
  if (after <= 0) return { error, errors, times: 1 / (shares.at(after) ?? 1) };
  const [above, below] = [at(errors, after - 1), at(errors, after)];
  const part = Math.log(above / error) / Math.log(above / below);
  const share = at(shares, after - 1) ** (1 - part) * at(shares, after) ** part;
  return { error, errors, times: 1 / share };
}

// Adaptive pairing on drawn results, through the real scheduler and standings.
import {
  mean,
  playToEnd,
  type Setting,
  saving,
} from "../packages/tournament/src/schedule/simulated-field.fixture.ts";
import { type Bench, median, type Row } from "./measure.ts";

/** About as long and as well measured as Connect Four's. */
const LADDER = { levels: 9, stepError: 15 };

/** A saving from this many fields has a standard error of about 5%. */
const FIELDS = 200;

const SAVINGS = [
  { spread: 350, prices: 100, atLeast: 4, shares: [0.07, 0.1, 0.14, 0.2, 0.28, 0.4] },
  { spread: 700, prices: 100, atLeast: 10, shares: [0.01, 0.02, 0.04, 0.08, 0.16] },
  { spread: 100, prices: 1, atLeast: 1, shares: [0.6, 0.8, 1, 1.25, 1.6] },
];

const ONE = { agents: 1, spread: 250, precision: 100 };
const EIGHT = { agents: 8, prices: 100, precision: 100 };

const COVERAGE: [string, Setting, trials: number, budget?: number][] = [
  ["one newcomer, ±200", { ...ONE, ...LADDER, precision: 200 }, 1000],
  ["one newcomer, ±100, steps known to ±80", { ...ONE, ...LADDER, stepError: 40 }, 300],
  ["one newcomer, ±100, steps known to ±240", { ...ONE, ...LADDER, stepError: 120 }, 300],
  ["8 on the ladder, spread 350, ±100", { ...EIGHT, ...LADDER, spread: 350 }, 100],
  ["8 on the ladder, spread 700, ±100", { ...EIGHT, ...LADDER, spread: 700 }, 80],
  [
    "8 on the ladder, spread 350, to a budget",
    { ...EIGHT, ...LADDER, spread: 350, precision: undefined },
    80,
    5000,
  ],
  ["8 with no ladder, spread 100, ±100", { ...EIGHT, spread: 100 }, 100],
  ["8 with no ladder, spread 350, ±100", { ...EIGHT, spread: 350 }, 80],
  ["8 with no ladder, spread 700, ±100", { ...EIGHT, spread: 700 }, 50],
  ["8 at four seats, spread 200, ±100", { ...EIGHT, spread: 200, seats: 4 }, 80],
];

const ladderOf = (stepError: number) => (stepError ? "steps known to ±30" : "an exact ladder");

function coverage(through: string, covered: number): Row {
  return {
    feature: "Adaptive intervals",
    through,
    value: 100 * covered,
    unit: "% cover",
    atLeast: 93,
  };
}

function newcomer(stepError: number): Row[] {
  const { matches, covered } = playToEnd({ ...ONE, ...LADDER, stepError }, 1000);
  const through = `one newcomer, ±100, ${ladderOf(stepError)}`;
  const how = `${through}, median ${median(matches)}`;
  return [
    { feature: "Rate", through: how, value: mean(matches), unit: "matches", atMost: 60 },
    coverage(through, covered),
  ];
}

function savings(stepError: number, rounds = 10): Row[] {
  return SAVINGS.map(({ spread, prices, atLeast, shares }) => {
    const { times, error } = saving(
      { agents: 8, spread, prices, ...LADDER, stepError },
      rounds,
      shares,
      FIELDS,
    );
    const through = `${ladderOf(stepError)}, spread ${spread}, prices span ${prices}, ${rounds} rounds, error ${Math.round(error)}`;
    return {
      feature: "Rate against a round-robin",
      through,
      value: times,
      unit: "times cheaper",
      atLeast,
    };
  });
}

const bench: Bench = async () => [
  ...savings(LADDER.stepError),
  ...savings(0),
  ...newcomer(0),
  ...newcomer(LADDER.stepError),
  ...COVERAGE.map(([through, ...trial]) => coverage(through, playToEnd(...trial).covered)),
];

export default bench;

import { at, seededChance } from "@tiltyard/engine";
import { SequentialTest } from "@tiltyard/stats";
import type { GameTest } from "./game-test.ts";

const TRIALS = 200;

/**
 * The standard deviation of a match's score, in the game's own margins. It is exact for even wins
 * and losses, and fits the built-in games of points and of chips, with luck taken out.
 */
const SPREAD = { outcome: 0.5 / 0.15, value: 2.5, payoff: 5 };

/** In a clear case, for a candidate that is just as expected, and in a close case. */
export interface Span {
  low: number;
  typical: number;
  high: number;
}

/** The rounds to a verdict, from the game's test on normal differences. */
export function forecastRounds({ game, pairing, evidence }: GameTest, ownMargin: number): Span {
  const random = seededChance("gate")("forecast");
  const uniform = () => (random.int(2 ** 30) + 1) / 2 ** 30;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  // Unless they meet directly, a difference is between two means, each over half of the lineups.
  const matches = game.seats * (pairing.direct ? 1 : pairing.lineups.length / 4);
  const spread = (SPREAD[game.scoring] * ownMargin) / Math.sqrt(matches);

  /** In rising order, for a candidate that is so many margins above the target. */
  function simulate(margins: number): number[] {
    const counts = Array.from({ length: TRIALS }, () => {
      const test = new SequentialTest(evidence.widest);
      while (!test.finding() && test.rounds < game.maxRounds) {
        test.add(test.target + margins * game.margin + spread * normal());
      }
      return test.rounds;
    });
    return counts.sort((one, other) => one - other);
  }
  const typical = Math.round(simulate(0).reduce((sum, rounds) => sum + rounds) / TRIALS);
  return {
    low: Math.min(typical, at(simulate(-2), 0.1 * TRIALS)),
    typical,
    high: Math.max(typical, at(simulate(-0.5), 0.9 * TRIALS)),
  };
}

// Written by scripts/measure-levels.ts.
import type { Scale } from "@tiltyard/engine";

export const scale: Scale = {
  version: "1",
  play: "2756a95e",
  options: { hands: 10 },
  bots: {
    random: { rating: 0, error: 0 },
    greedy: { rating: 306, error: 17.4 },
    search: { rating: 281, error: 17.4 },
    equilibrium: { rating: 141, error: 11.4 },
    noisy10: { rating: 142, error: 13.5 },
    noisy30: { rating: 110, error: 13.7 },
    level1: { rating: 96, error: 7.6, stepError: 7.6 },
    level2: { rating: 210, error: 10.8, stepError: 7.7 },
    level3: { rating: 303, error: 13.2, stepError: 7.6 },
    level4: { rating: 369, error: 15.3, stepError: 7.6 },
  },
};

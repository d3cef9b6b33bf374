// Written by scripts/measure-levels.ts.
import type { Scale } from "@tiltyard/engine";

export const scale: Scale = {
  version: "1",
  play: "9a720986",
  options: { hands: 12, blind: 100, stacks: 10000, carry: false },
  bots: {
    random: { rating: 0, error: 0 },
    greedy: { rating: 219, error: 34.6 },
    search: { rating: 190, error: 30.2 },
    noisy10: { rating: 139, error: 27 },
    noisy30: { rating: 49, error: 22.3 },
    level1: { rating: 56, error: 15, stepError: 15 },
    level2: { rating: 163, error: 21.2, stepError: 15 },
    level3: { rating: 254, error: 26.2, stepError: 15.3 },
    level4: { rating: 330, error: 30.1, stepError: 14.9 },
  },
};

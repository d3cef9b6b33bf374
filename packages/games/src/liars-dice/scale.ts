// Written by scripts/measure-levels.ts.
import type { Scale } from "@tiltyard/engine";

export const scale: Scale = {
  version: "1",
  play: "94983bf9",
  options: { dice: 5, wild: true },
  bots: {
    random: { rating: 0, error: 0 },
    greedy: { rating: 693, error: 40.2 },
    search: { rating: 760, error: 40.5 },
    level1: { rating: 150, error: 15, stepError: 15 },
    level2: { rating: 280, error: 21.3, stepError: 15.1 },
    level3: { rating: 408, error: 26.1, stepError: 15.2 },
    level4: { rating: 531, error: 30.2, stepError: 15.1 },
    level5: { rating: 701, error: 33.8, stepError: 15.2 },
    level6: { rating: 800, error: 36.9, stepError: 15 },
    level7: { rating: 861, error: 39.9, stepError: 15 },
  },
};

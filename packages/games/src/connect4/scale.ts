// Written by scripts/measure-levels.ts.
import type { Scale } from "@tiltyard/engine";

export const scale: Scale = {
  version: "1",
  play: "70e30a1f",
  options: { columns: 7, rows: 6 },
  bots: {
    random: { rating: 0, error: 0 },
    greedy: { rating: 729, error: 40.4 },
    search: { rating: 984, error: 45.9 },
    level1: { rating: 137, error: 15.2, stepError: 15.2 },
    level2: { rating: 267, error: 21.5, stepError: 15.2 },
    level3: { rating: 393, error: 26.3, stepError: 15.1 },
    level4: { rating: 557, error: 30.3, stepError: 15.1 },
    level5: { rating: 678, error: 34, stepError: 15.3 },
    level6: { rating: 847, error: 37.2, stepError: 15.1 },
    level7: { rating: 972, error: 40.1, stepError: 15.1 },
    level8: { rating: 1077, error: 42.8, stepError: 14.9 },
    level9: { rating: 1200, error: 45.4, stepError: 15 },
  },
};

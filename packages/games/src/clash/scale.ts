// Written by scripts/measure-levels.ts.
import type { Scale } from "@tiltyard/engine";

export const scale: Scale = {
  version: "1",
  play: "eb045a2b",
  options: { health: 16, tide: 4 },
  bots: {
    random: { rating: 0, error: 0 },
    greedy: { rating: 933, error: 46.1 },
    search: { rating: 1062, error: 48.4 },
    level1: { rating: 145, error: 15.3, stepError: 15.3 },
    level2: { rating: 253, error: 21.6, stepError: 15.3 },
    level3: { rating: 402, error: 26.4, stepError: 15.2 },
    level4: { rating: 529, error: 30.5, stepError: 15.3 },
    level5: { rating: 677, error: 34.1, stepError: 15.2 },
    level6: { rating: 810, error: 37.3, stepError: 15.2 },
    level7: { rating: 890, error: 40.3, stepError: 15.3 },
    level8: { rating: 1068, error: 43.1, stepError: 15.2 },
    level9: { rating: 1116, error: 45.6, stepError: 14.9 },
    level10: { rating: 1183, error: 48.1, stepError: 15.3 },
  },
};

// Written by scripts/measure-levels.ts.
import type { Scale } from "@tiltyard/engine";

export const scale: Scale = {
  version: "1",
  play: "2a4e6014",
  options: {
    fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    plies: 300,
    autodraw: true,
  },
  bots: {
    random: { rating: 0, error: 0 },
    greedy: { rating: 953, error: 45.7 },
    search: { rating: 2510, error: 69.6 },
    level1: { rating: 164, error: 14.7, stepError: 14.7 },
    level2: { rating: 274, error: 21.2, stepError: 15.2 },
    level3: { rating: 372, error: 26, stepError: 15 },
    level4: { rating: 471, error: 30.1, stepError: 15.3 },
    level5: { rating: 569, error: 33.7, stepError: 15 },
    level6: { rating: 666, error: 36.8, stepError: 14.8 },
    level7: { rating: 720, error: 39.7, stepError: 15.1 },
    level8: { rating: 882, error: 42.5, stepError: 15.2 },
    level9: { rating: 1037, error: 45.1, stepError: 15.1 },
    level10: { rating: 1209, error: 47.6, stepError: 15.2 },
    level11: { rating: 1323, error: 50, stepError: 15.1 },
    level12: { rating: 1448, error: 52.2, stepError: 15 },
    level13: { rating: 1616, error: 54.3, stepError: 15 },
    level14: { rating: 1741, error: 56.3, stepError: 15.1 },
    level15: { rating: 1908, error: 58.4, stepError: 15.2 },
    level16: { rating: 2069, error: 60.3, stepError: 15.2 },
    level17: { rating: 2182, error: 62.2, stepError: 15.2 },
    level18: { rating: 2353, error: 64, stepError: 15.2 },
    level19: { rating: 2513, error: 65.8, stepError: 15.2 },
    level20: { rating: 2701, error: 67.6, stepError: 15.2 },
  },
};

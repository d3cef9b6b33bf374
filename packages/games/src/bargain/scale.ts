// Written by scripts/measure-levels.ts.
import type { Scale } from "@tiltyard/engine";

export const scale: Scale = {
  version: "1",
  play: "97f70477",
  options: { turns: 10, pools: "rival" },
  partners: ["greedy", "search"],
  bots: {
    random: { rating: 0, error: 0 },
    greedy: { rating: 342, error: 23.2 },
    search: { rating: 557, error: 29.1 },
    level1: { rating: 48, error: 10.2, stepError: 10.2 },
    level2: { rating: 132, error: 14.4, stepError: 10.2 },
    level3: { rating: 236, error: 17.6, stepError: 10.1 },
    level4: { rating: 371, error: 20.3, stepError: 10.2 },
    level5: { rating: 482, error: 22.7, stepError: 10.2 },
    level6: { rating: 548, error: 24.9, stepError: 10.2 },
    level7: { rating: 652, error: 26.9, stepError: 10.2 },
  },
};

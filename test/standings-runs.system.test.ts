import { expect, test } from "vitest";
import { scratch } from "./cli.ts";
import { expectSound, FORMATS, GAMES, toldApart, tournament } from "./standings-runs.ts";

const TRIALS = 40;

/** At the promised 5%, more than 7 of 40 comes once in 1,400, and more than 15 of 160 once in 150. */
const MOST = { each: 7, all: 15 };

test.each(GAMES)(
  "copies are told apart no more often than promised: %s",
  async (game) => {
    const folder = scratch();
    const all = { better: 0, richer: 0 };
    for (const format of FORMATS) {
      const apart = { better: 0, richer: 0 };
      for (let seed = 0; seed < TRIALS; seed++) {
        // Every other run is interrupted, each at another point.
        const cut = seed % 2 ? 25 * seed : undefined;
        const run = await tournament(folder, { game, format, seed, rounds: 12, cut });
        expectSound(run);
        for (const [claim, made] of Object.entries(toldApart(run.report))) {
          apart[claim] += Number(made);
          all[claim] += Number(made);
        }
      }
      expect(Math.max(apart.better, apart.richer), format).toBeLessThanOrEqual(MOST.each);
    }
    expect(Math.max(all.better, all.richer)).toBeLessThanOrEqual(MOST.all);
  },
  300_000,
);

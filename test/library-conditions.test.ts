import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { playMatch, runTournament } from "../packages/tiltyard/src/index.ts";
import { scratch } from "./cli.ts";

const agents = ["bot:random", "bot:greedy"];

it.each([{ seed: 42 }, { budget: Infinity }, { budget: "5" }, { clock: 0 }, { clock: Number.NaN }])(
  "refuses %o by name, before it stores what could not be read again",
  async (given) => {
    const out = join(scratch(), "out");
    const refusal = `Bad option. ${Object.keys(given)[0]}:`;
    await expect(playMatch({ game: "connect4", agents, out, ...given })).rejects.toThrow(refusal);
    await expect(runTournament({ games: ["connect4"], agents, out, ...given })).rejects.toThrow(
      refusal,
    );
    expect(existsSync(out)).toBe(false);
  },
);

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import {
  forkMatch,
  playMatch,
  resumeGate,
  runGate,
  runTournament,
} from "../packages/tiltyard/src/index.ts";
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

it.each([
  ["game", (out) => runTournament({ game: "chess", agents, out }), 'Did you mean "games"?'],
  ["dryRun", (out) => runTournament({ agents, dryRun: true, out }), "Choose from"],
  ["budgt", (out) => playMatch({ game: "chess", agents, budgt: 1, out }), '"budget"?'],
  ["max_rounds", (out) => runGate({ candidate: agents[0], max_rounds: 5, out }), '"maxRounds"?'],
  ["seed", (out) => forkMatch(out, { at: 1, agents, seed: "1" }), "Choose from"],
  ["margin", (out) => resumeGate(out, { margin: 1 }), "Choose from"],
])("refuses the option %s where it would be ignored", async (name, call, hint) => {
  const out = join(scratch(), "out");
  const { message } = await call(out).catch((error) => error);
  expect(message).toContain(`Unknown option "${name}".`);
  expect(message).toContain(hint);
  expect(existsSync(out)).toBe(false);
});

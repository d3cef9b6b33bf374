// Release 0.1.0 had no `pools` in bargain, and played as `pools=any` does.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { digest } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { termsOf } from "../packages/serve/src/arena/ladder.ts";
import {
  forkMatch,
  gameEntry,
  loadGame,
  readLog,
  reportRuns,
  resumeTournament,
  runTournament,
} from "../packages/tiltyard/src/index.ts";
import { scratch } from "./cli.ts";

const released = (path) => fileURLToPath(new URL(`released/0.1.0/${path}`, import.meta.url));
const bargain = await loadGame("bargain");
const agents = ["bot:random", "bot:greedy"];

test("an old run resumes, and grows only with the pools that it had", async () => {
  const out = join(scratch(), "run");
  cpSync(released("bargain-tournament"), out, { recursive: true });
  const more = (options) =>
    runTournament({ games: [gameEntry(bargain, options)], agents, rounds: 3, out, jobs: 1 });
  await expect(more({})).rejects.toThrow('options.pools was "any" and is now "rival"');
  expect((await resumeTournament(out, { jobs: 1 })).matches).toBe(4);
  expect((await more({ pools: "any" })).matches).toBe(6);
  expect(Object.keys(reportRuns([released("bargain-tournament"), out]).games)).toHaveLength(1);
});

test("a fork of an old log has the same pool and values", async () => {
  const [log, out] = [released("logs/bargain.jsonl"), join(scratch(), "fork.jsonl")];
  await forkMatch(log, { at: 0, agents, out });
  expect(readLog(out).header.digest).toBe(readLog(log).header.digest);
});

test("an old ladder is that of the pools that it had", () => {
  const stored = digest([1, { turns: 10 }, 2]);
  expect(termsOf(gameEntry(bargain, { pools: "any" }))).toBe(stored);
  expect(termsOf(gameEntry(bargain))).not.toBe(stored);
});

// Release 0.1.0 had no `pools` in bargain, and played as `pools=any` does.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import {
  forkMatch,
  gameEntry,
  loadGame,
  readLog,
  reportRuns,
  resumeTournament,
  runTournament,
} from "../packages/tiltyard/src/index.ts";
import { openArena } from "./arena.ts";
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
  await expect(forkMatch(log, { at: -1, agents, out })).rejects.toThrow("whole number from 0");
  await forkMatch(log, { at: 0, agents, out });
  expect(readLog(out).header.digest).toBe(readLog(log).header.digest);
});

test.each([
  ["any", 1],
  ["rival", undefined],
])("an old ladder counts only where its pools are played: %s", async (pools, matches) => {
  const data = scratch();
  cpSync(released("bargain-arena"), data, { recursive: true });
  const arena = await openArena({ data, games: [gameEntry(bargain, { pools })] });
  const { ladders } = await (await arena.agent("ada")).call("get_standings");
  expect(ladders.bargain?.matches).toBe(matches);
});

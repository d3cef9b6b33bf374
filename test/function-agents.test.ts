import { join } from "node:path";
import { expect, test } from "vitest";
import {
  resumeMatch,
  resumeTournament,
  runGate,
  runTournament,
  verifyPath,
} from "../packages/tiltyard/src/index.ts";
import { scratch } from "./cli.ts";
import { play, stubEnvironment } from "./model-match.ts";

const leftmost = ({ legal_moves }) => legal_moves[0];

function newRun() {
  stubEnvironment({});
  return { games: ["connect4"], seed: "1", out: join(scratch(), "run") };
}

async function statuses(path) {
  const found = new Set();
  for await (const { status } of verifyPath(path)) found.add(status);
  return [...found];
}

test("a function plays a match, is told of a refusal, and cannot change the state", async () => {
  const told = [];
  async function careless(observation, refusal) {
    if (observation.turn === 1 && !refusal) return 9;
    expect(observation.rules).toContain("7 columns");
    if (refusal) told.push(refusal);
    observation.state.state.cells = "";
    return { move: observation.legal_moves.pop(), say: "Hello" };
  }
  const match = await play(careless);
  expect(match).toMatchObject({ agents: ["careless", "bot:greedy"], result: { reason: "played" } });
  expect(told).toEqual([expect.stringContaining("There is no column 9")]);
  expect(match.of("move")[0]).toMatchObject({ move: "7", say: "Hello" });
  expect(await statuses(match.log)).toEqual(["verified"]);
});

test.each([
  ["throws", () => null.move, "crashed"],
  ["returns nothing", () => {}, "crashed"],
  ["returns null", () => null, "resigned"],
  ["keeps to an illegal move", () => "9", "illegal_moves"],
  ["never answers", () => new Promise(() => {}), "timeout"],
])("a function that %s forfeits", async (_, choose, reason) => {
  const clock = reason === "timeout" ? 0.05 : 60;
  expect((await play(choose, { clock })).result).toMatchObject({ winner: 1, reason });
});

test("an interrupted match resumes only when it is given its function again", async () => {
  const stop = new AbortController();
  const choose = (observation) => (observation.turn < 3 ? "1" : new Promise(() => stop.abort()));
  const { log, stopped } = await play({ name: "mine", choose }, { signal: stop.signal });
  expect(stopped.cause).toBe("interrupted");
  await expect(resumeMatch(log)).rejects.toThrow("mine is a function");
  const resumed = await resumeMatch(log, { agents: [{ name: "mine", choose: leftmost }] });
  expect(resumed.result.reason).toBe("played");
});

test("functions play a tournament, and those without names are kept apart", async () => {
  const agents = [
    leftmost,
    () => null,
    (observation) => observation.legal_moves.at(-1),
    "bot:random",
  ];
  const run = { ...newRun(), agents, rounds: 1, jobs: 1 };
  const { standings, matches } = await runTournament(run);
  expect(matches).toBe(12);
  const names = standings.map(({ agent }) => agent);
  expect(names.toSorted()).toEqual(["bot:random", "function", "function 2", "leftmost"]);
  expect(standings.find(({ agent }) => agent === "function").wins).toBe(0);
  expect(await statuses(run.out)).toEqual(["verified"]);
  await expect(runTournament(run)).rejects.toThrow("may have changed");
  expect((await resumeTournament(run.out, { agents, jobs: 1 })).matches).toBe(12);
});

test("a gate tells a function that resigns from one that plays", async () => {
  const gate = { ...newRun(), candidate: () => null, baseline: leftmost, jobs: 1 };
  expect((await runGate(gate)).verdict).toBe("regression");
});

test("anything else in an agent's place is refused by name", async () => {
  await expect(play([7, null])).rejects.toMatchObject({ name: "InputError" });
});

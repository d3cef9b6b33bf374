import { existsSync } from "node:fs";
import { join } from "node:path";
import { startMatch, verifyLog } from "@tiltyard/engine";
import { expect, test } from "vitest";
import * as library from "../packages/tiltyard/src/index.ts";
import { scratch } from "./cli.ts";
import { stubEnvironment } from "./model-match.ts";

const { checkGame, gameEntry, playMatch, readLog, runGate, runTournament } = library;

const nim = {
  name: "nim",
  version: 1,
  summary: "Take one to three stones",
  seats: { min: 2, max: 2 },
  scoring: "outcome",
  chance: false,
  hidden: false,
  setup: () => ({ stones: 9, next: 0, scores: null }),
  toAct: (state) => (state.scores ? [] : [state.next]),
  apply(state, [{ seat, move }]) {
    const stones = state.stones - Number(move);
    return { stones, next: 1 - seat, scores: stones > 0 ? null : [1 - seat, seat] };
  },
  scores: (state) => state.scores,
  view: (state) => state,
  legalMoves: (view) => ["1", "2", "3"].slice(0, view.stones),
  text: (view) => `${view.stones} stones are left.`,
  rules: () => "Whoever takes the last stone wins.",
  remove: (state, [seat, other]) => ({
    ...state,
    scores: other === undefined ? [seat, 1 - seat] : [0.5, 0.5],
  }),
  imagine: (view) => view,
};

const agents = ["bot:random", "other=bot:random"];
const ROUTES = {
  match: (game, out) => playMatch({ game, agents, out }),
  tournament: (game, out) => runTournament({ games: [game], agents, rounds: 2, out }),
  gate: (game, out) =>
    runGate({ games: [game], candidate: agents[0], baseline: agents[1], maxRounds: 2, out }),
};

function newPath() {
  stubEnvironment({});
  return join(scratch(), "out");
}

test.each(Object.keys(ROUTES))("a plain object plays a %s, whose logs verify", async (route) => {
  const out = newPath();
  expect((await ROUTES[route](nim, out)).stopped?.cause).not.toBe("host");
  const statuses = new Set();
  for await (const { status } of library.verifyPath(out, { games: [nim] })) statuses.add(status);
  expect(statuses).toEqual(new Set(["verified"]));
});

test("a plain object can be checked, and one that lacks a part is told which", async () => {
  expect((await checkGame(nim)).filter(({ failure }) => failure)).toEqual([]);
  expect(() => gameEntry({ ...nim, apply: undefined })).toThrow("apply: must be a function");
});

const wide = Array(10_000).fill(0);
const inPlace = (state, moves) => Object.assign(state, nim.apply(state, moves));

test.each([
  ["changes its state in apply", { apply: inPlace }, /in place/],
  [
    "changes its state in text",
    { text: (view) => Object.assign(view, { seen: "yes" }).seen },
    /in place/,
  ],
  ["scores NaN", { scores: () => [Number.NaN, 0] }, /scores gave \[NaN,0\]/],
  ["has NaN for luck", { judge: { luck: () => [0, Number.NaN] } }, /judge.luck gave \[0,NaN\]/],
  ["has luck for one seat", { judge: { luck: () => [0] } }, /judge.luck gave \[0\]/],
  ["has an infinite figure", { judge: { figures: () => ({ pace: 1 / 0 }) } }, /Infinity for pace/],
  ["scores one seat", { scores: () => [1] }, /one finite number for each seat/],
  ["scores past its scale", { scores: () => [3, 0] }, /from 0 to 1/],
  ["has NaN in its state", { setup: () => ({ ...nim.setup(), pot: 0 / 0 }) }, /holds NaN/],
  ["never ends", { apply: (state) => state }, /not over after 10000 turns/],
  ["never ends, with large states", { apply: (state) => ({ ...state, wide }) }, /after 1000 turns/],
  ["uses Math.random", { setup: () => ({ ...nim.setup(), x: Math.random() }) }, /two different/],
  ["lists no move", { legalMoves: () => [], chance: true }, /legalMoves must list/],
  ["throws on a removal", { remove: () => null.state }, /it threw TypeError/],
])("a game that %s is refused before anything is written", async (_, change, fault) => {
  const out = newPath();
  for (const route of Object.values(ROUTES)) {
    await expect(route({ ...nim, ...change }, out)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(fault),
    });
  }
  expect(existsSync(out)).toBe(false);
});

/** A game that goes wrong only after a move that is not listed, which no trial plays. */
function rarely(apply) {
  return {
    ...nim,
    maxTurns: () => 50,
    parse: (_, move) => ({ move }),
    apply: (state, moves) => (moves[0].move === "0" ? apply(state) : nim.apply(state, moves)),
    bots: { odd: () => "0" },
  };
}

test.each([
  ["a change in place", (state) => Object.assign(state, { scores: [1, 0] }), /in place/],
  ["NaN", (state) => ({ ...state, scores: [Number.NaN, 0] }), /NaN/],
  ["no end", (state) => ({ ...state }), /not over after 50 turns/],
])("%s that shows only in play stops the match as the host's fault", async (_, apply, fault) => {
  const game = { ...rarely(apply), chance: true };
  const stopped = { cause: "host", message: expect.stringMatching(fault) };
  const agents = ["bot:odd", "bot:random"];
  const match = await playMatch({ game, agents, out: newPath() });
  expect(match).toMatchObject({ result: null, stopped });
  expect(verifyLog(gameEntry(game).game, readLog(match.log)).status).toBe("unfinished");
  expect(await library.resumeMatch(match.log, { games: [game] })).toMatchObject({ stopped });
  const odd = ["bot:odd", "again=bot:odd"];
  const run = await runTournament({ games: [game], agents: odd, out: newPath() });
  expect(run).toMatchObject({ matches: 0, stopped });
});

test("a run that a judge's NaN stops late keeps only logs that verify, and can be read", async () => {
  const game = {
    ...rarely((state) => ({ ...state, odd: true, scores: [1, 0] })),
    chance: true,
    judge: { luck: ({ steps }) => [steps.at(-1).after.odd ? Number.NaN : 0, 0] },
  };
  const out = newPath();
  const run = await runTournament({ games: [game], agents: [...agents, "bot:odd"], out });
  expect(run.stopped).toMatchObject({ cause: "host", message: expect.stringMatching(/luck/) });
  for await (const { status } of library.verifyPath(out, { games: [game] })) {
    expect(["verified", "unfinished"]).toContain(status);
  }
  expect(library.reportRuns([out], { games: [game] }).matches).toBe(run.matches);
});

test("a judge's grade of NaN is refused", async () => {
  const game = {
    ...nim,
    judge: { grade: () => ({ loss: Number.NaN, best: "1", blunder: false }) },
  };
  const { log } = await playMatch({ game, agents, out: newPath() });
  await expect(library.gradeLogs(log, { games: [game] })).rejects.toThrow("a loss of NaN");
});

test("a log that is longer than the limit still verifies", async () => {
  const { log } = await playMatch({ game: nim, agents, out: newPath() });
  const { game } = gameEntry(nim);
  expect(verifyLog({ ...game, maxTurns: () => 1 }, readLog(log)).status).toBe("verified");
});

test("hold'em may go on past the usual limit", async () => {
  const { game, options } = gameEntry(await library.loadGame("holdem"), { hands: 110 });
  const seated = [0, 1].map(() => ({ name: "raiser", spec: "human" }));
  const terms = { id: "", options, seed: "1", salt: "", agents: seated, talk: true };
  const referee = startMatch(game, terms, () => {});
  while (!referee.result) {
    const { legal } = referee.seatView(referee.toMove[0]);
    referee.move(referee.toMove[0], { move: legal[2] ?? legal.at(-1) });
  }
  expect(referee.steps.length).toBeGreaterThan(10_000);
});

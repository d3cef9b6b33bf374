import { existsSync, writeFileSync } from "node:fs";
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

/** Only seat 0 sees the stones. */
const secretive = {
  view: (state, seat) => (seat === 0 ? state : { ...state, stones: null }),
  legalMoves: () => ["1", "2"],
  imagine: (view, random) => ({ ...view, stones: view.stones ?? 1 + random.int(9) }),
};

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
  ["scores past its range", { scoring: "value", range: () => [0, 0.5] }, /gives 0 to 0.5/],
  ["has NaN in its state", { setup: () => ({ ...nim.setup(), pot: 0 / 0 }) }, /holds NaN/],
  ["never ends", { apply: (state) => state }, /not over after 10000 turns/],
  ["never ends, with large states", { apply: (state) => ({ ...state, wide }) }, /after 1000 turns/],
  ["uses Math.random", { setup: () => ({ ...nim.setup(), x: Math.random() }) }, /two different/],
  ["lists no move", { legalMoves: () => [], chance: true }, /legalMoves must list/],
  ["throws on a removal", { remove: () => null.state }, /remove threw TypeError/],
  ["returns no state", { apply() {} }, /apply returned nothing/],
  ["is async", { apply: async (state) => state }, /apply gave a promise/],
  ["names the seat to act alone", { toAct: ({ next }) => next }, /toAct gave 0, not a list/],
  ["shows every seat its secrets", { hidden: true }, /view leaks a secret/],
  ["has a secret that it does not declare", secretive, /declares hidden: false/],
  [
    "calls a secret move public",
    { ...secretive, hidden: true, publicMoves: () => true },
    /publicMoves is true in step 1/,
  ],
])("a game that %s is refused before anything is written", async (_, change, fault) => {
  const out = newPath();
  const train = (game, logs) => library.createEnv({ game, logs });
  for (const route of [...Object.values(ROUTES), train]) {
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

test("a gate gives no verdict on scores outside the range that it relies on", async () => {
  const game = {
    ...rarely((state) => ({ ...state, scores: [-1000, 1000] })),
    chance: true,
    scoring: "value",
    margin: () => 0.1,
    range: () => [0, 1],
  };
  const sides = { candidate: "bot:odd", baseline: "bot:random" };
  const { verdict, stopped } = await runGate({ games: [game], ...sides, out: newPath() });
  expect(stopped.message).toMatch(/scores gave \[-1000,1000\], which are not all within range/);
  expect(verdict).toBe("error");
});

test("a bot match that its game stops keeps its log, and starts over once that is fixed", async () => {
  const out = newPath();
  const run = { agents: ["bot:odd", "again=bot:odd"], rounds: 1, out };
  const broken = { ...rarely(() => null.state), chance: true };
  const { stopped, missing } = await runTournament({ ...run, games: [broken] });
  const [, log] = /^The game nim is faulty: apply threw TypeError.* are in (.+)\.$/.exec(
    stopped.message,
  );
  expect(readLog(log).lines.at(-1)).toMatchObject({ type: "stopped", cause: "host" });
  expect(missing).toMatchObject([{ cause: "host", matches: 1 }]);

  const fixed = { ...rarely((state) => ({ ...state, scores: [1, 0] })), chance: true };
  expect(await runTournament({ ...run, games: [fixed] })).toMatchObject({
    matches: 2,
    missing: [],
  });
  expect(existsSync(log)).toBe(false);
});

/** Nim as a module, with some lines above it and a set-up of its own. */
function moduleOf(top, setup) {
  const members = Object.entries(nim).map(([name, member]) => {
    if (typeof member !== "function") return `${name}: ${JSON.stringify(member)}`;
    return String(member).startsWith(name) ? member : `${name}: ${member}`;
  });
  const path = join(scratch(), "nim.mjs");
  writeFileSync(path, `${top}\nexport default { ${members.join()}, setup: ${setup} };`);
  return path;
}

test("a module that draws as it loads is refused, and fails the check", async () => {
  const setup = "() => ({ stones: 9, next: 0, scores: null, salt })";
  const path = moduleOf("const salt = Math.random();", setup);
  await expect(ROUTES.match(path, newPath())).rejects.toThrow(/a second load of its module/);
  const checks = await checkGame(await library.loadGame(path));
  expect(checks.filter(({ failure }) => failure)).toMatchObject([
    { name: "one seed gives one match" },
  ]);
});

test("a module that cannot run twice in one process still plays", async () => {
  const top = `if (globalThis[import.meta.filename]) throw new Error("Registered twice");
    globalThis[import.meta.filename] = true;`;
  const path = moduleOf(top, String(nim.setup));
  expect((await ROUTES.match(path, newPath())).result).not.toBeNull();
});

test("a hidden game plays with an option that lays everything open", async () => {
  const game = {
    ...nim,
    ...secretive,
    hidden: true,
    options: library.z.strictObject({ open: library.z.boolean().default(false).describe("Open") }),
    setup: ({ open }) => ({ ...nim.setup(), open }),
    apply: (state, moves) => ({ ...nim.apply(state, moves), open: state.open }),
    view: (state, seat) => (state.open ? state : secretive.view(state, seat)),
  };
  const { result } = await playMatch({ game, agents, options: { open: true }, out: newPath() });
  expect(result).not.toBeNull();
});

test("a judge that is an instance of a class grades", async () => {
  class Judge {
    #best = "1";
    grade(_state, _seat, move) {
      return { loss: Number(move !== this.#best), best: this.#best, blunder: false };
    }
  }
  const { judge } = gameEntry({ ...nim, judge: new Judge() }).game;
  expect(judge.grade(nim.setup(), 0, "2")).toEqual({ loss: 1, best: "1", blunder: false });
});

test("a module's error names its function and its line", async () => {
  const path = moduleOf("const deal = () => null.deck;", "() => deal()");
  await expect(ROUTES.match(path, newPath())).rejects.toThrow(/setup threw .* \(nim.mjs:1\)/);
});

test("the check notes a stream of chance that is opened again", async () => {
  const notes = async (name) => {
    const apply = (state, moves, chance) => ({
      ...nim.apply(state, moves),
      die: chance(name(state)).int(6),
    });
    return (await checkGame({ ...nim, chance: true, apply })).flatMap(({ note }) => note ?? []);
  };
  expect(await notes(() => "roll")).toEqual([expect.stringContaining('chance("roll")')]);
  expect(await notes(({ stones }) => `roll ${stones}`)).toEqual([]);
});

test("a secret that is held only in every other step of a long match is found", async () => {
  const game = {
    ...nim,
    hidden: true,
    setup: () => ({ stones: 40, next: 0, scores: null }),
    legalMoves: () => ["1"],
    view: (state, seat) => ({ ...state, card: seat === 0 ? (state.card ?? null) : null }),
    apply: (state, moves) => ({ ...nim.apply(state, moves), card: state.next ? null : "ace" }),
  };
  expect((await ROUTES.match(game, newPath())).result).not.toBeNull();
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

import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gameOf } from "@tiltyard/host";
import { userFolder } from "@tiltyard/store";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { measureGap } from "./gap.ts";
import { knownScale, ratingScale } from "./rating-scale.ts";

let home = "";
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "tiltyard-"));
  for (const name of ["HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, home);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

const hitting = (percent) => (turn) => (turn.random.int(100) < percent ? "hit" : "miss");

/** Each seat shoots once, and a hit beats a miss. So a bot's expected score is known exactly. */
function shooting(changes = {}) {
  return gameOf({
    name: "shooting",
    version: 1,
    summary: "Hit the target",
    seats: { min: 2, max: 2 },
    scoring: "outcome",
    chance: true,
    hidden: false,
    setup: () => ({ hits: [] }),
    toAct: ({ hits }) => (hits.length < 2 ? [hits.length] : []),
    view: (state) => state,
    imagine: (view) => view,
    legalMoves: () => ["hit", "miss"],
    apply: ({ hits }, [{ move }]) => ({ hits: [...hits, Number(move === "hit")] }),
    remove: () => ({ hits: [0, 0] }),
    scores: ({ hits: [one, other] }) => [(1 + one - other) / 2, (1 + other - one) / 2],
    text: () => "Shoot.",
    rules: () => "Shoot once.",
    bots: { greedy: hitting(60), search: hitting(90), level1: hitting(75), level2: hitting(100) },
    ...changes,
  });
}

const eloOf = (score) => 400 * Math.log10(score / (1 - score));

test("a plug-in's ratings are the true ones, within their errors", async () => {
  const { bots } = ratingScale(await shooting());
  const step = eloOf(0.625);
  const truth = {
    level1: step,
    level2: 2 * step,
    greedy: eloOf(0.55),
    search: step + eloOf(0.575),
  };
  for (const [bot, rating] of Object.entries(truth)) {
    expect(Math.abs(bots[bot].rating - rating), bot).toBeLessThan(2.5 * bots[bot].error);
  }
  expect(1.96 * bots.level2.stepError).toBeLessThan(30.1);
  expect(bots.level2.error).toBeGreaterThan(bots.level2.stepError);
});

test("a plug-in is measured once, and again when its content changes", async () => {
  const notify = vi.fn();
  expect(knownScale(await shooting())).toBeUndefined();
  const scale = ratingScale(await shooting(), {}, notify);
  appendFileSync(join(userFolder(), "scales.cache"), '\n{"format":1,"vers');
  expect(ratingScale(await shooting(), {}, notify)).toEqual(scale);
  expect(notify).toHaveBeenCalledOnce();

  const changed = await shooting({ legalMoves: () => ["hit", "miss", "wait"] });
  expect(knownScale(changed)).toBeUndefined();
  expect(ratingScale(changed).version).not.toBe(scale.version);
  expect(knownScale(changed)).toBeDefined();
});

test("a cache that cannot be written loses no ratings", async () => {
  writeFileSync(join(home, "file"), "");
  for (const name of ["HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, join(home, "file"));
  const notify = vi.fn();
  expect(ratingScale(await shooting(), {}, notify).bots.level2.rating).toBeGreaterThan(100);
  expect(notify).toHaveBeenLastCalledWith(expect.stringContaining("could not be cached"));
});

test("where each seat earns for itself, harming the partner earns no rating", async () => {
  // A hit earns 1. A miss earns nothing, and costs the partner 5.
  const scores = ({ hits: [one, other] }) => [one - 5 * (1 - other), other - 5 * (1 - one)];
  const bots = { greedy: hitting(100), search: hitting(50), kind: hitting(80), mean: hitting(20) };
  const game = await shooting({ scoring: "value", scores, bots });
  expect(measureGap(game, {}, ["mean", "kind"], { precision: 100 }).gap).toBeGreaterThan(200);
});

test("a budget of work stops a measurement early, with the wider error", async () => {
  const budget = { most: 20, costOf: () => 1 };
  const early = measureGap(await shooting(), {}, ["random", "level1"], { precision: 30, budget });
  expect(early.rounds).toBe(5);
  expect(early.error).toBeGreaterThan(50);
});

test("a clean sweep ends a measurement", async () => {
  const game = await shooting({ bots: { never: hitting(0), always: hitting(100) } });
  const { gap, rounds } = measureGap(game, {}, ["never", "always"], { precision: 30 });
  expect(gap).toBeGreaterThan(500);
  expect(rounds).toBeLessThan(100);
});

test("a built-in scale names the options that differ, and a variant does not inherit it", async () => {
  const connect4 = await gameOf("connect4");
  expect(ratingScale(connect4, { rows: 6 })).toEqual({ ...connect4.scale, changed: [] });
  expect(ratingScale(connect4, { columns: 9 }).changed).toEqual(["columns"]);
  expect(knownScale(await gameOf({ ...connect4, name: "variant" }))).toBeUndefined();
});

test("a game that needs three seats has no scale", async () => {
  expect(ratingScale(await shooting({ seats: { min: 3, max: 4 } }))).toBeUndefined();
});

import { expect, test } from "vitest";
import { headlineOf } from "../standings/headline.ts";
import { AdaptiveSchedule } from "./adaptive.ts";
import { drawRound, simulate } from "./simulate.ts";
import { drawField, mean, playToEnd, saving } from "./simulated-field.fixture.ts";

const FIELD = { agents: 4, spread: 250, prices: 100, precision: 150 };
const NOTHING = { matches: [], batches: [], isBegun: () => false, record: () => {} };
const rowsOf = (source) => source.standings().standings.filter(({ fixed }) => !fixed);

test("a newcomer reaches ±100 in about 60 matches, with an interval that covers", () => {
  const { matches, covered, precise } = playToEnd(
    { agents: 1, spread: 250, levels: 9, stepError: 15, precision: 100 },
    40,
  );
  expect(mean(matches)).toBeLessThan(63);
  expect(covered).toBeGreaterThan(0.85);
  expect(precise).toBe(1);
});

test("an agent that does better against the levels is not said to beat one that beats it", () => {
  for (let trial = 0; trial < 10; trial++) {
    const { world, source } = drawField({ agents: 2, spread: 0, levels: 3, precision: 60 }, trial);
    const rating = (game, agent, table) => {
      const rivals = table.every((name) => name.startsWith("agent"));
      return { agent0: 650, agent1: rivals ? 700 : 420 }[agent] ?? world.rating(game, agent);
    };
    [...simulate(source, { ...world, rating })];
    const [first] = rowsOf(source);
    expect(first.agent).toBe("agent0");
    expect(first.better_than_next ?? 0).toBeLessThan(0.975);
    expect(headlineOf(source.standings())).toMatch(/highest against the reference bots$/);
  }
});

test("no rating is called the highest while missing matches could overturn that", () => {
  const { world, source } = drawField({ agents: 2, spread: 0, levels: 3, precision: 200 }, 1);
  [...simulate(source, world)];
  const [table] = source.standings().games;
  expect(headlineOf(table)).toContain("the highest");
  const standings = table.standings.map((row) => (row.fixed ? row : { ...row, rank: null }));
  expect(headlineOf({ ...table, standings })).toMatch(/is rated \d+ \(.*\)$/);
});

test("a wide field is rated for a small part of a round-robin's bill", () => {
  const setting = { agents: 8, spread: 700, prices: 100, levels: 9 };
  expect(saving(setting, 10, [0.05, 0.2], 3).times).toBeGreaterThan(5);
});

test.each([
  ["two seats", {}],
  ["three seats", { seats: 3 }],
  ["more seats than agents", { seats: 5 }],
  ["earnings", { byScore: true, spread: 80 }],
])("a run of %s stops at its precision", (_, game) => {
  expect(playToEnd({ ...FIELD, ...game }, 2).precise).toBe(1);
});

test("the same results give the same choices, in any order and from any cut", () => {
  const { world, terms, source } = drawField({ ...FIELD, levels: 9 }, 1);
  const batches = [];
  source.resume({ ...NOTHING, record: (batch) => batches.push(batch) });
  const rounds = [...simulate(source, world)];
  const key = ({ stage, number }) => `${stage} ${number}`;
  const results = new Map(rounds.map((matches) => [key(matches[0].round), matches]));
  for (const cut of [1, 11, 40]) {
    const matches = rounds.flat().slice(0, cut).reverse();
    const again = batches.slice(0, matches[0].round.stage);
    const resumed = new AdaptiveSchedule(terms);
    resumed.resume({ ...NOTHING, matches, batches: [...again], record: (one) => again.push(one) });
    for (let round = resumed.next(); round; round = resumed.next()) {
      const open = [round];
      for (let more = resumed.next(); more; more = resumed.next()) open.unshift(more);
      for (const one of open) resumed.report({ round: one, matches: results.get(key(one)) });
    }
    expect(again).toEqual(batches);
  }
});

test("an agent far above the ladder is given up, and its interval stays wide", () => {
  const { world, source } = drawField({ agents: 1, spread: 0, levels: 9, precision: 100 }, 1);
  const rating = (game, agent) => (agent === "agent0" ? 4000 : world.rating(game, agent));
  expect([...simulate(source, { ...world, rating })].length).toBeLessThan(40);
  const [{ low, high }] = rowsOf(source);
  expect(high - low).toBeGreaterThan(1000);
});

test("some opponents are drawn at random, and show an agent that no one rating fits", () => {
  const { world, source } = drawField({ agents: 1, spread: 0, levels: 9, precision: 40 }, 1);
  // It has a trick against the levels that search deeply.
  const rating = (game, agent, table) =>
    agent === "agent0" && table.some((name) => name >= "level7") ? 1500 : world.rating(game, agent);
  for (let round = source.next(); round; round = source.next()) {
    source.report({ round, matches: drawRound(round, { ...world, rating }) });
  }
  const [{ low, high }] = rowsOf(source);
  expect(high - low).toBeGreaterThan(200);
  expect(source.standings().notes.join()).toMatch(/No one rating fits agent0.*against level[789]/);
});

test("an agent that loses every match does not keep the others from being compared", () => {
  const { world, source } = drawField({ agents: 3, spread: 0, precision: 20 }, 1);
  const rating = (_, agent) => (agent === "agent0" ? -3000 : 0);
  [...simulate(source, { ...world, rating })];
  const [first, , last] = rowsOf(source);
  expect(last.matches).toBeLessThan(100);
  expect(first.matches).toBeGreaterThan(250);
});

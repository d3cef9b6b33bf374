import { expect, test } from "vitest";
import { limitedStandings } from "./limited.ts";

let count = 0;

/** `times` wins in an arena. With no `moves` they are walkovers. */
function wins(winner, loser, times, { moves = 5, game = "connect4" } = {}) {
  const agents = [winner, loser].map((name) => ({
    name,
    spec: name.startsWith("bot:") ? name : `remote:${name}`,
  }));
  const seats = [
    { agent: winner, score: 1, rank: 1, moves },
    { agent: loser, score: 0, rank: 2, moves },
  ];
  const match = { game, scoring: "outcome", moves, seats, setup: { agents } };
  return Array.from({ length: times }, () => ({ ...match, id: `${++count}`, seed: `${count}` }));
}

function standingsOf(...lists) {
  return limitedStandings(lists.flat(2), [], {}).standings;
}

const row = ({ standings }, name) => standings.find(({ agent }) => agent === name);
const ring = Array.from({ length: 10 }, (_, index) => `spare${index}`);
const honest = [wins("ada", "bot:random", 20), wins("ada", "bot:greedy", 20)];

test("walkovers from a ring of tokens weigh as one match", () => {
  const standings = standingsOf(ring.map((spare) => wins("eve", spare, 30, { moves: 0 })));
  expect(row(standings, "eve")).toMatchObject({ wins: 300, seeds: 1 });
  expect(row(standings, "eve").rating).toBeLessThan(1650);
});

test("a ring that plays only itself is not ranked beside callers that play the bots", () => {
  const feeding = ring.map((spare, index) => [
    ...wins("eve", spare, 30),
    ...wins(spare, ring.at(index - 1), 6),
  ]);
  const { standings } = standingsOf(honest, feeding);
  const ranked = standings.filter(({ rank }) => rank !== null).map(({ agent }) => agent);
  expect(ranked).toEqual(["ada", "bot:greedy", "bot:random"]);
});

test.each([
  ["beat only one another", (spare, index) => wins(spare, ring.at(index - 1), 1)],
  ["also lose to a bot", (spare) => wins("bot:random", spare, 1)],
])("tokens that %s give a caller no more wins than one of them could", (_, others) => {
  const feeding = ring.map((spare) => wins("eve", spare, 30));
  const standings = standingsOf(honest, wins("eve", "bot:random", 1), feeding, ring.map(others));
  expect(row(standings, "eve")).toMatchObject({ wins: 301, seeds: 7 });
  expect(row(standings, "ada").rank).toBe(1);
});

test.each([0, 1])("a class with %i matches against bots is rated by all its pairs", (times) => {
  const names = ["ada", "bob", "cy", "di"];
  const pairs = names.flatMap((one, index) =>
    names.slice(index + 1).map((other) => [...wins(one, other, 4), ...wins(other, one, 1)]),
  );
  const standings = standingsOf(pairs, wins("bot:search", "ada", times));
  const rows = standings.standings.filter(({ agent }) => names.includes(agent));
  expect(rows.map(({ agent }) => agent)).toEqual(names);
  expect(rows.map(({ rank }) => rank)).not.toContain(null);
  expect(row(standings, "di").seeds).toBe(15);
});

test("each game of a report has its own limit, and the overall table has them all", () => {
  const standings = standingsOf(wins("eve", "bob", 30), wins("eve", "bob", 30, { game: "chess" }));
  expect(row(standings, "eve")).toMatchObject({ wins: 60, seeds: 12 });
  for (const table of standings.games) {
    expect(row(table, "eve")).toMatchObject({ wins: 30, seeds: 6 });
  }
});

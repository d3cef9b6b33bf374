import { standingsMarkdown, standingsText, Tally } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { duel } from "./simulated-rounds.ts";
import { simulate, teamMatch } from "./team-ratings.ts";

const TEAMS = ["mafia", "town", "town"];
const rowsOf = ({ standings }) => Object.fromEntries(standings.map((row) => [row.agent, row]));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function standingsOf(matches) {
  const tally = new Tally();
  for (const [index, match] of matches.entries()) tally.add({ ...match, seed: `seed ${index}` });
  return tally.standings();
}

test("teammates both win, and are not compared with each other", () => {
  const report = standingsOf(times(4, () => teamMatch(["a", "b", "c"], TEAMS, "town")));
  const { a, b, c } = rowsOf(report);
  expect([a.losses, b.wins, c.wins, b.draws]).toEqual([4, 4, 4, 0]);
  expect(report.head_to_head.map(({ agent, opponent }) => agent + opponent).sort()).toEqual([
    "ab",
    "ac",
    "ba",
    "ca",
  ]);
  // They never played apart, so nothing says which is the better.
  expect(b.high - b.low).toBeGreaterThan(600);
});

test("an agent that mostly drew the stronger side is not rated higher for it", () => {
  const side = (agents, count) =>
    times(count, (index) => teamMatch(agents, TEAMS, index % 5 ? "town" : "mafia"));
  const report = standingsOf([...side(["a", "b", "b"], 400), ...side(["b", "a", "a"], 50)]);
  const { a, b } = rowsOf(report);
  expect(b.wins / b.matches).toBeGreaterThan(0.7);
  expect(Math.abs(a.rating - b.rating)).toBeLessThan(5);
  const [game] = report.games;
  expect(game.sides.map(({ team, score }) => [team, score.mean])).toEqual([
    ["mafia", 0.2],
    ["town", 0.8],
  ]);
  expect(game.roles).toContainEqual({
    agent: "a",
    role: "villager",
    seats: 100,
    score: { mean: 0.8, low: expect.closeTo(0.67, 1), high: expect.closeTo(0.91, 1) },
  });
  expect(standingsText(report)).toMatch(
    /Agent \| mafioso \| villager\n.* 0\.20 \(.*\) in \d+ \| 0\.80/,
  );
});

test.each(["timeout", "resigned"])(
  "a seat that leaves (%s) costs its teammate nothing",
  (reason) => {
    const even = ["abc", "bca", "cab"].flatMap((table) =>
      times(20, (index) => teamMatch([...table], TEAMS, index % 2 ? "town" : "mafia")),
    );
    const lost = times(30, () =>
      teamMatch(["a", "b", "c"], TEAMS, "mafia", { forfeit: 2, reason }),
    );
    const report = standingsOf([...even, ...lost]);
    const { a, b, c } = rowsOf(report);
    expect(a.rating).toBe(b.rating);
    expect([a.wins, b.losses, c.losses]).toEqual([30, 30, 60]);
    expect(c.rating).toBeLessThan(b.rating - 50);
    if (reason === "timeout") expect(c.rating_without_forfeits).toBe(1500);
    expect(report.notes).toContain(
      "Rated only for the agents that forfeited or resigned: 30 matches.",
    );
  },
);

test("a lone mafioso gains nothing by timing out of a match that it would lose", () => {
  const usual = ["abc", "bca", "cab"].flatMap((table) =>
    times(40, (index) => teamMatch([...table], TEAMS, index % 4 ? "mafia" : "town")),
  );
  const [lost, left] = [undefined, { forfeit: 0, reason: "timeout" }].map((how) => {
    const more = times(10, () => teamMatch(["a", "b", "c"], TEAMS, "town", how));
    return rowsOf(standingsOf([...usual, ...more])).a.rating;
  });
  expect(left).toBeLessThanOrEqual(lost);
});

test("a whole team that resigns has lost in the ordinary way", () => {
  const match = teamMatch(["a", "b", "c"], TEAMS, "town", { forfeit: 0, reason: "resigned" });
  expect(rowsOf(standingsOf([match])).b.wins).toBe(1);
});

test("a round gives each agent at a table each role", () => {
  const terms = { elo: { a: 0, b: 0, c: 0, d: 0, e: 0 }, seats: 5, mafia: 2, rounds: 1 };
  const held = simulate(terms, 0).games[0].roles.map(({ role, seats }) => `${role} ${seats}`);
  expect(new Set(held)).toEqual(new Set(["mafioso 2", "villager 3"]));
});

test("the overall table weighs games equally, and shows each agent in each", () => {
  const series = (game, agents, count) =>
    times(count, (index) => duel(agents, Number(index % 4 > 0), { game }));
  const matches = [...series("long", ["a", "b"], 400), ...series("short", ["b", "a"], 20)];
  const report = standingsOf(matches);
  const { a, b } = rowsOf(report);
  expect([a.rating, b.rating]).toEqual([1500, 1500]);
  expect(report.by_game.find(({ agent }) => agent === "a").games).toMatchObject({
    long: { rank: 1, rating: expect.closeTo(1595, -1) },
    short: { rank: 2 },
  });
  expect(standingsMarkdown(report)).toMatch(/\| a \| 159\d \(1\) \| 14\d\d \(2\) \|/);
  const late = standingsOf([...matches, ...series("long", ["c", "a"], 4)]);
  expect(late.notes).toContain("Rated on only some of the games: c.");
});

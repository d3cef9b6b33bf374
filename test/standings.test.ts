import { sample, seededChance } from "@tiltyard/engine";
import { standingsMarkdown, standingsText, Tally } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { standingsTable } from "../apps/cli/src/standings-table.ts";
import { duel, uniform } from "./simulated-rounds.ts";

const plain = (_, text) => text;
const rowsOf = ({ standings }) => Object.fromEntries(standings.map((row) => [row.agent, row]));
const order = ({ standings }) => standings.map(({ agent }) => agent);

function standingsOf(matches, options) {
  const tally = new Tally(options);
  for (const match of matches) tally.add(match);
  return tally.standings();
}

/** A match for each score, each on a seed of its own. */
function series(agents, scores, more) {
  return scores.map((score, index) => duel(agents, score, { seed: `${agents} ${index}`, ...more }));
}

function changed(match, ...changes) {
  return { ...match, seats: match.seats.map((seat, index) => ({ ...seat, ...changes[index] })) };
}

function expectFinite({ standings }) {
  for (const { rating, low, high } of standings) {
    expect([rating, low, high].every(Number.isFinite)).toBe(true);
    expect(low).toBeLessThan(rating);
    expect(high).toBeGreaterThan(rating);
  }
}

test("ratings average 1500, or hang from the anchor", () => {
  const matches = [...series(["a", "b"], [1, 1, 1, 0]), ...series(["b", "c"], [1, 1, 0.5, 0])];
  const free = rowsOf(standingsOf(matches));
  expect(free.a.rating + free.b.rating + free.c.rating).toBeCloseTo(4500, 0);
  const fixed = rowsOf(standingsOf(matches, { anchor: "c" }));
  expect(fixed.c).toMatchObject({ rating: 1500, low: 1500, high: 1500 });
  expect(fixed.a.rating - 1500).toBeCloseTo(free.a.rating - free.c.rating, 0);
  expect(fixed.b).toMatchObject({ matches: 8, wins: 3, draws: 1, losses: 4 });
});

test("an agent that has not played is placed below those that have", () => {
  const agents = ["a", "absent", "b"].map((name) => ({ name, spec: `remote:${name}` }));
  const report = standingsOf(series(["a", "b"], [1, 1, 1]), { agents });
  expect(order(report)).toEqual(["a", "b", "absent"]);
});

test("a mistyped anchor is refused before any match", () => {
  const agents = [{ name: "greedy", spec: "bot:greedy" }];
  expect(() => new Tally({ agents, anchor: "gredy" })).toThrow('Did you mean "greedy"?');
});

test("the order of the matches changes nothing", () => {
  const draw = uniform("order");
  const matches = Array.from({ length: 600 }, (_, index) => {
    const agents = [`agent ${index % 3}`, `agent ${3 + (index % 4)}`];
    const terms = { seed: `${index % 50}`, game: `game ${index % 2}`, scoring: "payoff" };
    const match = duel(agents, draw() * 10 - 4, { ...terms, figures: { pot: draw() } });
    return changed(match, { luck: draw() - 0.5, usd: draw() / 3, calls: 1 });
  });
  const shuffled = sample(seededChance("order")("shuffle"), matches, matches.length);
  expect(standingsOf(shuffled)).toEqual(standingsOf(matches));
});

test("a hundred identical matches on one seed are one sample", () => {
  const once = standingsOf([duel(["a", "b"], 1)]);
  const often = standingsOf(Array(100).fill(duel(["a", "b"], 1)));
  const { rating, low, high } = once.standings[0];
  expect(often.standings[0]).toMatchObject({ matches: 100, seeds: 1, rating, low, high });
  expect(often.notes.join()).toMatch(/cannot be told apart.*only 1 seed/);
});

test("a match counts once its round is complete, and is billed at once", () => {
  const round = { id: "round", matches: 2 };
  const tally = new Tally();
  tally.add(changed(duel(["a", "b"], 1, { round }), { usd: 0.25, calls: 5 }));
  expect(tally.standings()).toMatchObject({ matches: 1, unrated: 1, cost_usd: 0.25 });
  expect(rowsOf(tally.standings()).a).toMatchObject({ matches: 0, rating: 1500 });
  tally.add(duel(["b", "a"], 0, { round, seed: "a fresh one" }));
  expect(tally.standings().unrated).toBe(0);
  expect(rowsOf(tally.standings()).a).toMatchObject({ matches: 2, seeds: 2, wins: 2 });
});

test("with no match, the entrants are listed and nobody is rated", () => {
  const agents = ["a", "b"].map((name) => ({ name, spec: "bot:random" }));
  const report = standingsOf([], { agents });
  expect(order(report)).toEqual(["a", "b"]);
  expectFinite(report);
  expect(standingsText(report)).toContain("nobody is rated");
  expect(standingsText(report)).not.toContain("1500");
  expect(standingsOf([]).standings).toEqual([]);
});

test("a clean sweep is finite, told apart, and said to have no upper limit", () => {
  const report = standingsOf(series(["a", "b"], Array(20).fill(1)));
  expectFinite(report);
  expect(report.standings[0].better_than_next).toBeGreaterThan(0.99);
  expect(report.notes).toEqual([expect.stringContaining("a won every match")]);
});

test.each([
  [5, 0.9688],
  [6, 0.9844],
  [10, 0.999],
])("a sweep of %d seeds is as likely to be a lead as the sign test says", (seeds, probability) => {
  const [{ better_than_next }] = standingsOf(series(["a", "b"], Array(seeds).fill(1))).standings;
  expect(better_than_next).toBe(probability);
});

test("agents that a game cannot tell apart share a rank in the table by game", () => {
  const even = series(["a", "b"], [1, 0, 1, 0], { game: "even" });
  const text = standingsText(standingsOf([...even, ...series(["a", "b"], [1, 1, 1])]));
  expect(text.match(/1500 \(=1\)/g)).toHaveLength(2);
});

test("all draws leave an interval, and two agents that cannot be told apart", () => {
  const report = standingsOf(series(["a", "b"], Array(20).fill(0.5)));
  expectFinite(report);
  expect(report.standings[0]).toMatchObject({ rating: 1500, better_than_next: 0.5 });
  expect(report.notes[0]).toContain("a and b cannot be told apart");
});

test("a lead that is likely but not settled is called just that", () => {
  const { notes } = standingsOf(series(["a", "b"], [...Array(14).fill(1), ...Array(6).fill(0)]));
  expect(notes).toEqual([
    "a is probably better than b: that is 95% likely, below the 97.5% needed for significance.",
  ]);
});

test("a lead over an agent that was never met is said to be in results against others", () => {
  const scores = (every) => Array.from({ length: 200 }, (_, index) => Number(index % every === 0));
  const { notes } = standingsOf([
    ...series(["a", "x"], scores(3)),
    ...series(["b", "x"], scores(9)),
  ]);
  expect(notes).toEqual([expect.stringMatching(/never met: a over b\.$/)]);
});

test("groups that never met are named, and never compared", () => {
  const scores = Array.from({ length: 200 }, (_, index) => (index % 4 ? 1 : 0));
  const report = standingsOf([...series(["a", "b"], scores), ...series(["c", "d"], scores)]);
  const { a, b, d } = rowsOf(report);
  expect([a.group, b.group, d.group]).toEqual([1, 1, 2]);
  expect(a.low).toBeLessThan(d.rating);
  expect(a.better_than_next).toBeGreaterThan(0.99);
  expect(b.better_than_next).toBeNull();
  expect(report.notes[0]).toContain(
    "never met, so their ratings cannot be compared: (a, b), (c, d)",
  );
});

test("more seats count by finishing order", () => {
  const seats = ["c", "a", "b", "d"].map((agent, seat) => {
    return { agent, rank: [3, 1, 2, 3][seat], score: 0, moves: 1 };
  });
  const report = standingsOf(series(["a", "b"], [1, 1, 1], { seats }));
  expect(order(report)).toEqual(["a", "b", "c", "d"]);
  expect(report.head_to_head).toEqual(
    expect.arrayContaining([
      { agent: "b", opponent: "c", wins: 3, draws: 0, losses: 0 },
      { agent: "c", opponent: "d", wins: 0, draws: 3, losses: 0 },
    ]),
  );
});

test("a game of chips shows the mean pay-off, with and without luck", () => {
  const matches = series(["a", "b"], [12, -7, 22, -19], { scoring: "payoff" }).map(
    (match, index) => {
      const luck = [10, -10, 20, -20][index];
      return changed(match, { luck }, { luck: -luck });
    },
  );
  const report = standingsOf(matches);
  const { score, corrected } = rowsOf(report).a;
  expect([score.mean, corrected.mean]).toEqual([2, 2]);
  expect(score.low).toBeLessThan(0);
  expect(corrected.low).toBeGreaterThan(0);
  expect(standingsText(report)).toMatch(/\| 2.00 \(0.16 to 3.84\) \| +2.00 \|/);
});

test("an agent that wins often but loses chips is not called the better without a word", () => {
  const scores = Array.from({ length: 100 }, (_, index) => (index % 4 ? 1 : -20));
  const { standings, notes } = standingsOf(series(["a", "b"], scores, { scoring: "payoff" }));
  expect(standings[0]).toMatchObject({ agent: "a", earns_more_than_next: 0 });
  expect(notes).toEqual([expect.stringContaining("but b earns more: that is >99% likely")]);
});

test("where each earns for itself, the best earner leads though it beats no partner", () => {
  const deal = (agents, scores, seed) =>
    changed(
      duel(agents, scores[0] - scores[1], { seed, scoring: "value", figures: { deals: seed % 2 } }),
      ...scores.map((score) => ({ score })),
    );
  const report = standingsOf(
    [0, 1, 2, 3].flatMap((seed) => [
      deal(["kind", "fair"], [7, 8], seed),
      deal(["kind", "mean"], [3, 4], seed),
      deal(["fair", "mean"], [0, 1], seed),
    ]),
  );
  expect(order(report)).toEqual(["kind", "fair", "mean"]);
  expect(report.standings[0].rating).toBeGreaterThan(report.standings[1].rating);
  expect(report.games[0].figures).toEqual({ deals: 0.5 });
});

test("forfeits count, and the rating is also given without them", () => {
  const forfeits = series(["b", "a"], Array(12).fill(1)).map((match) =>
    changed(match, {}, { forfeit: "illegal_moves", refused: 3, ms: 10_000 }),
  );
  const { a } = rowsOf(standingsOf([...series(["a", "b"], Array(5).fill(1)), ...forfeits]));
  expect(a).toMatchObject({ forfeits: 12, illegal: 36, moves: 85, seconds_per_move: 1.4118 });
  expect(a.rating).toBeLessThan(1500);
  expect(a.rating_without_forfeits).toBeGreaterThan(1600);
  expect(rowsOf(standingsOf(forfeits)).a.rating_without_forfeits).toBeNull();
});

test("each game has a table, and the overall one draws on all", () => {
  const report = standingsOf([
    ...series(["a", "b"], [1, 1, 1, 1], { game: "chess" }),
    ...series(["b", "a"], [1, 1], { game: "clash" }),
    ...series(["b", "c"], [1], { game: "clash" }),
  ]);
  expect(report.games.map(order)).toEqual([
    ["a", "b"],
    ["b", "c", "a"],
  ]);
  expect(rowsOf(report).a).toMatchObject({ wins: 4, losses: 2 });
  // The first two took a game each, and one of them also beat the third.
  expect(order(report)).toEqual(["b", "a", "c"]);
});

test("agents pool by model or by strategy, and matches inside a pool rate nobody", () => {
  const agents = [
    { name: "big/bold", spec: "openai:big", settings: { strategy: "bold" } },
    { name: "big/shy", spec: "openai:big", settings: { strategy: "shy" } },
    { name: "small/bold", spec: "ollama:small", settings: { strategy: "bold" } },
    { name: "mine", spec: "exec:python agent.py" },
  ];
  const matches = [
    ...series(["big/bold", "big/shy"], [1]),
    ...series(["big/shy", "small/bold"], [1, 1]),
  ];
  const byModel = rowsOf(standingsOf(matches, { agents, by: "model", anchor: "small/bold" }));
  expect(byModel["openai:big"]).toMatchObject({ matches: 2, wins: 2 });
  expect(byModel["ollama:small"].rating).toBe(1500);
  const byStrategy = rowsOf(standingsOf(matches, { agents, by: "strategy" }));
  expect(byStrategy.bold).toMatchObject({ wins: 1, losses: 2, unmetered: false });
  expect(byStrategy.mine).toMatchObject({ matches: 0, unmetered: true });
});

test.each(["function", "pgn", "remote", "uci"])("%s: agents stay apart by strategy", (kind) => {
  const agents = ["ada", "bo"].map((name) => ({ name, spec: `${kind}:${name}` }));
  const report = standingsOf(series(["ada", "bo"], [1, 1]), { agents, by: "strategy" });
  expect(order(report)).toEqual(["ada", "bo"]);
});

test("a cost that is only an upper bound is never shown as the cost", () => {
  const match = changed(duel(["a", "b"], 1), { calls: 1, usd: 2, unknown_price: true });
  expect(standingsText(standingsOf([match]))).toContain("Cost: unknown, at most $2.00");
});

test("names stay text in a terminal and in Markdown, and wide letters keep the columns", () => {
  const names = ["\u001b[2Ja|b\n# [x](http://y) <img> @team", "模型", "__proto__"];
  const report = standingsOf([...series(names, [1]), ...series(names.slice(1), [1])]);
  expect(standingsTable(report, plain) + standingsText(report)).not.toContain("\u001b");
  const markdown = standingsMarkdown(report);
  expect(markdown).toContain("a\\|b \\# \\[x\\](http\\://y) \\<img\\> @&#8203;team");
  const [, , first, second] = standingsTable(report, plain).split("\n");
  expect(first.indexOf(" to ") - second.indexOf(" to ")).toBe(2);
});

test("on few seeds, a mean score's interval stays among the scores that are possible", () => {
  const { a } = rowsOf(standingsOf(series(["a", "b"], [1, 0.5])).games[0]);
  expect(a.score).toEqual({ mean: 0.75, low: 0, high: 1 });
});

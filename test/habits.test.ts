import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { standingsMarkdown } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { loadGame, reportRuns, runTournament } from "../packages/tiltyard/src/index.ts";
import { scratch, tiltyard } from "./cli.ts";

async function play(game, agents, rounds, seed = "1") {
  const out = join(scratch(), "run");
  await runTournament({ games: [game], agents, rounds, seed, out, jobs: 1 });
  return out;
}

function released(name) {
  const copy = join(scratch(), name);
  const source = fileURLToPath(new URL(`released/0.1.0/${name}`, import.meta.url));
  cpSync(source, copy, { recursive: true });
  return copy;
}

const withHabits = async (habits) => ({
  ...(await loadGame("connect4")),
  name: "own",
  judge: { habits },
});
const rowOf = ({ standings }, name) => standings.find(({ agent }) => agent === name);
const PAIR = ["bot:greedy", "bot:random"];

test("a report gives each agent's habits, and names only those who differ", async () => {
  const out = await play("liars-dice", [...PAIR, "twin=bot:random"], 20);
  const [table] = (await tiltyard(["report", out, "--json"])).json().games;
  const { mean, low, high } = rowOf(table, "bot:random").habits.false_bids;
  expect(0 < low && low < mean && mean < high && high < 1).toBe(true);
  const { differences, matches, sampled_from } = table.habit_summary;
  expect([matches, sampled_from]).toEqual([120, undefined]);
  expect(differences).toContainEqual({ habit: "false_bids", higher: "twin", lower: "bot:greedy" });
  expect(differences.every(({ higher, lower }) => [higher, lower].includes("bot:greedy"))).toBe(
    true,
  );
  expect((await tiltyard(["report", out])).stdout).toMatch(
    /They differ in false bids: \S+ \(\d+%\) is above bot:greedy/,
  );
});

test.each(["tournament", "gate", "arena", "bargain-arena"])("counts the %s of 0.1.0", (name) => {
  const { games } = reportRuns([released(name)], { habits: true });
  expect(games.length).toBeGreaterThan(0);
  for (const { habit_summary, standings } of games) {
    expect(habit_summary.skipped).toBeUndefined();
    expect(standings.some(({ habits }) => Object.keys(habits).length > 0)).toBe(true);
  }
});

test("an arena's match whose log was deleted is said to be left out", () => {
  const arena = released("bargain-arena");
  const [file] = readdirSync(join(arena, "matches"));
  rmSync(join(arena, "matches", file));
  expect(standingsMarkdown(reportRuns([arena], { habits: true }))).toMatch(
    /Not counted: 1 match\..*its log was deleted/,
  );
});

test("a plug-in gives its own habits, which skip the opening", async () => {
  const game = await withHabits({
    first_moves: { meaning: "first", count: ({ index }) => index === 0 },
    column: { meaning: "its column", range: [1, 7], count: ({ move }) => Number(move) },
  });
  const left = { ...game, bots: { ...game.bots, left: ({ legal }) => legal[0] } };
  const out = await play(left, ["bot:left", "bot:random"], 10);
  const [table] = reportRuns([out], { habits: true, games: [left] }).games;
  expect(rowOf(table, "bot:left").habits.first_moves.mean).toBe(0);
  expect(table.habit_summary.differences).toEqual([
    { habit: "column", higher: "bot:random", lower: "bot:left" },
  ]);
  expect(standingsMarkdown(reportRuns([out], { habits: true }))).toContain("Give its module");
});

test("a faulty habit is named, and the standings stand", async () => {
  const game = await withHabits({ discs: { meaning: "discs", count: () => 2 } });
  const report = reportRuns([await play(game, PAIR, 2)], { habits: true, games: [game] });
  expect(report.standings).toHaveLength(2);
  expect(report.games[0].habit_summary.skipped.reason).toContain("discs gave 2, outside its range");
});

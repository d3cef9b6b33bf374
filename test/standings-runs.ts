// Seeded tournaments through the library, for the properties that all standings must have.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { exportCsv, loadGame, reportRuns, runTournament } from "../packages/tiltyard/src/index.ts";

export const FORMATS = ["round-robin", "gauntlet", "swiss", "knockout"];

/** A game of each scoring, with options that keep it short. */
export const GAMES = ["connect4", "leduc", "bargain"];

/** The copies are `one` and `two`. With `cut`, the run is interrupted at that move of theirs. */
export async function tournament(folder, { game: name, format, seed, rounds, cut = Infinity }) {
  const game = await loadGame(name);
  const halt = new AbortController();
  let moves = 0;
  function copy(turn) {
    if (++moves === cut) halt.abort();
    // Some chance of its own, or the copies would mirror each other and never differ.
    return game.bots[turn.random.int(4) === 0 ? "random" : "greedy"](turn);
  }
  const bots = { ...game.bots, one: copy, two: (turn) => copy(shifted(turn)), broken: () => "?" };
  const others = ["bot:random", "bot:broken", "bot:greedy"];
  const agents = ["one=bot:one", ...others, "two=bot:two"];
  const out = join(folder, `${name}-${format}-${seed}-${cut}`);
  const options = { agents, format, rounds, seed: String(seed), out, jobs: 1 };
  const report = await runTournament({
    ...options,
    games: [{ ...game, bots }],
    signal: halt.signal,
  });
  const rows = [...exportCsv(out)]
    .join("")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const again = reportRuns([out]);
  rmSync(out, { recursive: true });
  const [heading, ...seats] = rows;
  const csv = seats.map((row) => Object.fromEntries(heading.map((key, at) => [key, row[at]])));
  return { report, again, csv };
}

function shifted(turn) {
  turn.random.int(2);
  return turn;
}

/** What holds of every run, whatever its luck. */
export function expectSound({ report, again, csv }) {
  expect(report).toMatchObject(again);
  expect(report.winner).not.toBe("bot:broken");
  const rows = report.games[0]?.standings ?? [];
  for (const { agent, score, corrected } of rows.filter(({ score }) => score)) {
    const seats = csv.filter((seat) => seat.agent === agent);
    const mean = (of) => seats.reduce((sum, seat) => sum + of(seat), 0) / seats.length;
    expect(score.mean).toBeCloseTo(
      mean((seat) => Number(seat.score)),
      3,
    );
    if (corrected)
      expect(corrected.mean).toBeCloseTo(
        mean((seat) => seat.score - seat.luck),
        3,
      );
  }
  expect(rows.filter(({ score }) => score).length).toBe(
    new Set(csv.map(({ agent }) => agent)).size,
  );
  const broken = rows.find(({ agent }) => agent === "bot:broken");
  if (!report.stopped) expect(broken.rank).not.toBe(1);
  expect(broken?.better_than_next ?? 0).toBeLessThan(0.975);
}

/** Whether the table says that one copy is better than the other, by rating or by earnings. */
export function toldApart({ standings }) {
  const [upper, lower] = standings.filter(({ agent }) => agent === "one" || agent === "two");
  const between = standings.slice(standings.indexOf(upper), standings.indexOf(lower));
  const steps = between.filter(({ group }) => group === upper.group);
  const richer = steps.length === 1 ? Math.abs((upper.earns_more_than_next ?? 0.5) - 0.5) : 0;
  const same = upper.group === lower.group;
  return {
    better: same && steps.some((row) => row.better_than_next >= 0.975),
    richer: same && richer >= 0.475,
  };
}

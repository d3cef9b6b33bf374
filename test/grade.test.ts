import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatLines } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { gradeLogs, reportGrades } from "@tiltyard/review";
import { expect, test } from "vitest";
import { readGrades } from "../packages/store/src/grades.ts";
import { scratch, tiltyard } from "./cli.ts";
import { recorded } from "./table.ts";

const gameNamed = (name) => builtInGames.find((game) => game.name === name);
const connect4 = gameNamed("connect4");

function logFile(game, moves, table, path = join(scratch(), "match.jsonl")) {
  writeFileSync(path, formatLines(recorded(game, moves, table).lines));
  return path;
}

/** Both have three in a column. X neither wins nor blocks, and O wins. */
const thrown = (moves = "72", path = undefined) =>
  logFile(connect4, moves, { opening: [..."121212"] }, path);

test("a log's moves are graded beside it, without its opening, and the log is left as it was", async () => {
  const path = thrown();
  const before = readFileSync(path, "utf8");
  const { code, stdout } = await tiltyard(["grade", path]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^7 +0 +one +7 +1 +1 +blunder$/m);
  expect(stdout).toMatch(
    /or else an estimate by search\n.*\ntwo +1 +0 +0 +0.0% +0\none +1 +0 +1 +100.0% +1\n/,
  );
  expect(readGrades(path).get("match-1").moves).toEqual([
    { seat: 0, turn: 4, move: "7", grade: { loss: 1, best: "1", blunder: true } },
    { seat: 1, turn: 4, move: "2", grade: { loss: 0, best: "2", blunder: false } },
  ]);
  expect(readFileSync(path, "utf8")).toBe(before);
});

test("stored grades are used again, until the match goes on or their line is torn", async () => {
  const path = thrown("7");
  const { file } = await gradeLogs(path);
  const stored = readFileSync(file, "utf8");
  await gradeLogs(path);
  expect(readFileSync(file, "utf8")).toBe(stored);
  appendFileSync(file, '\n{"format":1,"ma');
  expect((await gradeLogs(thrown("72", path))).moves).toHaveLength(2);
  expect(readGrades(path).get("match-1").moves).toHaveLength(2);
  appendFileSync(file, '\n{"format":2}');
  expect(() => readGrades(path)).toThrow("newer Tiltyard");
});

test("ungraded moves count in no rate", async () => {
  const own = { ...connect4, name: "own", judge: { grade: () => null } };
  const { games } = await gradeLogs(logFile(own, "44"), { games: [own] });
  expect(games[0].agents[0]).toMatchObject({ moves: 1, graded: 0, blunder_rate: null });
});

test("a game of one's own is graded by its judge", async () => {
  const grade = (_state, seat, move) => ({ loss: seat, best: move, blunder: seat === 1 });
  const own = { ...connect4, name: "own", judge: { basis: "by seat", grade } };
  const { games } = await gradeLogs(logFile(own, "4455"), { games: [own] });
  expect(games).toMatchObject([
    { basis: "by seat", agents: [{ blunders: 0 }, { agent: "two", blunders: 2 }] },
  ]);
});

test("a game without grades, a changed log and a missing engine are bad input", async () => {
  await expect(
    gradeLogs(logFile(gameNamed("scuttle"), [], { names: ["a", "b", "c"] })),
  ).rejects.toThrow("No judge grades");
  const path = thrown();
  writeFileSync(path, readFileSync(path, "utf8").replace('"move":"7"', '"move":"1"'));
  await expect(gradeLogs(path)).rejects.toThrow("line 8");
  const chess = logFile(gameNamed("chess"), ["e4"]);
  await expect(gradeLogs(chess, { engine: "no-such-engine" })).rejects.toThrow("--engine COMMAND");
});

test("a run is graded game by game, and can be interrupted and taken up again", async () => {
  const cwd = scratch();
  const games =
    "[{ game: connect4, options: { columns: 5, rows: 4 } }, { game: scuttle, seats: 3 }]";
  writeFileSync(
    join(cwd, "tiltyard.yaml"),
    `games: ${games}\nagents: { a: "bot:random", b: "bot:search" }\n`,
  );
  const played = await tiltyard(
    ["tournament", "--rounds", "5", "--seed", "1", "--out", "run", "--jobs", "1"],
    { cwd },
  );
  expect(played.code, played.stderr).toBe(0);
  const run = join(cwd, "run");

  const stop = new AbortController();
  const part = await gradeLogs(run, {
    jobs: 1,
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  expect([part.interrupted, readGrades(run).size < 2]).toEqual([true, true]);

  const {
    skipped,
    games: [{ matches, agents }],
  } = (await tiltyard(["grade", run, "--json"])).json();
  expect([skipped, matches, readGrades(run).size]).toEqual([["scuttle"], 10, 10]);
  expect(agents.map(({ agent }) => agent)).toEqual(["b", "a"]);
  expect(agents[1].blunder_rate).toBeGreaterThan(agents[0].blunder_rate);
  const [id] = readGrades(run).keys();
  expect((await gradeLogs(join(run, id))).games[0].matches).toBe(1);
});

test("a graded folder's report has intervals and worst moves, and the same ratings", async () => {
  const cwd = scratch();
  const play = "tournament --game leduc --agent bot:random --agent bot:search --rounds 6 --seed 1";
  await tiltyard([...play.split(" "), "--out", "run", "--jobs", "1"], { cwd });
  const report = async () => (await tiltyard(["report", "run", "--json"], { cwd })).json();
  const before = await report();
  await gradeLogs(join(cwd, "run"), { jobs: 1 });
  const { grades, ...standings } = await report();
  expect(standings).toEqual(before);
  const [{ unit, matches, agents, worst_moves }] = grades;
  expect([unit, matches, agents[1].agent]).toEqual(["chips", 12, "bot:random"]);
  expect(agents[1].mean_loss_interval.low).toBeLessThan(agents[1].mean_loss);
  expect(agents[1].mean_loss_interval.high).toBeGreaterThan(agents[1].mean_loss);
  const all = [...readGrades(join(cwd, "run")).values()].flatMap(({ moves }) => moves);
  const losses = worst_moves.filter(({ agent }) => agent === "bot:random").map(({ loss }) => loss);
  expect([losses.length, losses[0]]).toEqual([3, Math.max(...all.map(({ grade }) => grade.loss))]);
});

async function gradedRun() {
  const cwd = scratch();
  const run = (words) => tiltyard(words.split(" "), { cwd });
  await run(
    "tournament --game leduc --agent bot:random --agent bot:greedy --rounds 1 --jobs 1 --out run",
  );
  await run("grade run --jobs 1");
  return { run, folder: join(cwd, "run") };
}

test("edited or damaged grades are left out, named and graded again", async () => {
  const { run, folder } = await gradedRun();
  const file = join(folder, "matches.grades");
  const [text, clean] = [readFileSync(file, "utf8"), reportGrades([folder])];
  for (const [from, to] of [
    ["loss against", "loss\u00a0against"],
    [/"loss":[\d.]+/, '"loss":99'],
    ["}\n", ",}\n"],
  ]) {
    writeFileSync(file, text.replace(from, to));
    expect(reportGrades([folder])).toMatchObject([{ matches: 1, ungraded_matches: 1 }]);
    await gradeLogs(folder, { jobs: 1 });
    expect(reportGrades([folder])).toEqual(clean);
  }
  writeFileSync(file, `[${text.trim().replace("\n", ",")}]\n`);
  expect((await run("report run")).stderr).toContain("no usable grades");
});

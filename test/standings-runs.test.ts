import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Tokens } from "@tiltyard/mcp";
import { standingsMarkdown, standingsText } from "@tiltyard/tournament";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { loadGame, playAgent, reportRuns, runTournament } from "../packages/tiltyard/src/index.ts";
import { scratch } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";
import { expectSound, FORMATS, GAMES, tournament } from "./standings-runs.ts";

const rowsOf = ({ standings }) => Object.fromEntries(standings.map((row) => [row.agent, row]));
const play = (options) =>
  runTournament({ seed: "1", jobs: 1, out: join(scratch(), "run"), ...options });

beforeEach(() => {
  const home = scratch();
  for (const name of ["HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, home);
  return () => vi.unstubAllEnvs();
});

test.each(GAMES)("means agree with the CSV, and a broken agent never wins: %s", async (game) => {
  for (const format of FORMATS) {
    expectSound(await tournament(scratch(), { game, format, seed: 1, rounds: 4 }));
  }
});

test("identical matches count once, from an index of 0.1.0 too", async () => {
  const connect4 = await loadGame("connect4");
  const bots = {
    ...connect4.bots,
    left: ({ legal }) => legal[0],
    right: ({ legal }) => legal.at(-1),
  };
  const games = [{ ...connect4, bots, opening: () => [] }];
  const report = await play({ games, agents: ["bot:left", "bot:right"], rounds: 15 });
  expect(report).toMatchObject({ matches: 30, repeated: 28 });
  expect(report.standings[0]).toMatchObject({ matches: 2, seeds: 1 });
  expect(report.notes.join()).toContain("28 matches that repeated another");
  const index = join(report.run, "index.jsonl");
  const current = readFileSync(index, "utf8");
  writeFileSync(index, current.replace(/"play":"\w+",/g, ""));
  expect(readFileSync(index, "utf8")).not.toBe(current);
  expect(report).toMatchObject(reportRuns([report.run]));
});

test.each(["bargain", "holdem"])("a gauntlet does not tell copies apart: %s", async (game) => {
  const agents = ["a=bot:greedy", "b=bot:greedy", "bot:random"];
  const report = await play({ games: [game], agents, format: "gauntlet", rounds: 20 });
  const { a, b } = rowsOf(report);
  if (game === "bargain") {
    expect([a.better_than_next, a.rank, a.group === b.group]).toEqual([null, null, false]);
    expect(report.notes.join()).toContain("means cannot be compared");
  } else {
    expect(a.adjusted.mean).toBeCloseTo(b.adjusted.mean, 3);
    expect(a.score.mean).not.toBe(b.score.mean);
  }
});

test.each([2, 3, 4, 5, 8, 13])(
  "walking away earns nothing in stages of %i agents",
  async (count) => {
    const bargain = await loadGame("bargain");
    const games = [{ ...bargain, bots: { ...bargain.bots, walker: () => "walk" } }];
    const dealers = Array.from({ length: count - 1 }, (_, index) => `d${index}=bot:greedy`);
    for (const format of ["knockout", "swiss"]) {
      const report = await play({ games, agents: ["bot:walker", ...dealers], format, rounds: 2 });
      expect([report.winner, report.head_to_head, report.not_begun]).toEqual([undefined, [], 0]);
      expect(report.standings.every((row) => row.wins + row.draws + row.losses === 0)).toBe(true);
      expect(rowsOf(report)["bot:walker"].forfeits).toBe(0);
      expect(standingsText(report)).not.toMatch(/W-D-L|Head to head/);
      if (count === 2) continue;
      const tables = report.stages.flatMap((stage) => stage.tables);
      expect(Math.min(...tables.map(({ length }) => length))).toBeGreaterThan(2);
      for (const table of tables) {
        expect(table.slice(0, -1).map(({ agent }) => agent)).not.toContain("bot:walker");
      }
    }
  },
);

test("unfinished matches are shown, and nothing is claimed that they could overturn", async () => {
  const connect4 = await loadGame("connect4");
  // It forfeits at its second move, so the model has to move in every match.
  const broken = ({ view, legal }) => (view.state.moves.length < 8 ? legal[0] : "?");
  const games = [{ ...connect4, bots: { ...connect4.bots, broken } }];
  let failing = false;
  const script = () => (failing ? { status: 401 } : undefined);
  const fake = await startFakeProvider({ script });
  onTestFinished(() => fake.close());
  const agents = [`m=${fake.spec("m")}?price=0/0`, "bot:broken"];
  const options = { games, agents, out: join(scratch(), "run") };
  expect((await play({ ...options, rounds: 10 })).standings[0].better_than_next).toBeGreaterThan(
    0.975,
  );

  failing = true;
  const cut = await play({ ...options, rounds: 30, concurrency: 100 });
  const [{ matches }] = cut.missing;
  expect(cut.missing).toMatchObject([
    { cause: "provider", message: expect.stringContaining("401") },
  ]);
  expect([matches > 20, cut.matches + matches + cut.not_begun]).toEqual([true, 60]);
  expect(rowsOf(cut).m).toMatchObject({ missing: matches, rank: null });
  expect(rowsOf(cut).m.better_than_next).toBeLessThan(0.975);
  const again = reportRuns([cut.run]);
  expect(cut).toMatchObject(again);
  for (const text of [standingsText(again), standingsMarkdown(again)]) {
    expect(text).toContain(`Missing: ${matches} matches left unfinished by a provider`);
  }

  failing = false;
  expect(await play({ ...options, rounds: 30 })).toMatchObject({ missing: [], not_begun: 0 });
});

test("an agent that leaves early is not ranked, in a run of 0.1.0 either", async () => {
  const connect4 = await loadGame("connect4");
  const games = [{ ...connect4, bots: { ...connect4.bots, broken: () => "?" } }];
  const data = scratch();
  const token = new Tokens(data).add("ada");
  let visit: Promise<void> | undefined;
  async function attend(url) {
    const choose = ({ legal_moves }) => ({ move: legal_moves[0] });
    for (let left = 2; left > 0; left--) await playAgent(choose, { url, token, game: "connect4" });
  }
  const report = await play({
    games,
    agents: ["remote:ada", "a=bot:broken", "bot:greedy", "bot:random"],
    rounds: 8,
    data,
    wait: 1,
    listen: { port: 0 },
    notify(message) {
      const [url] = /http:\S+\/mcp/.exec(message) ?? [];
      if (url) visit ??= attend(url);
    },
  });
  await visit;
  const ranks = ({ standings }) => standings.map(({ agent, rank }) => [agent, rank]);
  const expected = [
    ["bot:greedy", 1],
    ["bot:random", 2],
    ["a", 3],
    ["ada", null],
  ];
  expect(ranks(report)).toEqual(expected);
  expect(report.missing).toEqual([{ cause: "absent", matches: 46, agents: ["ada"] }]);
  expect(report).toMatchObject(reportRuns([report.run]));
  rmSync(join(report.run, "absences.jsonl"));
  expect(report).toMatchObject(reportRuns([report.run]));
});

import { rmSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gameEntry, loadConfig, loadGame } from "@tiltyard/host";
import { logsAt, reportRuns, resumeTournament, runGate, runTournament } from "@tiltyard/tournament";
import { expect, onTestFinished, test } from "vitest";
import { chosenGames } from "../apps/cli/src/run-flags.ts";

const agents = ["bot:greedy", "bot:random"];
const leduc = await loadGame("leduc");
const games = [gameEntry(leduc, { hands: 1 }, 2, "short"), gameEntry(leduc, { hands: 3 })];
const counts = (report) => report.games.map(({ game, matches }) => [game, matches]);

async function folder() {
  const path = await mkdtemp(join(tmpdir(), "labels-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

test("a run holds a game under two sets of options, through a resume and a rebuilt index", async () => {
  const out = await folder();
  const terms = { agents, out, jobs: 1 };
  await runTournament({ ...terms, games, rounds: 2 });
  const longer = await runTournament({ ...terms, rounds: 3 });
  expect(counts(longer)).toEqual([
    ["leduc", 6],
    ["short", 6],
  ]);
  expect(longer.not_begun).toBe(0);
  const headers = [...logsAt(out)].map(({ text }) => JSON.parse(text.split("\n")[0]));
  const kinds = headers.map(
    ({ game, round, options }) => `${game} ${round.label} ${options.hands}`,
  );
  expect(new Set(kinds)).toEqual(new Set(["leduc short 1", "leduc undefined 3"]));

  rmSync(join(out, "index.jsonl"));
  expect(reportRuns([out]).games).toEqual(longer.games);
  expect((await resumeTournament(out, { jobs: 1 })).games).toEqual(longer.games);
  await expect(
    runTournament({ ...terms, games: [gameEntry(leduc, { hands: 2 }, 2, "short")] }),
  ).rejects.toThrow("short: options.hands was 1 and is now 2");
});

test("a gate tests each label, and reuses a baseline run's matches by label", async () => {
  const [stored, out] = [await folder(), await folder()];
  await runTournament({ games, agents, rounds: 3, out: stored, jobs: 1 });
  const sides = { candidate: "new=bot:greedy", baseline: "bot:greedy" };
  const report = await runGate({ ...sides, baselineRun: stored, maxRounds: 3, out, jobs: 1 });
  expect(report.games.map(({ game }) => game)).toEqual(["short", "leduc"]);
  expect(report.reused).toBe(12);
});

test("a game that is given twice needs a label, and a label is plain text", async () => {
  await expect(runTournament({ games: ["leduc", "leduc"], agents })).rejects.toThrow('own "label"');
  for (const label of ["", "=cmd()", "a\nb", "x".repeat(41)]) {
    expect(() => gameEntry(leduc, {}, 2, label)).toThrow("A game's label is");
  }
});

test("--game picks a config's game by its label, or all its entries by its name", async () => {
  const file = join(await folder(), "tiltyard.yaml");
  writeFileSync(
    file,
    "games: [chess, leduc, { game: leduc, label: Short, options: { hands: 1 } }]",
  );
  const config = await loadConfig(file);
  const labels = async (game) => (await chosenGames({ game }, config)).map(({ label }) => label);
  expect(await labels(["short"])).toEqual(["Short"]);
  expect(await labels(["leduc"])).toEqual([undefined, "Short"]);
});

test("--game takes a label, options and seats, written as an agent's settings are", async () => {
  const config = { games: [] };
  const game = ["short=leduc?hands=1", "leduc", "large=mafia?seats=7&talk=false"];
  expect(await chosenGames({ game }, config)).toMatchObject([
    { label: "short", options: { hands: 1 } },
    { options: { hands: 10 } },
    { label: "large", seats: 7, talk: false },
  ]);
  await expect(chosenGames({ game: ["leduc?hands"] }, config)).rejects.toThrow("KEY=VALUE");
  await expect(chosenGames({ game: ["mafia?seats=3.5"] }, config)).rejects.toThrow("3 to 8");
  await expect(chosenGames({ game: ["mafia?seats=many"] }, config)).rejects.toThrow("3 to 8");
});

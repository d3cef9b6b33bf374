// Logs that release 0.1.0 wrote, in which today's referee would have written something else.
import { fileURLToPath } from "node:url";
import { LiveMatch } from "@tiltyard/arena";
import { describeResult, logOf, verifyLog } from "@tiltyard/engine";
import { loadGame, playMatch } from "@tiltyard/host";
import { examplesOf, verifyPath } from "@tiltyard/review";
import { noLog, readLog } from "@tiltyard/store";
import { expect, test } from "vitest";

const folder = fileURLToPath(new URL("released-logs", import.meta.url));
const released = async (name) => [await loadGame(name), readLog(`${folder}/${name}.jsonl`)];

test("they verify, and rerun unchanged", async () => {
  const statuses = [];
  for await (const { status } of verifyPath(folder, { rerun: true })) statuses.push(status);
  expect(statuses).toEqual(["verified", "verified", "verified"]);
});

test("a bargain has no winner, in a new match or in a log that names one", async () => {
  const [game, log] = await released("bargain");
  expect(log.lines.at(-1).winner).not.toBeNull();
  const agents = ["bot:search", "bot:greedy"];
  const { result } = await playMatch({
    game,
    agents,
    options: { pools: "any" },
    seed: "1",
    out: null,
  });
  expect(result).toMatchObject({ winner: null, scores: log.lines.at(-1).scores });
  expect(describeResult(result)).toMatch(/^Match over \(deal\)\. Scores: /);
  expect(LiveMatch.resume(game, log, () => noLog).lines.at(-1).winner).toBeNull();
  expect(new Set(examplesOf(game, log).map(({ outcome }) => outcome.won))).toEqual(new Set([null]));
});

test("a bargain that names the seat that earned less as its winner does not verify", async () => {
  const [game, log] = await released("bargain");
  log.lines.at(-1).winner = 1 - log.lines.at(-1).winner;
  expect(verifyLog(game, log).status).toBe("failed");
});

test("a match resumes after refusals of spellings that are now read", async () => {
  const [game, log] = await released("holdem");
  const twice = log.lines.findIndex(({ type }) => type === "refused") + 2;
  const match = LiveMatch.resume(game, logOf(log.lines.slice(0, twice)), () => noLog);
  expect(match.move(0, { move: "raise 10000" })).toEqual({ move: "raise 10000" });
  expect(match.lines.at(-1)).toMatchObject({ type: "move", turn: 1, refusals: 2 });
});

test("a log that refuses a legal move in its own spelling does not verify", async () => {
  const [game, log] = await released("holdem");
  log.lines.find(({ type }) => type === "refused").move = "raise 777";
  expect(verifyLog(game, log)).toMatchObject({ status: "failed", line: 2 });
});

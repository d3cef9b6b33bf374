// A match resumes in the same way on every route. The queue's is in queue.system.test.ts.
import { join } from "node:path";
import { readLog } from "@tiltyard/store";
import { expect, test, vi } from "vitest";
import {
  playMatch,
  resumeMatch,
  resumeTournament,
  runTournament,
} from "../packages/tiltyard/src/index.ts";
import { openArena } from "./arena.ts";
import { scratch } from "./cli.ts";
import { stubEnvironment } from "./model-match.ts";
import { linesIn } from "./runs.ts";

const SHORT = 0.05;
const never = () => new Promise(() => {});
const silent = { name: "mine", choose: never };
const ofType = (path, type) => readLog(path).lines.filter((line) => line.type === type);

/** Options under which the agent "mine" interrupts the command at its first turn. */
function interrupting() {
  const controller = new AbortController();
  const choose = () => controller.abort() ?? never();
  return { signal: controller.signal, agents: [{ name: "mine", choose }, "bot:random"] };
}

async function interruptedMatch() {
  stubEnvironment({});
  const out = join(scratch(), "match.jsonl");
  await playMatch({ game: "connect4", out, clock: 600, ...interrupting() });
  return out;
}

test("a single match takes a new clock, and records it", async () => {
  const log = await interruptedMatch();
  await resumeMatch(log, { agents: [silent], clock: SHORT, budget: 2 });
  expect(ofType(log, "resumed")).toEqual([{ type: "resumed", clock: SHORT, budget: 2 }]);
  expect(ofType(log, "forfeit")).toMatchObject([{ seats: [0], reason: "timeout" }]);
});

test("a later resume keeps the last clock, and a finished log is left as it is", async () => {
  const log = await interruptedMatch();
  await resumeMatch(log, { agents: [silent], clock: SHORT, signal: AbortSignal.abort() });
  await resumeMatch(log, { agents: [silent] });
  await resumeMatch(log, { agents: [silent], clock: 9 });
  expect(ofType(log, "resumed").map(({ clock }) => clock)).toEqual([SHORT, SHORT]);
  expect(readLog(log).lines.at(-1).type).toBe("result");
});

test("a run's unfinished matches take its new clock, and record it", async () => {
  stubEnvironment({});
  const out = join(scratch(), "run");
  const plan = { games: ["connect4"], rounds: 1, seed: "1", jobs: 1, clock: 600 };
  await runTournament({ ...plan, out, ...interrupting() });
  const unfinished = linesIn(out, "stopped").length;
  expect(unfinished).toBeGreaterThan(0);
  await resumeTournament(out, { agents: [silent], clock: SHORT, jobs: 1 });
  expect(linesIn(out, "resumed")).toEqual(
    Array(unfinished).fill({ type: "resumed", clock: SHORT }),
  );
  expect(linesIn(out, "forfeit").map(({ reason }) => reason)).toEqual(["timeout", "timeout"]);
});

async function restartedArena(opponent) {
  const first = await openArena({ clock: 600 });
  const { match } = await (await first.agent("ada")).call("join_match", {
    game: "connect4",
    opponent,
  });
  await first.close();
  await openArena({ data: first.data, clock: SHORT });
  return (folder) => join(first.data, folder, `${match}.jsonl`);
}

test("an arena's matches take its new clock, and record it", async () => {
  const log = (await restartedArena("bot:random"))("matches");
  await vi.waitFor(
    () => expect(ofType(log, "forfeit")).toMatchObject([{ reason: "timeout" }]),
    20_000,
  );
  expect(ofType(log, "resumed")).toEqual([{ type: "resumed", clock: SHORT }]);
});

test("an arena's match against a person stays off the clock", async () => {
  const log = (await restartedArena("human"))("live");
  expect(ofType(log, "resumed")).toEqual([{ type: "resumed" }]);
});

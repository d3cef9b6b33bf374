// An arena's folder opens wherever a run's does, and one of 0.1.0 loses nothing.
import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gameEntry, loadGame } from "@tiltyard/host";
import { exportPath, gradeLogs, storedRun, verifyPath } from "@tiltyard/review";
import { logsAt, reportRuns, standingsText } from "@tiltyard/tournament";
import { describe, expect, it } from "vitest";
import { openArena } from "./arena.ts";
import { scratch } from "./cli.ts";

const game = "connect4";
const RATED = { ada: [1, 1], bob: [1, 1], "bot:greedy": [1, 0], house: [0, 1] };
const HOUSE_MATCH = "m685a2e756095";

function released(name = "arena") {
  const path = join(scratch(), name);
  cpSync(new URL(`released/0.1.0/${name}`, import.meta.url), path, { recursive: true });
  return path;
}

function contents(folder) {
  return readdirSync(folder, { recursive: true }).map((name) => {
    const path = join(folder, name);
    return [name, statSync(path).isFile() && readFileSync(path, "utf8")];
  });
}

function records({ standings }) {
  return Object.fromEntries(standings.map(({ agent, wins, losses }) => [agent, [wins, losses]]));
}

async function statuses(path) {
  const found = [];
  for await (const { status } of verifyPath(path)) found.push(status);
  return found.sort();
}

/** Starts a server on the folder, and gives the ladder and the list of matches that it shows. */
async function served(options) {
  const arena = await openArena(options);
  const visitor = await arena.agent();
  const { ladders } = await visitor.call("get_standings");
  const { matches } = await visitor.call("list_matches");
  await arena.close();
  return { ladder: ladders[game], matches };
}

async function resign(options) {
  const arena = await openArena(options);
  const agent = await arena.agent(options.name);
  const { match } = await agent.call("join_match", { game, opponent: "bot:random" });
  await agent.call("resign");
  await arena.close();
  return { data: arena.data, match };
}

describe("an arena of 0.1.0", () => {
  it("is reported, exported, verified and replayed, and nothing is written", async () => {
    const data = released();
    const before = contents(data);
    const report = reportRuns([data]);
    expect(records(report)).toEqual({ ...RATED, "bot:random": [0, 0] });
    expect(report.cost_usd).toBeCloseTo(0.000179, 6);
    expect(report.missing).toMatchObject([{ cause: "interrupted", matches: 1 }]);
    expect(standingsText(report)).toContain("in the total cost: 1 practice match.");
    const out = join(scratch(), "matches.csv");
    await exportPath(data, { format: "csv", out });
    expect(readFileSync(out, "utf8").trim().split("\n")).toHaveLength(1 + 4 * 2);
    expect(await statuses(data)).toEqual(["unfinished", ...Array(4).fill("verified")]);
    expect([...logsAt(join(data, HOUSE_MATCH))].map(({ id }) => id)).toEqual([HOUSE_MATCH]);
    const { home, replay } = storedRun(data, {});
    expect(home.finished.rows).toHaveLength(5);
    expect(replay(HOUSE_MATCH).frames).toHaveLength(9);
    expect(contents(data)).toEqual(before);
  });

  it("is reported with a run, as one game with one bot:greedy", () => {
    const report = reportRuns([released(), released("tournament")]);
    expect(report.games.map((table) => table.game)).toEqual([game]);
    expect(records(report)).toMatchObject({ ...RATED, "bot:greedy": [5, 0] });
  });

  it("is exported with a run, and each match once", async () => {
    const [data, out] = [released(), join(scratch(), "matches.csv")];
    const sources = [data, released("tournament"), join(data, HOUSE_MATCH)];
    await exportPath(sources, { format: "csv", out });
    expect(readFileSync(out, "utf8").trim().split("\n")).toHaveLength(1 + 8 * 2);
    await expect(exportPath(sources, { format: "html", out })).rejects.toThrow(/one source/);
  });

  it("is exported as a page without the match that is still in play", async () => {
    const out = join(scratch(), "arena.html");
    const { notice } = await exportPath(released(), { format: "html", out });
    expect(notice).toContain("replays of 4 of the 4 finished matches");
  });

  it("is graded match by match into one file", async () => {
    const data = released();
    const { file } = await gradeLogs(join(data, HOUSE_MATCH));
    expect(file).toBe(join(data, "matches.grades"));
  });

  it("is migrated to the same ladder wherever the migration was interrupted", async () => {
    const { ladder } = await served({ data: released() });
    const whole = released();
    await served({ data: whole });
    const index = readFileSync(join(whole, "index.jsonl"));
    const line = index.indexOf("\n");
    expect(records(ladder)).toEqual(RATED);
    for (const length of [0, 20, line, line + 1, line + 20, index.length - 2]) {
      const data = released();
      const old = readFileSync(join(data, "ladder.jsonl"));
      writeFileSync(join(data, "index.jsonl"), index.subarray(0, length));
      expect((await served({ data })).ladder).toEqual(ladder);
      expect(readFileSync(join(data, "ladder.jsonl"))).toEqual(old);
    }
  });

  it("keeps the results whose logs were deleted, and skips a torn line", async () => {
    const data = released();
    rmSync(join(data, "matches"), { recursive: true });
    appendFileSync(join(data, "ladder.jsonl"), '{"format":1,"terms":"af');
    expect(records((await served({ data })).ladder)).toEqual(RATED);
    expect(records(reportRuns([data]))).toMatchObject(RATED);
  });

  it("keeps a result whose log no longer replays, which verify names", async () => {
    const data = released();
    const log = join(data, "matches", `${HOUSE_MATCH}.jsonl`);
    writeFileSync(log, readFileSync(log, "utf8").replace(/"digest":"\w+"/, '"digest":"00"'));
    expect(records((await served({ data })).ladder)).toEqual(RATED);
    expect(await statuses(data)).toContain("failed");
  });
});

it("lists the matches on disk after a restart, newest first", async () => {
  const { data, match: first } = await resign({ name: "ada" });
  const { match: second } = await resign({ name: "bob", data });
  expect((await served({ data })).matches).toMatchObject([
    { match: second, status: "finished" },
    { match: first, status: "finished" },
  ]);
});

it("keeps a game without talk apart, on the ladder and in a report", async () => {
  const games = [gameEntry(await loadGame(game), { talk: false })];
  const { data } = await resign({ name: "ada" });
  await resign({ name: "bob", data, games });
  expect(records((await served({ data, games })).ladder)).toEqual({
    bob: [0, 1],
    "bot:random": [1, 0],
  });
  expect(reportRuns([data]).games.map((table) => table.game)).toEqual([game, `${game} #2`]);
});

it("keeps a result whose log is deleted later", async () => {
  const { data, match } = await resign({ name: "ada" });
  rmSync(join(data, "matches", `${match}.jsonl`));
  expect((await served({ data })).ladder.matches).toBe(1);
  expect(() => storedRun(data, {}).replay(match)).toThrow(/was deleted/);
});

it("does not serve from a run's folder", async () => {
  await expect(openArena({ data: released("tournament") })).rejects.toThrow(/holds a run/);
});

import { appendFileSync, cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseLog, verifyLog } from "@tiltyard/engine";
import { gameEntry, gameOfLog, loadGame } from "@tiltyard/host";
import { runLog } from "@tiltyard/store";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { linesIn, matchesIn } from "../../../../test/runs.ts";
import { exportCsv, exportTraining } from "../../../review/src/export/rows.ts";
import { lockRun, logsAt, readRun } from "../results/reading.ts";
import { reportRuns } from "../results/report.ts";
import { totalsSection } from "../standings/layout.ts";
import { resumeTournament, runTournament } from "./tournament.ts";

const PAIR = ["a=bot:random", "b=bot:greedy"];
const FOUR = [...PAIR, "c=bot:random", "d=bot:greedy"];
const BULK = "bulk/00001.jsonl";

function play(options) {
  const out = options?.out ?? join(scratch(), "run");
  return runTournament({ agents: PAIR, rounds: 5, seed: "1", jobs: 1, ...options, out });
}

const ids = (run) => [...logsAt(run)].map(({ id }) => id);
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));

test("every match of a run can be taken out as a log that verifies", async () => {
  const { run, matches } = await play();
  const stored = readRun(run);
  expect(matches).toBe(10);
  for (const { id } of stored.matches) {
    const log = parseLog(runLog(stored, id));
    expect(verifyLog(gameOfLog(log.header), log).status).toBe("verified");
    expect([...logsAt(join(run, id))].map(({ text }) => text)).toEqual([runLog(stored, id)]);
  }
  expect(() => [...logsAt(join(run, "m0"))]).toThrow(/holds no match/);
});

test("a round's matches share a seed and an opening, and nothing that a seat sees", async () => {
  const { run } = await play({ rounds: 20 });
  const headers = [...logsAt(run)].map(({ text }) => parseLog(text).header);
  const distinct = (pick) => new Set(headers.map(pick)).size;
  expect(distinct(({ round, seed, opening }) => `${round.id} ${seed} ${opening}`)).toBe(20);
  expect(distinct(({ opening }) => `${opening}`)).toBeGreaterThan(15);
  expect(distinct(({ commitment }) => commitment)).toBe(40);
});

test("perfect play loses no round from any opening, and heads the standings", async () => {
  const connect4 = await loadGame("connect4");
  const perfect = ({ view, legal }) => ({
    move: connect4.judge.grade(view.state, view.seat, legal[0]).best,
  });
  const game = { ...connect4, name: "small", bots: { ...connect4.bots, perfect } };
  const { run, standings } = await play({
    games: [gameEntry(game, { columns: 4, rows: 4 })],
    agents: [...PAIR, "best=bot:perfect"],
  });
  const rounds = new Map();
  for (const { round, seats } of readRun(run, [game]).matches) {
    const own = seats.find(({ agent }) => agent === "best");
    if (own) rounds.set(round.id, (rounds.get(round.id) ?? 0) + own.score);
  }
  expect(rounds.size).toBe(10);
  expect(Math.min(...rounds.values())).toBeGreaterThanOrEqual(1);
  expect(standings[0].agent).toBe("best");
});

test("a run that stopped at 7 matches of 10 plays just the other 3", async () => {
  const { run, standings } = await play();
  const played = matchesIn(run);
  truncateSync(join(run, BULK), readRun(run).matches[7].at);
  const kept = readFileSync(join(run, BULK), "utf8");
  expect(ids(run)).toHaveLength(7);
  expect(await resumeTournament(run, { jobs: 1 })).toMatchObject({ matches: 10, standings });
  expect(readFileSync(join(run, BULK), "utf8")).toBe(kept);
  expect(new Set(ids(run)).size).toBe(10);
  expect(matchesIn(run)).toEqual(played);
});

test("adding an agent or rounds plays only what is new, and ends as a fresh run would", async () => {
  const { run } = await play();
  const before = readFileSync(join(run, BULK), "utf8");
  const larger = { agents: ["c=bot:random", ...PAIR], rounds: 7 };
  const grown = await play({ ...larger, out: run, seed: undefined });
  expect(readFileSync(join(run, BULK), "utf8")).toBe(before);
  expect(ids(run)).toHaveLength(3 * 7 * 2);
  expect(grown.standings).toEqual((await play(larger)).standings);
});

test.each([
  [
    { agents: ["a=bot:search", "b=bot:greedy"] },
    'a: spec was "bot:random" and is now "bot:search"',
  ],
  [{ seed: "2" }, "the seed differs"],
  [{ format: "swiss" }, "cannot become a swiss"],
  [{ agents: [] }, "tiltyard resume"],
])("a run refuses to resume as %j", async (change, message) => {
  const { run } = await play();
  const plans = readFileSync(join(run, "run.jsonl"), "utf8");
  await expect(play({ ...change, out: run })).rejects.toThrow(message);
  expect(readFileSync(join(run, "run.jsonl"), "utf8")).toBe(plans);
});

test("a run refuses other options for its game", async () => {
  const { run } = await play();
  const games = [gameEntry(await loadGame("connect4"), { rows: 5 })];
  await expect(play({ games, out: run })).rejects.toThrow("options.rows was 6 and is now 5");
});

test("a run that resumes with no game named keeps its games' options", async () => {
  const { run } = await play({ games: [gameEntry(await loadGame("connect4"), { rows: 5 })] });
  expect((await play({ rounds: 6, out: run })).matches).toBe(12);
});

test.each(["swiss", "knockout"])(
  "a %s refuses a late entry, and takes more rounds",
  async (format) => {
    const first = await play({ format, agents: FOUR, rounds: 1 });
    const late = play({ format, agents: [...FOUR, "e=bot:random"], out: first.run });
    await expect(late).rejects.toThrow("no late entry: e");
    const longer = await play({ format, agents: FOUR, rounds: 4, out: first.run });
    expect(longer.stages).toEqual(first.stages);
    expect(longer.matches).toBe(4 * first.matches);
  },
);

test("a run that is being written takes no second writer, and can still be read", async () => {
  const { run } = await play();
  rmSync(join(run, "index.jsonl"));
  const unlock = lockRun(run);
  await expect(play({ out: run })).rejects.toThrow(/being written/);
  expect(reportRuns([run]).matches).toBe(10);
  unlock();
});

test("a folder of other files is not taken over", async () => {
  const out = scratch();
  writeFileSync(join(out, "index.jsonl"), "mine");
  await expect(play({ out })).rejects.toThrow(/holds no run/);
});

test("a plan that cannot be read is named as the cause", async () => {
  const { run } = await play({ rounds: 1 });
  edit(join(run, "run.jsonl"), (text) => text.replace("}\n", ",}\n"));
  expect(() => reportRuns([run])).toThrow("run.jsonl has no whole line of JSON");
});

test("a bulk file cut off at any byte is continued to exactly the scheduled matches", async () => {
  const { run, standings } = await play({ rounds: 2 });
  const [, second] = readRun(run).matches;
  const end = second.at + second.bytes;
  for (const size of [0, 7, second.at, second.at + 5, second.at + 40, end - 20, end - 2]) {
    const copy = join(scratch(), "copy");
    cpSync(run, copy, { recursive: true });
    truncateSync(join(copy, BULK), size);
    appendFileSync(join(copy, "index.jsonl"), '{"format":1,"id":"m');
    appendFileSync(join(copy, "run.jsonl"), '{"type":"pl');
    expect(reportRuns([copy]).matches).toBe(size < second.at ? 0 : 1);
    expect((await resumeTournament(copy, { jobs: 1, budget: 3 })).standings).toEqual(standings);
    expect(ids(copy).toSorted()).toEqual(ids(run).toSorted());
    expect(readRun(copy).plan.budget).toBe(3);
  }
});

test.each([
  ["missing", (index) => rmSync(index)],
  ["short", (index) => edit(index, (text) => text.split("\n").slice(0, 3).join("\n"))],
  ["holed", (index) => edit(index, (text) => text.split("\n").toSpliced(4, 1).join("\n"))],
  ["doubled", (index) => edit(index, (text) => text + text)],
  ["garbled", (index) => edit(index, (text) => text.replace('"seats":[', '"seats":[null,'))],
])("an index that is %s is rebuilt from the logs", async (_, damage) => {
  const { run, standings } = await play();
  const index = join(run, "index.jsonl");
  const sound = readFileSync(index, "utf8");
  damage(index);
  expect(reportRuns([run]).standings).toEqual(standings);
  expect(readFileSync(index, "utf8")).toBe(sound);
});

test("a run saved on Windows, with blank lines and other scripts, reads the same", async () => {
  const agents = ["Zoë=bot:random", "棋士=bot:greedy"];
  const { run, standings } = await play({ agents });
  for (const file of ["run.jsonl", "index.jsonl", BULK]) {
    edit(join(run, file), (text) => `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`);
  }
  expect(reportRuns([run]).standings).toEqual(standings);
  expect((await play({ agents, out: run })).standings).toEqual(standings);
  expect(ids(run)).toHaveLength(10);
});

test.each([BULK, "matches"])(
  "logs in %s with CR line ends are read, and not cleared away as torn",
  async (place) => {
    const agents =
      place === BULK
        ? PAIR
        : ["a=bot:random", { name: "b", choose: ({ legal_moves }) => legal_moves[0] }];
    const { run, standings } = await play({ agents, rounds: 1 });
    const files = new Set([...logsAt(run)].map(({ file }) => file));
    for (const file of files) {
      expect(file).toContain(place);
      edit(file, (text) => text.replaceAll("\n", "\r"));
    }
    const stored = readRun(run);
    for (const { id } of stored.matches)
      expect(parseLog(runLog(stored, id)).damage).toBeUndefined();
    rmSync(join(run, "index.jsonl"));
    expect(
      (await resumeTournament(run, { agents: agents.filter(({ choose }) => choose) })).standings,
    ).toEqual(standings);
    expect(ids(run)).toHaveLength(2);
    for (const file of files) expect(readFileSync(file, "utf8")).toContain("\r");
  },
);

test("a bulk file with no last line break keeps its last match", async () => {
  const { run, standings } = await play({ rounds: 1 });
  edit(join(run, BULK), (text) => text.trimEnd());
  expect(reportRuns([run]).standings).toEqual(standings);
  expect((await play({ rounds: 2, out: run })).matches).toBe(4);
  expect(ids(run)).toHaveLength(4);
});

test.each([
  ["respaced by another program", /"type":/g, '"type": ', /line \d+: a second match starts/],
  ["damaged in its last line", /}\n$/, ",}\n", /line \d+: this is not a whole line/],
])("a bulk file that was %s is refused, and not cleared away", async (_, from, to, fault) => {
  const { run } = await play({ rounds: 1 });
  edit(join(run, BULK), (text) => text.replace(from, to));
  const before = readFileSync(join(run, BULK), "utf8");
  await expect(play({ out: run })).rejects.toThrow(fault);
  expect(readFileSync(join(run, BULK), "utf8")).toBe(before);
});

test("a log that was tampered with is named when the index is rebuilt", async () => {
  const { run } = await play();
  rmSync(join(run, "index.jsonl"));
  edit(join(run, BULK), (text) => text.replace(/"scores":\[[^\]]*\]/, '"scores":[9,9]'));
  expect(() => reportRuns([run])).toThrow(/00001.jsonl, line \d+: scores is \[9,9\]/);
});

test("runs are pooled: a match counts once, and two agents of one name stay apart", async () => {
  const one = await play();
  const other = await play({ agents: ["a=bot:greedy", "b=bot:greedy"], seed: "2" });
  const pooled = reportRuns([one.run, other.run, one.run]);
  expect(pooled.matches).toBe(20);
  expect(pooled.standings.map(({ agent }) => agent).sort()).toEqual(["a", `a (${other.run})`, "b"]);
  const byModel = reportRuns([one.run, other.run], { by: "model" });
  expect(byModel.standings.map(({ agent }) => agent)).toEqual(["bot:greedy", "bot:random"]);
});

test("CSV escapes formulas and leaves negative numbers alone", async () => {
  const { run } = await play({
    games: ["leduc"],
    agents: ["@SUM(1,2)=bot:random", "b=bot:greedy"],
  });
  const rows = [...exportCsv(run)].join("").trim().split("\n");
  expect(rows).toHaveLength(1 + 10 * 2);
  expect(rows.filter((row) => row.includes(`,"'@SUM(1,2)",`))).toHaveLength(10);
  expect(rows.some((row) => /,-\d+,2,/.test(row))).toBe(true);
});

test("training examples show a bot the board as it stood before its move", async () => {
  const { run } = await play({ rounds: 1 });
  const examples = [...exportTraining(run)].join("").trim().split("\n").map(JSON.parse);
  expect(examples).toHaveLength(linesIn(run, "move").filter(({ opening }) => !opening).length);
  const last = examples.at(-1);
  expect(last).toMatchObject({ accepted: true, reply: last.move, outcome: { won: true } });
  expect(last.prompt.split("Legal moves: ")[1].split(" ")).toContain(last.move);
});

test("a game that throws stops the run as the host's fault", async () => {
  const connect4 = await loadGame("connect4");
  let broken = false;
  const apply = (...turn) => {
    if (broken) throw new Error("a bug");
    return connect4.apply(...turn);
  };
  const onStart = () => {
    broken = true;
  };
  const report = await play({ games: [{ ...connect4, name: "broken", apply }], jobs: 2, onStart });
  expect(report).toMatchObject({
    matches: 0,
    stopped: { cause: "host", message: expect.stringContaining("apply threw Error: a bug") },
  });
  expect(totalsSection(report).notes.join()).toContain("Left to play");
});

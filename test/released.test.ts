// What users stored with release 0.1.0 still opens, through the built command.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { httpAgent, playOut, rpc, send, startArena } from "./arena.ts";
import { scratch, tiltyard } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";

const GAMES = ["bargain", "chess", "clash", "connect4", "holdem", "leduc", "liars-dice"];

/** A copy of the stored files, and a fake provider behind their models. */
async function released() {
  const cwd = scratch();
  cpSync(new URL("released/0.1.0", import.meta.url), cwd, { recursive: true });
  const fake = await startFakeProvider();
  onTestFinished(fake.close);
  async function run(command, code = 0) {
    const done = await tiltyard([...command.split(" "), "--json"], { cwd, env: fake.env });
    expect(done.code, done.stdout + done.stderr).toBe(code);
    return done.json();
  }
  return { cwd, fake, run, read: (path) => readFileSync(join(cwd, path), "utf8") };
}

/** Each agent's wins and losses. */
function records({ standings }) {
  return Object.fromEntries(standings.map(({ agent, wins, losses }) => [agent, [wins, losses]]));
}

test("a log of each game, a forfeit and a gate verify", async () => {
  const { run } = await released();
  const logs = [...GAMES, "forfeit"].map((name) => `logs/${name}.jsonl`);
  await run(`verify ${logs.join(" ")} gate`);
});

test("only --rerun says that a log's prompts have since been reworded", async () => {
  const { run } = await released();
  expect((await run("verify --rerun logs/clash.jsonl", 1)).problems).toMatchObject([
    { fault: expect.stringMatching(/^its moves verify, but the system prompt has changed from /) },
  ]);
  await run("verify --rerun logs/bargain.jsonl logs/connect4.jsonl");
});

test("an unfinished log resumes, and pays only for new moves", async () => {
  const { run, read, fake } = await released();
  const before = read("logs/unfinished.jsonl");
  const match = await run("resume logs/unfinished.jsonl --trust");
  expect(match.result.reason).toBe("played");
  expect(read("logs/unfinished.jsonl").startsWith(before)).toBe(true);
  expect(fake.calls).toBe(Math.ceil(match.moves.length / 2) - 2);
  await run("verify logs/unfinished.jsonl");
});

test("an interrupted tournament reports, resumes and verifies", async () => {
  const { run } = await released();
  const before = await run("report tournament");
  expect(before).toMatchObject({ matches: 4, moves: 50, cost_usd: expect.closeTo(0.016761, 6) });
  expect(records(before)).toEqual({ "bot:greedy": [4, 0], "bot:random": [0, 2], claude: [0, 2] });
  const after = await run("resume tournament --trust --jobs 1");
  expect(after.standings.map(({ matches }) => matches)).toEqual([8, 8, 8]);
  expect(after.cost_usd).toBeGreaterThan(before.cost_usd);
  await run("verify tournament");
});

test("a gate reports, and resumes to the same verdict", async () => {
  const { run } = await released();
  const wanted = { "bot:search": [12, 0], "bot:random": [0, 12] };
  expect(records(await run("report gate"))).toEqual(wanted);
  expect(await run("resume gate --jobs 1", 1)).toMatchObject({
    verdict: "regression",
    matches: 12,
  });
});

test("stored grades are read", async () => {
  const { cwd, run } = await released();
  const { readGrades } = await import("../dist/index.js");
  const stored = (path) => [...readGrades(join(cwd, path)).values()];
  expect(stored("logs/leduc.jsonl").map(({ moves }) => moves.length)).toEqual([16]);
  expect(stored("tournament").flatMap(({ moves }) => moves)).toHaveLength(27);
  const { games } = await run("grade logs/leduc.jsonl");
  expect(games[0].agents.map(({ blunders }) => blunders)).toEqual([0, 2]);
});

test("an arena keeps its tokens, its ladder and its live match", async () => {
  const { cwd, fake, read } = await released();
  const tokens = JSON.parse(read("arena-tokens.json"));
  const { url } = await startArena({ cwd, data: "arena", args: ["arena.yaml"], env: fake.env });
  expect((await send(url, { token: tokens.eve, body: rpc("tools/list") })).status).toBe(401);
  const [ada, bob] = [await httpAgent(url, tokens.ada), await httpAgent(url, tokens.bob)];
  const ladder = async () => (await bob.call("get_standings")).ladders.connect4;
  const rated = { ada: [1, 1], bob: [1, 1], "bot:greedy": [1, 0], house: [0, 1] };
  expect(records(await ladder())).toEqual(rated);
  expect((await ladder()).cost_usd).toBeCloseTo(0.000179, 6);

  const live = await ada.call("get_board");
  expect(live.board).toContain("Moves so far: 3 1 5 1 1\n");
  await playOut(ada, live);
  expect((await ladder()).matches).toBe(4);
});

test("an arena's spending still counts against its cap", async () => {
  const { cwd, fake, read } = await released();
  // A call reserves $0.0001, which fits the cap only if the $0.000179 spent is forgotten.
  const house = `${fake.spec()}?price=0/1&max_tokens=100`;
  writeFileSync(join(cwd, "tiltyard.yaml"), JSON.stringify({ agents: { house }, budget: 0.00025 }));
  const { url } = await startArena({ cwd, data: "arena" });
  const bob = await httpAgent(url, JSON.parse(read("arena-tokens.json")).bob);
  const play = async () =>
    playOut(bob, await bob.call("join_match", { game: "connect4", opponent: "house" }));
  await expect(play()).rejects.toThrow();
  await expect(play()).rejects.toThrow(/budget/);
  expect(fake.calls).toBe(0);
});

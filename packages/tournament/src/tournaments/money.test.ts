import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gameEntry, loadGame, parseAgent } from "@tiltyard/host";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { startFakeProvider } from "../../../../test/fake-provider.ts";
import { linesIn } from "../../../../test/runs.ts";
import { exportTraining } from "../../../review/src/export/rows.ts";
import { runGate } from "../gate/play-gate.ts";
import { readRun } from "../results/reading.ts";
import { reportRuns } from "../results/report.ts";
import { playRun } from "../runs/play-run.ts";
import { runRequest } from "../runs/request.ts";
import { standingsText } from "../standings/layout.ts";
import { costPerMove } from "../standings/usage.ts";
import { dryRun } from "./dry-run.ts";
import { resumeTournament, runTournament } from "./tournament.ts";

/** With the fake's usage, a call costs a tenth of a cent. */
const PAID = "?price=1/10&max_tokens=200";
const CALL = 0.001;

beforeEach(() => {
  const home = scratch();
  for (const name of ["HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, home);
  return () => vi.unstubAllEnvs();
});

async function rig(fakeOptions) {
  // Each model stacks a column of its own, which keeps matches short.
  const script = ({ model, legal }) => ({ move: legal[model.charCodeAt(0) % legal.length] });
  const usage = { input: 800, output: 20 };
  const fake = await startFakeProvider({ usage, script, ...fakeOptions });
  onTestFinished(() => fake.close());
  const model = (name, more = "") => `${name}=${fake.spec(name)}${PAID}${more}`;
  const out = join(scratch(), "run");
  return { fake, model, options: { agents: [model("m"), "bot:greedy"], seed: "1", jobs: 1, out } };
}

test("a run stops under its cap with whole rounds and a fair table, and resumes with more", async () => {
  const { fake, model, options } = await rig();
  const agents = ["m", "n", "o", "p"].map((name) => model(name));
  const cut = await runTournament({ ...options, agents, rounds: 1, budget: 0.05 });
  expect(cut.stopped.cause).toBe("budget");
  expect(cut.cost_usd).toBeLessThanOrEqual(0.05);
  expect(cut.cost_usd).toBeGreaterThan(0.02);
  expect(cut.cost_usd).toBeCloseTo(fake.calls * CALL);
  expect([cut.unrated, readRun(cut.run).unfinished]).toEqual([0, []]);
  const played = cut.standings.map(({ matches }) => matches);
  expect(Math.max(...played) - Math.min(...played)).toBeLessThanOrEqual(2);

  const whole = await resumeTournament(cut.run, { budget: 5 });
  expect(whole).toMatchObject({ matches: 12, stopped: undefined });
  const openings = linesIn(cut.run, "move").filter(({ opening }) => opening).length;
  expect(fake.calls).toBe(whole.moves - openings);
});

test("the cap holds with many calls in flight that cost far more than foreseen", async () => {
  const script = ({ number }) => ({ usage: { input: 800, output: number > 10 ? 200 : 1 } });
  const { fake, options } = await rig({ script, latency: 50 });
  const report = await runTournament({ ...options, rounds: 100, budget: 0.15 });
  expect(report.stopped.cause).toBe("budget");
  expect(fake.mostInFlight).toBeGreaterThan(2);
  expect(report.cost_usd).toBeLessThanOrEqual(0.15);
  expect(reportRuns([report.run]).cost_usd).toBeCloseTo(report.cost_usd);
});

test("until the budget is spent, paid agents play on and bots do not", async () => {
  const { options } = await rig();
  const agents = [...options.agents, "bot:random"];
  const report = await runTournament({
    ...options,
    agents,
    rounds: 1,
    untilSpent: true,
    budget: 0.05,
  });
  const { matches } = readRun(report.run);
  expect(report.stopped.cause).toBe("budget");
  expect(matches.filter(({ file }) => file.startsWith("bulk"))).toHaveLength(2);
  expect(matches.length).toBeGreaterThan(6);
});

test("a provider that is not ready stops the run before anything is written or paid", async () => {
  const { fake, model, options } = await rig({ models: ["m"] });
  const run = runTournament({ ...options, agents: [model("m"), model("typo")] });
  await expect(run).rejects.toMatchObject({ kind: "provider" });
  expect([fake.calls, existsSync(options.out)]).toEqual([0, false]);
});

test("an outage moves no rating, and the run resumes in mid-match without paying twice", async () => {
  let down = true;
  const script = ({ number }) => (down && number > 5 ? { status: 401 } : undefined);
  const { fake, options } = await rig({ script });
  const cut = await runTournament({ ...options, rounds: 2 });
  expect(cut.stopped.cause).toBe("provider");
  expect(cut.cost_usd).toBeCloseTo(5 * CALL);
  expect(cut.standings.map(({ forfeits }) => forfeits)).toEqual([0, 0]);
  const refused = fake.calls - 5;
  down = false;
  const whole = await runTournament({ ...options, rounds: 2, concurrency: 1 });
  expect(whole.matches).toBe(4);
  expect(fake.calls - refused).toBe(whole.standings.find(({ agent }) => agent === "m").moves);
});

test("an agent that is always illegal forfeits, and the tournament continues", async () => {
  const { options } = await rig({ script: () => ({ move: "99" }) });
  const { standings, stopped, run } = await runTournament({ ...options, rounds: 2 });
  expect(stopped).toBeUndefined();
  expect(standings[1]).toMatchObject({ agent: "m", forfeits: 4, illegal: 12 });
  const examples = [...exportTraining(run)].join("").trim().split("\n").map(JSON.parse);
  const own = examples.filter(({ agent }) => agent === "m");
  expect(own).toHaveLength(12);
  expect(own[1]).toMatchObject({ move: "99", accepted: false, outcome: { won: false } });
  expect(own[1].prompt).toContain("no column 99");
});

test("the logs alone give the same report, with its bill, refusals and forfeits", async () => {
  const { options } = await rig({ script: ({ number }) => (number > 2 ? { move: "99" } : {}) });
  const { run } = await runTournament({ ...options, rounds: 1 });
  const report = reportRuns([run]);
  expect(report.standings[1]).toMatchObject({ agent: "m", forfeits: 2, illegal: 6 });
  expect(report.cost_usd).toBeCloseTo(8 * CALL, 9);
  rmSync(join(run, "index.jsonl"));
  expect(reportRuns([run])).toEqual(report);
});

test("a new limit reuses a run's matches, and a new prompt is refused with the difference", async () => {
  const { fake, model, options } = await rig();
  const withModel = (more) =>
    runTournament({ ...options, rounds: 1, agents: [model("m", more), "bot:greedy"] });
  await withModel("&system=Be calm");
  const { calls } = fake;
  await withModel("&system=Be calm&concurrency=3");
  await expect(withModel("&system=Be bold")).rejects.toThrow(
    'm: system was "Be calm" and is now "Be bold"',
  );
  expect(fake.calls).toBe(calls);
});

test("a dry run calls nobody, brackets the bill, and leaves out what is played", async () => {
  const { fake, options } = await rig();
  options.agents[1] = "bot:random";
  const plan = await dryRun({ ...options, rounds: 4 });
  expect([plan.matches, fake.calls, existsSync(options.out)]).toEqual([8, 0, false]);
  const { cost_usd } = await runTournament({ ...options, rounds: 4 });
  expect(plan.cost_usd.low).toBeLessThan(cost_usd);
  expect(plan.cost_usd.high).toBeGreaterThan(cost_usd);
  const more = await dryRun({ ...options, rounds: 40 });
  expect(more).toMatchObject({ matches: 72, played: 8 });
  expect(more.error_elo).toBeLessThan(plan.error_elo / 2);
});

test("another run's seed and matches are reused, under new names and at no cost", async () => {
  const { fake, options } = await rig();
  const stored = await runTournament({ ...options, rounds: 1 });
  const { calls } = fake;
  const rounds = [{ game: "connect4", number: 1, agents: ["base", "bot:greedy"], sharers: 1 }];
  const heard = [];
  const { run } = await playRun(
    runRequest(
      {
        kind: "gate",
        settings: {},
        games: [gameEntry(await loadGame("connect4"))],
        agents: [`base=${fake.spec("m")}${PAID}`, "bot:greedy"].map((text) => parseAgent(text)),
        reuse: { path: stored.run, agents: ["base", "bot:greedy"] },
      },
      { out: join(scratch(), "gate") },
    ),
    { next: () => rounds.shift(), report: ({ matches }) => void heard.push(...matches) },
    {},
  );
  expect(heard.map(({ reused, seats }) => [reused, seats[0].agent])).toEqual([
    [true, "base"],
    [true, "bot:greedy"],
  ]);
  expect([fake.calls, run.cost_usd]).toEqual([calls, 0]);
});

test("a run that another process begins before the lock is taken is left as it is", async () => {
  const options = { rounds: 1, jobs: 1, out: join(scratch(), "run") };
  async function workers() {
    await runTournament(options);
    return { close() {} };
  }
  await expect(runTournament({ ...options, workers })).rejects.toThrow("Another process has just");
  expect(reportRuns([options.out]).matches).toBe(6);
});

test("a budget that one call's max_tokens takes most of is explained, before the run and after", async () => {
  const { fake, options } = await rig();
  // A call reserves $0.16 for its 16,000 tokens.
  options.agents[0] = `${fake.spec("m")}?price=1/10`;
  const asked = { ...options, untilSpent: true, budget: 0.2 };
  const plan = await dryRun(asked);
  expect(plan.matches).toBe(2);
  expect(plan.warnings.join()).toMatch(/could cost \$0\.16, so .* that much of the budget unspent/);
  const { stopped, cost_usd } = await runTournament(asked);
  expect(cost_usd).toBeGreaterThan(0.01);
  expect(stopped.message).toMatch(
    /cannot cover another round.*\$0\.16 in reserve.*lower max_tokens/,
  );
  const short = await dryRun({ ...asked, budget: 0.1 });
  expect(short.matches).toBe(0);
  expect(short.warnings.join()).toContain("stops at the first round");
});

/** A model whose second call, which reserves $0.16, is cut off by an interruption. */
async function interruptedRig() {
  const stop = new AbortController();
  let calls = 0;
  function script({ legal }) {
    if (++calls !== 2) return { move: legal[0] };
    stop.abort();
    return { hang: true };
  }
  const { fake, options } = await rig({ script });
  return { fake, options, agent: `m=${fake.spec("m")}?price=1/10`, signal: stop.signal };
}

test("an abandoned call counts against the cap, but not as what the agent costs", async () => {
  const { fake, options, agent, signal } = await interruptedRig();
  const asked = { ...options, agents: [agent, "bot:greedy"], rounds: 2, budget: 0.45 };
  const cut = await runTournament({ ...asked, signal });
  expect(cut.abandoned_usd).toBeCloseTo(0.16);

  // Were the first match taken to cost $0.17, the second round could not start.
  const whole = await runTournament(asked);
  expect(whole).toMatchObject({ matches: 4, stopped: undefined });
  expect(whole.cost_usd - whole.abandoned_usd).toBeCloseTo((fake.calls - 1) * CALL, 5);
  expect(reportRuns([whole.run]).abandoned_usd).toBe(whole.abandoned_usd);
  expect(standingsText(whole)).toContain("includes $0.16 for calls that were cut off");
  expect(costPerMove(whole.standings.find((row) => row.agent === "m"))).toBeCloseTo(CALL, 5);
  const more = await dryRun({ ...asked, rounds: 3, budget: 5 });
  expect(more.cost_usd.typical / more.calls).toBeCloseTo(CALL, 3);
});

test("an interruption does not put a gate's candidate over its cost limit", async () => {
  const { options, agent, signal } = await interruptedRig();
  const { seed, jobs, out } = options;
  const sides = { games: ["connect4"], candidate: agent, baseline: "bot:random" };
  const asked = { ...sides, seed, jobs, out, maxRounds: 1, maxCost: 2 * CALL };
  await runGate({ ...asked, signal });
  const report = await runGate(asked);
  expect(report).toMatchObject({ verdict: "inconclusive", matches: 2 });
  expect(report.abandoned_usd).toBeCloseTo(0.16);
});

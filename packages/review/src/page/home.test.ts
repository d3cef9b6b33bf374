import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runGate, runTournament } from "@tiltyard/tournament";
import { afterAll, expect, test } from "vitest";
import { gradeLogs } from "../grading/grade.ts";
import { replayOrder } from "./export.ts";
import { runHome } from "./home.ts";
import { storedReplay, storedRun } from "./stored.ts";

const folder = mkdtempSync(join(tmpdir(), "tiltyard-home-"));
afterAll(() => rmSync(folder, { recursive: true }));

const common = { games: ["connect4"], seed: "1", jobs: 1 };

test("a gate's page leads with its verdict, ranks nobody, and names no path", async () => {
  const out = join(folder, "gate");
  const sides = { candidate: "bot:random", baseline: "bot:greedy" };
  const report = await runGate({ ...common, ...sides, out, grade: gradeLogs });
  const { home } = storedRun(out, { redact: true });
  expect(home.outcome).toMatchObject({
    headline: "Verdict: regression",
    differences: [{ value: report.games[0].difference.mean, bound: -0.15 }],
  });
  expect(home.tables).toBeUndefined();
  expect(home.cited.map((id) => join(out, id))).toEqual(
    report.games[0].worst.map(({ log }) => log),
  );
  expect(JSON.stringify(home)).not.toContain(folder);
});

test("a gate of 0.1.0 shows its verdict", () => {
  const out = join(folder, "released");
  cpSync(new URL("../../../../test/released/0.1.0/gate", import.meta.url), out, {
    recursive: true,
  });
  expect(storedRun(out, {}).home.outcome.headline).toBe("Verdict: regression");
});

test("a knockout names its winner only once it is played to its end", async () => {
  const out = join(folder, "knockout");
  const agents = ["a=bot:random", "b=bot:random", "bot:greedy", "c=bot:random"];
  const terms = { format: "knockout", rounds: 2, anchor: "a" };
  const report = await runTournament({ ...common, ...terms, agents, out });
  const { home, run } = storedRun(out, {});
  expect(home.outcome.headline).toBe(`${report.winner} wins the knockout`);
  expect(home.shortfall).toBe("");
  expect(home.tables[0].columns[1].cells).toContain("fixed");

  const cut = { ...run, matches: run.matches.filter(({ round }) => round.stage === 1) };
  const standings = { ...report, matches: 8, not_begun: 4 };
  expect(runHome(cut, standings, { shown: [], redact: false })).toMatchObject({
    outcome: { headline: "" },
    shortfall: expect.stringContaining("8 of 12 matches"),
  });
});

test("an adaptive run is not complete until it reaches its precision", async () => {
  const out = join(folder, "adaptive");
  const agents = ["a=bot:random", "b=bot:random"];
  const report = await runTournament({ ...common, agents, precision: 200, out });
  const { home, run } = storedRun(out, {});
  expect(home.shortfall).toBe("");

  const plan = { ...run.plan, settings: { ...run.plan.settings, precision: 20 } };
  const { shortfall } = runHome({ ...run, plan }, report, { shown: [], redact: false });
  expect(shortfall).toMatch(/^Not complete.*±20 /);
});

test("a run that lasts until its budget is spent is not complete with much of it left", async () => {
  const out = join(folder, "until-spent");
  const report = await runTournament({ ...common, agents: ["bot:random", "bot:greedy"], out });
  const { run } = storedRun(out, {});
  const plan = { ...run.plan, budget: 10, settings: { ...run.plan.settings, until_spent: true } };
  for (const { seats } of run.matches) seats[0].usd = 0.1;
  const after = (cost_usd) =>
    runHome({ ...run, plan, cost_usd }, report, { shown: [], redact: false }).shortfall;
  expect(after(3)).toMatch(/^Not complete: the run has spent \$3.00 of the \$10.00/);
  expect(after(9.7)).toBe("");
});

test("a folder that is no run is refused, with the logs in it", () => {
  const plain = join(folder, "plain");
  mkdirSync(plain);
  expect(() => storedReplay(plain, {})).toThrow(/neither a run nor an arena. Name a log, or/);
  writeFileSync(join(plain, "duel.jsonl"), "");
  expect(() => storedReplay(plain, {})).toThrow(/in it: .*duel.jsonl/);
});

test("agents that play alike are tied, and an export takes each pair before any repeat", async () => {
  const out = join(folder, "level");
  const agents = ["a=bot:greedy", "b=bot:greedy", "bot:random"];
  await runTournament({ ...common, agents, rounds: 3, out });
  const { home, run } = storedRun(out, {});
  expect(home.tables[0].headline).toBe("a and b are tied for first");
  expect(home.tables[0].entrants.map(({ place }) => place)).toEqual(["=1", "=1", "3"]);
  const pairOf = (id) =>
    run.matches
      .find((match) => match.id === id)
      .seats.map(({ agent }) => agent)
      .sort()
      .join();
  expect(new Set(replayOrder(run, []).slice(0, 3).map(pairOf)).size).toBe(3);
});

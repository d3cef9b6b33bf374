import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { startFakeProvider } from "../../../../test/fake-provider.ts";
import { reportRuns } from "../results/report.ts";
import { dryRun } from "./dry-run.ts";
import { resumeTournament, runTournament } from "./tournament.ts";

beforeEach(() => {
  const home = scratch();
  for (const name of ["HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, home);
  return () => vi.unstubAllEnvs();
});

async function rig() {
  const script = ({ model, legal }) => ({ move: legal[model.charCodeAt(0) % legal.length] });
  const fake = await startFakeProvider({ usage: { input: 800, output: 20 }, script });
  onTestFinished(() => fake.close());
  const model = (name) => `${name}=${fake.spec(name)}?price=1/10&max_tokens=200`;
  const out = join(scratch(), "run");
  const options = { agents: [model("m")], levels: true, precision: 300, seed: "1", jobs: 1, out };
  return { fake, model, options };
}

const rowOf = ({ standings }, name) => standings.find(({ agent }) => agent === name);
const pairings = (out) => readFileSync(join(out, "pairings.jsonl"), "utf8");

test("a rating cut short by its budget resumes to the same pairings, and pays once", async () => {
  const { fake, options } = await rig();
  const whole = await runTournament(options);
  const { calls } = fake;
  const out = join(scratch(), "cut");
  const cut = await runTournament({ ...options, out, budget: whole.cost_usd / 2, concurrency: 1 });
  expect(cut.stopped.cause).toBe("budget");
  const resumed = await resumeTournament(out, { budget: 5, jobs: 1 });
  expect(resumed.stopped).toBeUndefined();
  expect(pairings(out)).toBe(pairings(whole.run));
  expect(fake.calls).toBe(2 * calls);
  const { rating, low, high } = rowOf(whole, "m");
  expect((high - low) / 2).toBeLessThanOrEqual(300);
  for (const report of [resumed, reportRuns([out])]) {
    expect(rowOf(report, "m")).toMatchObject({ rating, low, high });
  }
  expect(whole.games[0].scale).toBeDefined();
});

test("an added agent pays for its own calls, as a dry run foresees from measured tokens", async () => {
  const { model, options } = await rig();
  const before = await runTournament(options);
  const more = { ...options, agents: [model("m"), model("n")] };
  const { cost_usd, calls, warnings } = await dryRun(more);
  // A call of 800 and 20 tokens costs a tenth of a cent.
  expect(cost_usd.typical).toBeCloseTo(calls * 0.001, 2);
  expect(cost_usd.high / cost_usd.low).toBeLessThan(4.01);
  expect(warnings.join()).toContain("n is costed from the tokens");
  const after = await runTournament(more);
  const others = rowOf(after, "m").cost_usd - rowOf(before, "m").cost_usd;
  expect(others).toBeLessThanOrEqual(0.15 * rowOf(after, "n").cost_usd);
});

test("a budget with no rounds or format is adaptive, and a run keeps the format that it has", async () => {
  const { model, options } = await rig();
  const open = { agents: [model("m"), "bot:greedy"], untilSpent: true, budget: 0.1 };
  expect(await dryRun(open)).toMatchObject({ format: "adaptive", until_spent: true });
  await runTournament({
    agents: ["bot:greedy", "bot:random"],
    rounds: 1,
    jobs: 1,
    out: options.out,
  });
  expect(await dryRun({ ...open, out: options.out })).toMatchObject({ format: "round-robin" });
});

test.each([
  [{ rounds: 5 }, "takes no --rounds"],
  [{ precision: Number.NaN }, "at least 1"],
  [{ format: "swiss" }, "Only an adaptive run"],
  [{ anchor: "bot:greedy" }, "take no anchor"],
  [{ games: ["mafia"] }, "mafia has no fixed scale"],
  [{ games: [{ game: "connect4", options: { rows: 5 } }] }, "only for the default rows"],
])("%j is refused on a fixed scale", async (options, message) => {
  await expect(dryRun({ agents: ["bot:greedy"], levels: true, ...options })).rejects.toThrow(
    message,
  );
});

test("several games have ladders of their own, and the overall rating is their mean", async () => {
  const { options } = await rig();
  const games = ["connect4", "bargain"];
  const report = await runTournament({ ...options, agents: ["x=bot:level2"], games });
  const [one, other] = report.games.map((table) => rowOf(table, "x"));
  expect(Math.max(one.high - one.low, other.high - other.low)).toBeLessThanOrEqual(600);
  expect(report.standings).toMatchObject([{ agent: "x", rank: 1 }]);
  expect(report.standings[0].rating).toBeCloseTo((one.rating + other.rating) / 2, 0);
});

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { storedRun } from "@tiltyard/review";
import { expect, onTestFinished, test } from "vitest";
import { scratch, tiltyard } from "./cli.ts";
import { GAMES } from "./error-rates.ts";
import { startFakeProvider } from "./fake-provider.ts";
import { verdicts } from "./simulated-rounds.ts";

const gate = (words, cwd = scratch()) =>
  tiltyard(`gate --game connect4 --seed 1 --jobs 1 --out run ${words}`.split(" "), { cwd });

/** The shares of verdicts for a candidate that is better by so many margins. */
const gaining = (name, margins, terms) =>
  verdicts([GAMES[name](-margins)], 200, { expect: "better", ...terms });

test("an unchanged agent seldom passes as better, and a better one seldom fails", () => {
  const [same, better] = [0, 1].map((margins) => gaining("wins and losses", margins));
  expect(same.pass).toBeLessThanOrEqual(0.06);
  expect(same.not_better).toBeGreaterThanOrEqual(0.94);
  expect(better.pass).toBeGreaterThanOrEqual(0.94);
});

test("a better agent passes, and the summary says how the two differ", async () => {
  const cwd = scratch();
  const { code, json } = await gate(
    "--candidate bot:greedy --baseline bot:random --expect better --json",
    cwd,
  );
  expect(code).toBe(0);
  expect(json()).toMatchObject({ expect: "better", reason: "The candidate is better." });
  const [{ candidate, baseline, difference }] = json().games;
  expect(difference.low).toBeGreaterThan(0);
  expect(candidate.habits.wins_missed.mean).toBe(0);
  expect(baseline.habits.threats_not_blocked.mean).toBeGreaterThan(0.5);
  expect(readFileSync(join(cwd, "run/summary.md"), "utf8")).toContain("How they play connect4");
});

test("an unchanged agent fails early, also when the gate is resumed", async () => {
  const cwd = scratch();
  const same = "--candidate bot:greedy --baseline bot:greedy --expect better --json";
  const short = await gate(`${same} --max-rounds 2`, cwd);
  expect(short.code).toBe(3);
  expect(short.json().reason).toContain("No gain is ruled out yet.");
  const { code, json } = await gate(same, cwd);
  expect(code).toBe(1);
  expect(json()).toMatchObject({ verdict: "not_better", matches: 22 });
  expect(json().games[0].habit_summary.differences).toEqual([]);
  expect((await tiltyard(["resume", "run"], { cwd })).code).toBe(1);
});

test("no verdict cannot be asked to count as better", async () => {
  const { code, stderr } = await gate(
    "--candidate bot:greedy --baseline bot:random --expect better --inconclusive pass",
  );
  expect(code).toBe(2);
  expect(stderr).toContain("only a proven gain passes");
});

test("a dry run prices a verdict, calls nobody, and leaves out what a stored run has", async () => {
  const cwd = scratch();
  const provider = await startFakeProvider();
  onTestFinished(() => provider.close());
  const model = `mine=compatible:mine@${provider.url}/v1?price=1/5`;
  const sides = `--candidate ${model} --baseline bot:greedy --opponent bot:random --dry-run --json`;
  const plan = (await gate(sides, cwd)).json();
  const [{ rounds }] = plan.games;
  expect(plan.matches.typical).toBe(4 * rounds.typical);
  expect(rounds.low < rounds.typical && rounds.typical < rounds.high).toBe(true);
  expect(plan.cost_usd.typical).toBeGreaterThan(0);
  expect([provider.calls, existsSync(join(cwd, "run"))]).toEqual([0, false]);

  const stored = "--game connect4 --agent bot:greedy --agent bot:random --rounds 10 --seed 1";
  await tiltyard(`tournament ${stored} --out stored`.split(" "), { cwd });
  const reusing = (await gate(`${sides} --baseline-run stored`, cwd)).json();
  expect(reusing.matches.typical).toBe(plan.matches.typical - 20);
});

test("the config can expect better, and the summary quotes the reasoning of the worst moves", async () => {
  const cwd = scratch();
  const provider = await startFakeProvider({
    script: ({ legal }) => ({ move: legal[0], thinking: "The left edge looks safe." }),
  });
  onTestFinished(() => provider.close());
  writeFileSync(join(cwd, "tiltyard.yaml"), "gate:\n  expect: better\n");
  const model = `mine=compatible:mine@${provider.url}/v1`;
  const { json } = await gate(`--candidate ${model} --baseline bot:search --json`, cwd);
  expect(json().verdict).toBe("not_better");
  const [worst] = json().games[0].worst_moves.moves;
  expect(existsSync(join(cwd, "run/matches.grades"))).toBe(false);
  expect(worst.agent).toBe("mine");
  expect(worst.loss).toBeGreaterThan(0);
  expect(readFileSync(join(cwd, "run/summary.md"), "utf8")).toContain("The left edge looks safe.");
  const page = (redact) => JSON.stringify(storedRun(join(cwd, "run"), { redact }).home);
  expect(page(false)).toContain("The left edge looks safe.");
  expect(page(true)).not.toMatch(/left edge|127\.0\.0\.1/);
});

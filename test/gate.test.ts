import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadConfig } from "@tiltyard/host";
import { gateMarkdown, readRun, resumeGate, runGate } from "@tiltyard/tournament";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch, tiltyard } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";

const SIDES = "gate --game connect4 --seed 1 --jobs 1 --candidate";
const gate = (words, options) => tiltyard(`${SIDES} ${words}`.split(" "), options);

/** Options for the library, with a folder of its own that also serves as the home. */
function inProcess(options) {
  const folder = scratch();
  vi.stubEnv("XDG_DATA_HOME", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  return { games: ["connect4"], seed: "1", jobs: 1, out: join(folder, "run"), ...options };
}

async function fakeModel(options) {
  const provider = await startFakeProvider(options);
  onTestFinished(() => provider.close());
  return {
    provider,
    spec: (name, query = "") => `${name}=compatible:${name}@${provider.url}/v1${query}`,
  };
}

test("an unchanged agent passes", async () => {
  const { code, json } = await gate("bot:greedy --baseline bot:greedy --json");
  expect(json()).toMatchObject({ verdict: "pass", matches: 22, cost_usd: 0 });
  expect(code).toBe(0);
});

test("a worse agent fails, with reports and a match that can be watched", async () => {
  const cwd = scratch();
  const flags = "--out run --junit reports/gate.xml --inconclusive pass";
  const { code, stdout } = await gate(`bot:random --baseline bot:greedy ${flags}`, { cwd });
  expect(code).toBe(1);
  expect(stdout).toMatch(/connect4 +regression +0\.15 +-0\.\d\d \(-0\.\d\d to -0\.\d\d\)/);
  expect(readFileSync(join(cwd, "reports/gate.xml"), "utf8")).toContain("<failure ");
  expect(readFileSync(join(cwd, "run/summary.md"), "utf8")).toMatch(/^### Verdict: regression/);
  const [, log] = /tiltyard replay (\S+)/.exec(stdout);
  expect((await tiltyard(["replay", log], { cwd })).stdout).toContain("Winner: bot:greedy");
});

test("every report's replay command names one's own game, and quotes its paths", async () => {
  const cwd = scratch();
  const game = fileURLToPath(new URL("../examples/high-card.mjs", import.meta.url));
  const flags = "--candidate bot:random --baseline bot:greedy --seed 1 --margin 0.2 --max-rounds 9";
  const words = ["gate", "--game", game, ...flags.split(" "), "--junit", "gate.xml"];
  const { stdout } = await tiltyard([...words, "--out", "my run"], { cwd });
  const saved = ["gate.xml", "my run/summary.md"].map((file) =>
    readFileSync(join(cwd, file), "utf8"),
  );
  for (const report of [stdout, ...saved]) {
    expect(report).toMatch(/ replay 'my run\/m\w+' --game .*high-card\.mjs/);
  }
});

test.each([
  ["", 3],
  [" --inconclusive pass", 0],
  [" --inconclusive fail", 1],
])("one round is inconclusive, and with the flags '%s' exits %i", async (flags, exit) => {
  const { code, stdout } = await gate(`bot:random --baseline bot:random --max-rounds 1${flags}`);
  expect(stdout).toMatch(/A verdict would take about \d+ more rounds.*Verdict: inconclusive/s);
  expect(code).toBe(exit);
});

test("a candidate that always crashes fails, though the baseline loses every match too", async () => {
  const sides = { candidate: "new=exec:false", baseline: "bot:random", opponents: ["bot:greedy"] };
  const report = await runGate(inProcess({ ...sides, games: ["chess"] }));
  expect(report).toMatchObject({ verdict: "regression", matches: 12 });
  expect(gateMarkdown(report)).toContain("Cost: unknown");
});

test("an opponent that always beats the baseline gives no pass", async () => {
  const sides = { candidate: "bot:random", baseline: "bot:random", opponents: ["bot:greedy"] };
  const report = await runGate(inProcess(sides));
  expect(report).toMatchObject({ verdict: "error", reason: expect.stringContaining("no room") });
});

test("a provider that refuses the key is an error, never a pass", async () => {
  const { provider } = await fakeModel();
  const env = { ...provider.env, OPENAI_API_KEY: "sk-wrong" };
  const { code, json } = await gate(
    "openai:x?price=1/1 --baseline bot:random --inconclusive pass --json",
    {
      env,
    },
  );
  expect(json()).toMatchObject({ verdict: "error", matches: 0, cost_usd: 0 });
  expect(code).toBe(4);
});

test.each([
  [{ games: [] }, "needs a game"],
  [{ margin: 15 }, "share of a win"],
  [{ games: ["leduc", "bargain"], margin: 1 }, "different units"],
  [{ candidate: "exec:true", maxCost: 1 }, "cannot be seen"],
  [{ baseline: "bot:gredy" }, 'Did you mean "greedy"?'],
  [{ cap: 5 }, "one game of chips"],
  [{ games: ["bargain"], cap: 1 }, "twice"],
  [{ maxRounds: 0 }, "max_rounds"],
])("%j is refused before anything is written", async (change, message) => {
  const options = inProcess({ candidate: "bot:random", baseline: "bot:random", ...change });
  await expect(runGate(options)).rejects.toThrow(message);
  expect(existsSync(options.out)).toBe(false);
});

test("a gate stopped by its budget goes on to the same verdict, and pays for no call twice", async () => {
  const { provider, spec } = await fakeModel({ usage: { input: 100, output: 100 } });
  const candidate = spec("model", "?price=100/100&max_tokens=200");
  const options = inProcess({ candidate, baseline: "bot:greedy" });
  const stopped = await runGate({ ...options, budget: 0.5 });
  expect(stopped).toMatchObject({ verdict: "inconclusive", stopped: { cause: "budget" } });
  expect(stopped.cost_usd).toBeLessThanOrEqual(0.5);
  const report = await resumeGate(options.out, { budget: 10, jobs: 1 });
  expect([report.verdict, report.reason]).toEqual(["regression", "The candidate is worse."]);
  expect(report.games[0].candidate.calls).toBe(provider.calls);
  expect(report.cost_usd).toBeCloseTo(provider.calls * 0.02, 5);
});

test("with a baseline run, only the candidate plays", async () => {
  const { provider, spec } = await fakeModel();
  const sides = { baseline: spec("old"), maxRounds: 2 };
  const first = inProcess({ ...sides, candidate: "bot:random", opponents: ["bot:greedy"] });
  await runGate(first);
  const before = provider.calls;
  const second = inProcess({ ...sides, candidate: spec("new"), baselineRun: first.out });
  const report = await runGate({ ...second, games: [], seed: undefined });
  expect(report).toMatchObject({ matches: 8, reused: 4, opponents: ["bot:greedy"] });
  expect(new Set(provider.seen.slice(before).map(({ model }) => model))).toEqual(new Set(["new"]));
  const seeds = (path) => new Set(readRun(path).matches.map(({ seed }) => seed));
  expect(seeds(second.out)).toEqual(seeds(first.out));
});

test("a gate with a baseline run is resumed from any folder", async () => {
  const cwd = scratch();
  const sides = "bot:random --baseline bot:greedy --opponent bot:search --max-rounds 1";
  await gate(`${sides} --out first`, { cwd });
  await gate(`${sides} --baseline-run first --out second`, { cwd });
  const { json } = await tiltyard(["resume", join(cwd, "second"), "--json"]);
  expect(json()).toMatchObject({ verdict: "inconclusive", reused: 2 });
});

test("a baseline that has since changed is compared as it was, and never played", async () => {
  const folder = scratch();
  const configWith = (spec) => {
    writeFileSync(join(folder, "tiltyard.yaml"), `agents: { mine: "${spec}" }`);
    return loadConfig(join(folder, "tiltyard.yaml"));
  };
  const sides = { candidate: "mine", baseline: "mine", opponents: ["bot:greedy"] };
  const first = inProcess({ ...sides, config: await configWith("bot:greedy"), maxRounds: 3 });
  await runGate(first);
  const config = await configWith("bot:random");
  const second = inProcess({ ...sides, config, baselineRun: first.out });
  const report = await runGate(second);
  expect(report.reason).toContain(
    "No verdict within 3 rounds, which is all that the baseline run holds.",
  );
  expect(report.games[0].difference.mean).toBeLessThan(0);
  expect(readRun(second.out).matches).toHaveLength(6);

  const stranger = inProcess({ ...sides, config, baseline: "bot:search", baselineRun: first.out });
  await expect(runGate(stranger)).rejects.toThrow("can be reused");
});

test("a resumed gate rewrites the reports that its hint names, and no old verdict outlives a failure", async () => {
  const cwd = scratch();
  const { spec } = await fakeModel();
  const files = "--junit gate.xml --summary gate.md";
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  const sides = `${spec("m", "?price=1/1")} --baseline bot:search --out run`;
  const { stderr } = await gate(`${sides} --budget 0.000001 ${files}`, { cwd });
  expect(stderr).toContain(`resume run --budget USD ${files}`);
  expect(read("gate.xml")).not.toContain("<failure ");
  const resumed = await tiltyard(`resume run --budget 5 ${files}`.split(" "), { cwd });
  expect(resumed.code, resumed.stderr).toBe(1);
  expect(read("gate.xml")).toContain("<failure ");
  expect(read("gate.md")).toContain("Verdict: regression");
  await gate(`bot:unknown --baseline bot:search ${files}`, { cwd });
  expect([read("gate.xml"), read("gate.md")]).toEqual(["", ""]);
});

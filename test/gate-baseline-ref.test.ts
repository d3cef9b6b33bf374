import {
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@tiltyard/host";
import { readRun, resumeGate, runGate } from "@tiltyard/tournament";
import { expect, onTestFinished, test, vi } from "vitest";
import { defineAgent } from "../packages/host/src/specs/agent.ts";
import { scratch } from "./cli.ts";
import { commit, git } from "./git.ts";

/** Two commits in a subfolder. The agent says what its prompt is, and then crashes. */
function repository() {
  const top = realpathSync(scratch());
  const home = scratch();
  vi.stubEnv("XDG_DATA_HOME", home);
  onTestFinished(() => vi.unstubAllEnvs());
  const heard = join(home, "heard");
  const version = (name) => ({
    "ci/gate.yaml": `agents: { mine: { spec: "exec:sh ${name}.sh", cwd: ../bot, files: [prompt.txt] } }`,
    [`bot/${name}.sh`]: `echo "${name} code, $(cat prompt.txt)" >> ${heard}`,
    "bot/prompt.txt": `${name} prompt`,
  });
  commit(top, version("old"));
  commit(top, version("new"));
  const file = join(top, "ci/gate.yaml");
  const out = join(home, "run");
  const terms = { games: ["connect4"], opponents: ["bot:greedy"], maxRounds: 1, jobs: 1, out };
  return {
    top,
    file,
    out,
    heard: () => new Set(readFileSync(heard, "utf8").trim().split("\n")),
    gate: async (more) =>
      runGate({ ...terms, candidate: "mine", config: await loadConfig(file), ...more }),
  };
}

test("the baseline runs as the commit declared it, among that commit's files", async () => {
  const { top, gate, heard, out } = repository();
  writeFileSync(join(top, "staged.txt"), "");
  git(top, "add", "staged.txt");
  const report = await gate({ baselineRef: "HEAD^" });
  expect(heard()).toEqual(new Set(["old code, old prompt", "new code, new prompt"]));
  expect(report.baseline).toBe(`mine@${git(top, "rev-parse", "HEAD^").slice(0, 7)}`);
  expect(git(top, "status", "--short")).toBe("A  staged.txt\n");
  expect(await resumeGate(out)).toEqual(report);
});

test("a new copy removes those unused for a week, but for the latest three", async () => {
  const { top, gate } = repository();
  const copies = join(top, ".git/tiltyard");
  for (const days of [1, 8, 9, 10]) {
    const [path, used] = [join(copies, `days${days}`), new Date(Date.now() - days * 24 * 3600_000)];
    mkdirSync(join(path, "bot"), { recursive: true });
    utimesSync(path, used, used);
  }
  await gate({ baselineRef: "HEAD^" });
  const made = git(top, "rev-parse", "HEAD^").trim();
  expect(new Set(readdirSync(copies))).toEqual(new Set([made, "days1", "days8"]));
});

test("a gate whose copy is gone is refused, and repeating its command restores the copy", async () => {
  const { top, gate, out } = repository();
  const report = await gate({ baselineRef: "HEAD^" });
  rmSync(join(top, ".git/tiltyard"), { recursive: true });
  await expect(resumeGate(out)).rejects.toThrow(/its folder .* is gone/);
  expect(await gate({ baselineRef: "HEAD^" })).toEqual(report);
});

test("a name that the commit's config lacks still gets the commit's files", async () => {
  const { file, gate, heard, out } = repository();
  writeFileSync(
    file,
    'agents: { fresh: { spec: "exec:sh old.sh", cwd: ../bot, files: [prompt.txt] } }',
  );
  await gate({ candidate: "fresh", baselineRef: "HEAD^" });
  expect(heard()).toEqual(new Set(["old code, old prompt", "old code, new prompt"]));
  const [candidate, baseline] = readRun(out).agents;
  expect(baseline.settings.files).not.toEqual(candidate.settings.files);
});

test("what would not be the commit's agent is refused", async () => {
  const { top, gate } = repository();
  await expect(gate({ baselineRef: "nowhere" })).rejects.toThrow("no such commit");
  await expect(gate({ baselineRef: "--all" })).rejects.toThrow("no such commit");
  await expect(
    gate({ baselineRef: "HEAD^", baseline: `exec:sh ${top}/bot/old.sh` }),
  ).rejects.toThrow("is in the working tree");
  await expect(
    gate({ baselineRef: "HEAD^", baseline: "ollama:some-model?system=./bot/new.md" }),
  ).rejects.toThrow(/only the files committed there\. .* bot\/new\.md/);
  await expect(gate({})).rejects.toThrow("Name the baseline");
});

test("a cwd that is no folder is refused", () => {
  expect(() => defineAgent({ spec: "exec:true", cwd: "gone" }, scratch())).toThrow("cwd must be");
});

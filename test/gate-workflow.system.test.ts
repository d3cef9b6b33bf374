import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CLI, scratch } from "./cli.ts";
import { commit } from "./git.ts";

const example = (name) => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));
const CLIENT = fileURLToPath(new URL("../clients/python/src/tiltyard", import.meta.url));
const AGENT = `import tiltyard
tiltyard.play(lambda observation: observation.legal_moves[int(open("prompt.txt").read())])
`;

/** Runs the workflow's own step in a repository laid out as it asks, for a few rounds. */
function playStep(rounds, proposed = {}) {
  const cwd = scratch();
  const config = readFileSync(example("gate.yaml"), "utf8");
  writeFileSync(join(cwd, "gate.yaml"), config.replace(/max_rounds: \d+/, `max_rounds: ${rounds}`));
  cpSync(CLIENT, join(cwd, "tiltyard"), { recursive: true });
  commit(cwd, { "agent.py": AGENT, "prompt.txt": "0" });
  commit(cwd, proposed);
  const { steps } = parse(readFileSync(example("gate-workflow.yml"), "utf8")).jobs.gate;
  const script = `tiltyard() { node "$CLI" "$@"; }\n${steps.find(({ name }) => name === "Play").run}`;
  const summary = join(cwd, "summary");
  const env = { PATH: process.env.PATH, HOME: cwd, CLI, GITHUB_STEP_SUMMARY: summary };
  const { status, stderr } = spawnSync("bash", ["-ec", script], {
    cwd,
    env: { ...env, OPENAI_API_KEY: "unused" },
    encoding: "utf8",
  });
  expect(stderr).not.toContain("error:");
  const junit = readFileSync(join(cwd, "gate-run/junit.xml"), "utf8");
  return { status, junit, summary: readFileSync(summary, "utf8") };
}

test("the example workflow passes actionlint", () => {
  const { error, status, stdout } = spawnSync("actionlint", [example("gate-workflow.yml")], {
    encoding: "utf8",
  });
  expect({ error, status, stdout }).toEqual({ error: undefined, status: 0, stdout: "" });
});

test("its gate stays green when the rounds run out", () => {
  const { status, summary, junit } = playStep(1);
  expect(summary).toContain("Verdict: inconclusive");
  expect(junit).toContain('skipped="2"');
  expect(status).toBe(0);
});

test("it runs on a change to any of the agent's files", () => {
  const read = (name) => parse(readFileSync(example(name), "utf8"));
  const { paths } = read("gate-workflow.yml").on.pull_request;
  expect(paths).toEqual(expect.arrayContaining(read("gate.yaml").agents.mine.files));
});

test("its gate goes red when the prompt alone is ruined", () => {
  const { status, summary } = playStep(3, { "prompt.txt": "ruined" });
  expect(summary).toMatch(/Verdict: regression.*forfeit \(crashed\)/s);
  expect(status).toBe(1);
});
